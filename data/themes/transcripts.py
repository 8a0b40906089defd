"""Reads the transcripts that only the themes use, each in its publisher's format, as turns."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from data.records import Turn
from data.text import MARKDOWN_LINK
from data.themes.articles import strip_markup

# The agenda and summary that open a call's notes are skipped as this many characters.
CALL_PREAMBLE = 2000
CALL_SPEAKER = r"\*\*([A-Z][^*:]{1,30}):?\*\*:?\s*(?:\[[\d:*]+\]\([^)]*\):?)?"
ASIDE = r"(?i)[(\[](?:laugh|applause|as interp|inaudible|crosstalk|pause)[^)\]]*[)\]]|https?://\S+"


def attributed(lines: Iterable[str], label: str) -> Iterator[tuple[str, str]]:
    """Each line with its speaker, whom the first group of the latest label names."""
    speaker = None
    for line in lines:
        if found := re.match(label, line):
            speaker, line = found[1], line[found.end() :]
        if speaker:
            yield speaker, line


def markdown_dialogue(source: str, label: str) -> list[Turn]:
    def plain(line: str) -> str:
        return re.sub(r"\\\[[^\]]*\]|[`*\\]", "", re.sub(MARKDOWN_LINK, r"\1", line))

    return [
        Turn(speaker=speaker, text=plain(line))
        for speaker, line in attributed(source.split("\n"), label)
        if not line.startswith(("#", "- ", "Presenter"))
    ]


def official_record(source: str, label: str) -> list[Turn]:
    """Leaves out stage directions, times of day, and whatever follows the word END."""
    lines = map(str.strip, source.replace("\xa0", " ").split("\n"))
    spoken = takewhile(lambda line: not re.match(r"END\b", line), lines)
    return [
        Turn(speaker=speaker.rstrip(":").title(), text=re.sub(ASIDE, "", line))
        for speaker, line in attributed(spoken, label)
        if not re.match(r"[>#]|\d+:\d\d [AP]", line)
    ]


def changelog_show(source: str) -> list[Turn]:
    return markdown_dialogue(source, r"\*\*([^*]+):\*\* ")


def ethereum_call(source: str) -> list[Turn]:
    said = re.split(r"\n#+ .*(?:Attendees|Attendance)", source[CALL_PREAMBLE:])[0]
    return markdown_dialogue(said, CALL_SPEAKER)


def rev_recording(source: str) -> list[Turn]:
    """From a table with a row for each word: word|speaker|start|end|punctuation|…"""
    rows = [line.split("|") for line in source.splitlines()[1:] if not line.startswith("<")]
    return [
        Turn(speaker=f"Speaker {speaker}", text=" ".join(row[0] + row[4] for row in said))
        for speaker, said in groupby(rows, lambda row: row[1])
    ]


def white_house_forum(source: str) -> list[Turn]:
    return official_record(source, r"((?:[A-Z][A-Z.'’-]+ ?){1,5}:|Q(?=\s))\s*")


def white_house_speech(source: str) -> list[Turn]:
    return [Turn(text=turn["text"]) for turn in white_house_forum(source)]


def visit(source: str) -> list[Turn]:
    return official_record(strip_markup(source), r"### (.+?)[:：]$")
