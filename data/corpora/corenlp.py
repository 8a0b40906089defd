"""Reads CoreNLP's XML back into running text."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from data.text import join_clitics, squeeze

BRACKETS = {"LRB": "(", "RRB": ")", "LSB": "[", "RSB": "]", "LCB": "{", "RCB": "}"}
OPENING = re.compile(r"(?<!\S)([(\[{$]|``|`) ")
CLOSING = re.compile(r" ([.,;:!?%)\]}]|''|')(?=\s|$)")


class Sentence(NamedTuple):
    attributes: dict[str, str]
    tokens: str


def sentences(xml: bytes) -> Iterator[Sentence]:
    for attributes, body in re.findall(r"<sentence ([^>]*)>(.*?)</sentence>", xml.decode(), re.S):
        tokens = " ".join(re.findall(r"<word>([^<]*)</word>", body))
        yield Sentence(dict(re.findall(r'(\w+)="([^"]*)"', attributes)), html.unescape(tokens))


def detokenise(run: Iterable[Sentence]) -> str:
    """Undoes the Penn Treebank's tokenisation by rule, as the files lack the original spacing."""
    text = squeeze(" ".join(sentence.tokens for sentence in run))
    text = re.sub(r"-([LR][RSC]B)-", lambda match: BRACKETS[match[1]], text)
    for pattern in (OPENING, CLOSING):
        while pattern.search(text):
            text = pattern.sub(r"\1", text)
    text = re.sub(r"\bcan not\b", "cannot", join_clitics(text))
    return plain_quotes(text).replace("`", "'")


def plain_quotes(text: str) -> str:
    return re.sub("``|''", '"', text)
