"""Reads one of GUM's CoNLL-U files: its text, parses and mentions. Spans count characters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from data.errors import DataError
from data.records import Span

ROOT = -1
# "(fields" opens a mention, "entity)" closes one, and "(fields)" does both.
ENTITY_BRACKET = re.compile(r"\(([^()]+)(\))?|(\d+)\)")


class Row(NamedTuple):
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str

    def note(self, key: str) -> str:
        notes = dict(item.split("=", 1) for item in self.misc.split("|") if "=" in item)
        return notes.get(key, "")


class Sentence(NamedTuple):
    comments: dict[str, str]
    rows: list[Row]


class Token(NamedTuple):
    start: int
    end: int
    xpos: str
    upos: str
    head: int
    deprel: str


class Mention(TypedDict):
    span: Span
    head: int
    entity: int
    salient: bool
    link: str
    type: str


class Parse(TypedDict):
    id: str
    genre: str
    text: str
    sentences: list[Span]
    speakers: list[str | None]
    tokens: list[Token]
    mentions: list[Mention]


def read_sentence(block: str) -> Sentence:
    sentence = Sentence({}, [])
    for line in block.split("\n"):
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            sentence.comments[key.strip()] = value.strip()
        else:
            sentence.rows.append(Row(*line.split("\t")))
    return sentence


def surface_forms(rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each form as it is written, with its syntactic words: "don't" has "do" and "n't"."""
    remaining = (row for row in rows if "." not in row.id)
    for row in remaining:
        if "-" in row.id:
            first, last = map(int, row.id.split("-"))
            yield row, [next(remaining) for _ in range(first, last + 1)]
        else:
            yield row, [row]


def mention_head(tokens: list[Token], span: range) -> int:
    """The token governed from outside. Of several, a word wins, and then the nearest the root."""

    def rank(index: int) -> tuple[bool, int]:
        depth, ancestor = 0, index
        while (ancestor := tokens[ancestor].head) != ROOT:
            depth += 1
        return tokens[index].upos == "PUNCT", depth

    return min((index for index in span if tokens[index].head not in span), key=rank)


def mentions(words: list[Row], tokens: list[Token], field_names: list[str]) -> list[Mention]:
    found = []
    unclosed: dict[str, list[tuple[int, dict[str, str]]]] = defaultdict(list)
    for last, word in enumerate(words):
        for opened, is_closed_too, entity in ENTITY_BRACKET.findall(word.note("Entity")):
            if opened:
                fields = dict(zip(field_names, opened.split("-"), strict=False))
                entity = fields["GRP"]
                unclosed[entity].append((last, fields))
                if not is_closed_too:
                    continue
            first, fields = unclosed[entity].pop()
            found.append(
                Mention(
                    span=(tokens[first].start, tokens[last].end),
                    head=mention_head(tokens, range(first, last + 1)),
                    entity=int(entity),
                    salient="s" in fields["salience"],
                    link=fields["link"],
                    type=fields["etype"],
                )
            )
    if any(unclosed.values()):
        raise DataError("an entity's bracket is never closed")
    return sorted(found, key=lambda mention: (mention["span"][0], -mention["span"][1]))


def parse(name: str, source: str) -> Parse:
    sentences = [read_sentence(block) for block in source.strip().split("\n\n")]
    text = ""
    spans: list[Span] = []
    words: list[Row] = []
    tokens: list[Token] = []
    for sentence in sentences:
        first = len(tokens)
        gap = "" if not text else "\n\n" if "newpar" in sentence.comments else " "
        for written, parts in surface_forms(sentence.rows):
            start = len(text) + len(gap)
            text += gap + written.form
            for word in parts:
                end = start + len(word.form)
                if text[start:end] != word.form:
                    raise DataError(f"{name}: {word.form!r} is not a piece of {written.form!r}")
                head = ROOT if word.head == "0" else first + int(word.head) - 1
                tokens.append(Token(start, end, word.xpos, word.upos, head, word.deprel))
                words.append(word)
                start = end
            gap = "" if written.note("SpaceAfter") == "No" else " "
        spans.append((tokens[first].start, len(text)))
    header = sentences[0].comments
    return Parse(
        id=name,
        genre=header["meta::genre"],
        text=text,
        sentences=spans,
        speakers=[sentence.comments.get("speaker") for sentence in sentences],
        tokens=tokens,
        mentions=mentions(words, tokens, header["global.Entity"].split("-")),
    )
