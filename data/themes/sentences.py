"""Numbers the sentences and words of a text. The labels count on this, so it must not change."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from data.records import Span, Turn
from data.text import byte_offsets

SENTENCE = re.compile(r"\S.*?(?:(?<!\bM[rs])(?<!\bDr)(?<!\b[A-Z])[.?!]+[\"”)]?(?=\s+[A-Z'\"“])|$)")
WORD = re.compile(r"[$£€]?\w+(?:[-'’.,]\w+)*%?")
# A longer sentence is cut into equal pieces, since speech may run on without a stop.
MOST_WORDS = 60


class Sentence(NamedTuple):
    """Spans count the bytes of the text's turns, joined by newlines."""

    turn: int
    text: str
    span: Span

    def word_spans(self) -> list[Span]:
        offsets = [self.span[0] + offset for offset in byte_offsets(self.text)]
        return [(offsets[word.start()], offsets[word.end()]) for word in WORD.finditer(self.text)]


def character_spans(text: str) -> Iterator[Span]:
    for sentence in SENTENCE.finditer(text):
        words = list(re.compile(r"\S+").finditer(text, *sentence.span()))
        pieces = ceil(len(words) / MOST_WORDS)
        for first, end in pairwise(piece * len(words) // pieces for piece in range(pieces + 1)):
            yield words[first].start(), words[end - 1].end()


def sentences(turns: list[Turn]) -> list[Sentence]:
    found, base = [], 0
    for number, turn in enumerate(turns):
        text, offsets = turn["text"], byte_offsets(turn["text"])
        for start, end in character_spans(text):
            span = base + offsets[start], base + offsets[end]
            found.append(Sentence(number, text[start:end], span))
        base += offsets[-1] + 1
    return found
