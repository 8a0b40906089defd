"""Helps to write labels: shows texts with sentence numbers, and makes a draft fit to commit."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from data.errors import DataError
from data.themes.labels import HEADER, Themes, apply_labels
from data.themes.sentences import WORD, sentences
from data.themes.texts import Library, Text

WORDED_POINT = re.compile(r"(P (\d+) \w+): (.+)")


def numbered(text: Text) -> Iterator[str]:
    """A line for each turn, with the number of each sentence before it."""
    yield HEADER + text["id"]
    for turn, run in groupby(enumerate(sentences(text["turns"])), lambda each: each[1].turn):
        speaker = text["turns"][turn].get("speaker")
        said = " ".join(f"[{number}] {sentence.text}" for number, sentence in run)
        yield f"{speaker}: {said}" if speaker else said


def word_ranges(sentence: str, short_form: str) -> str:
    """The numbers of the words that spell a short form, in the fewest ranges."""
    words = [word.lower() for word in WORD.findall(sentence)]
    # For each word at which the short form so far can end: the fewest ranges, and their words.
    best: dict[int, tuple[int, list[int]]] = {-2: (0, [])}
    for wanted in WORD.findall(short_form.lower()):
        best = {
            at: min(
                (ranges + (last + 1 != at), [*path, at])
                for last, (ranges, path) in best.items()
                if last < at
            )
            for at, word in enumerate(words)
            if word == wanted and min(best) < at
        }
        if not best:
            raise DataError(f'"{wanted}" does not follow in the sentence')
    _, path = min(best.values())
    firsts = [at for at in path if at - 1 not in path]
    lasts = [at for at in path if at + 1 not in path]
    pairs = zip(firsts, lasts, strict=True)
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in pairs)


def add_drafted(themes: Themes, line: str) -> None:
    if point := WORDED_POINT.fullmatch(line):
        line = f"{point[1]} {word_ranges(themes.sentence(int(point[2])).text, point[3])}"
    themes.add(line)


def finished(draft: Path, library: Library) -> Iterator[str]:
    """A draft's lines, checked, and with word numbers in place of the words of short forms."""
    for themes in apply_labels(draft, library, add_drafted):
        yield HEADER + themes.text["id"]
        yield from themes.lines
