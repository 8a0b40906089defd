"""Reads label lines, as labels/GUIDE.md describes them, and finds what they point at."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NotRequired, TypedDict

from data.errors import DataError
from data.records import Span
from data.themes.sentences import Sentence, sentences
from data.themes.texts import Library, Text

HEADER = "===== "
KINDS = "statement|question|proposal|problem|decision|action"
POINT = re.compile(rf"P (\d+) ({KINDS})((?: \d+(?:-\d+)?)*)")
TOPIC = re.compile(r"([SC]) (\d+) (.+?)(?: < (.+))?")
# By how many sentences a line's number may miss its name.
NEAR = 2


class Topic(TypedDict):
    names: list[str]
    span: Span
    origin: int | None


class Thread(TypedDict):
    turn: int
    start: int
    title: str
    names: list[str]
    topic: int


class Point(TypedDict):
    kind: str
    spans: list[Span]
    kept: NotRequired[list[Span]]


def split_names(names: str) -> list[str]:
    return [name.strip() for name in names.split(";")]


def kept_spans(sentence: Sentence, ranges: str) -> list[Span]:
    """The spans of ranges of word numbers, such as "0 3-7"."""
    words, spans, reached = sentence.word_spans(), [], -1
    for ends in (piece.split("-") for piece in ranges.split()):
        first, last = int(ends[0]), int(ends[-1])
        if not reached < first <= last < len(words):
            raise DataError(f"the word numbers must rise, and stay below {len(words)}")
        spans.append((words[first][0], words[last][1]))
        reached = last
    return spans


class Themes:
    """A text's labels, gathered line by line."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.sentences = sentences(text["turns"])
        self.joined = "\n".join(turn["text"] for turn in text["turns"]).encode()
        self.lines: list[str] = []
        self.titles: list[str] = []
        self.topics: list[Topic] = []
        self.topic_named: dict[str, int] = {}
        self.thread_at: dict[int, Thread] = {}
        self.points: list[Point] = []

    def add(self, line: str) -> None:
        if line.startswith("T "):
            self.titles = split_names(line[2:])
        elif point := POINT.fullmatch(line):
            self.add_point(self.sentence(int(point[1])), point[2], point[3])
        elif topic := TOPIC.fullmatch(line):
            origin = split_names(topic[4] or "-")[0].lower()
            self.add_topic(int(topic[2]), split_names(topic[3]), origin, is_thread=topic[1] == "S")
        else:
            raise DataError("it is no T, S, C or P line")
        self.lines.append(line)

    def sentence(self, number: int) -> Sentence:
        if number >= len(self.sentences):
            raise DataError(f"the text has only {len(self.sentences)} sentences")
        return self.sentences[number]

    def add_point(self, sentence: Sentence, kind: str, ranges: str) -> None:
        point = Point(kind=kind, spans=[sentence.span])
        if ranges:
            point["kept"] = kept_spans(sentence, ranges)
        self.points.append(point)

    def add_topic(self, number: int, names: list[str], origin: str, *, is_thread: bool) -> None:
        sentence, key = self.sentence(number), names[0].lower()
        if key not in self.topic_named:
            span = self.locate(names, number, is_thread=is_thread)
            if origin != "-" and origin not in self.topic_named:
                raise DataError("its origin is no earlier name")
            self.topics.append(Topic(names=names, span=span, origin=self.topic_named.get(origin)))
            for name in names:
                self.topic_named.setdefault(name.lower(), len(self.topics) - 1)
        if is_thread:
            topic = self.topic_named[key]
            self.thread_at[number] = Thread(
                turn=sentence.turn,
                start=sentence.span[0],
                title=names[0],
                names=self.topics[topic]["names"],
                topic=topic,
            )

    def locate(self, names: list[str], number: int, *, is_thread: bool) -> Span:
        """Where one of the names is said: near the sentence, or for a thread anywhere after it."""
        near = self.sentences[max(number - NEAR, 0) : number + NEAR + 1]
        end = len(self.joined) if is_thread else near[-1].span[1]
        for start in (self.sentences[number].span[0], near[0].span[0]):
            for name in names:
                whole = rb"(?<![A-Za-z0-9])" + re.escape(name.encode()) + rb"(?![A-Za-z0-9])"
                if found := re.compile(whole, re.I).search(self.joined, start, end):
                    return found.span()
        raise DataError("none of its names is in the text there")

    def record(self) -> dict[str, object]:
        return {
            **self.text,
            "titles": self.titles,
            "chapters": [self.thread_at[number] for number in sorted(self.thread_at)],
            "topics": self.topics,
            "minutes": self.points,
        }


def read_blocks(path: Path) -> dict[str, list[str]]:
    """The label lines of each text in a file."""
    before, *found = re.split(f"^{HEADER}", path.read_text("utf-8-sig", "replace"), flags=re.M)
    if before.strip():
        raise DataError(f'{path} must start with a line "{HEADER}id"')
    blocks = {}
    for block in found:
        text_id, *lines = (line.strip() for line in block.split("\n"))
        if text_id in blocks:
            raise DataError(f"{path}: {text_id} is labelled twice; keep one labelling")
        blocks[text_id] = list(filter(None, lines))
    return blocks


def apply_labels(
    path: Path, library: Library, add: Callable[[Themes, str], None] = Themes.add
) -> list[Themes]:
    """Each text that a file labels. The error lists every line that cannot be used."""
    blocks = read_blocks(path)
    texts = library.load(blocks)
    labelled, faults = [], []
    for text_id, lines in blocks.items():
        labelled.append(Themes(texts[text_id]))
        for line in lines:
            try:
                add(labelled[-1], line)
            except DataError as error:
                faults.append(f"{text_id}: {line}: {error}")
    if faults:
        raise DataError("\n".join([f"correct or remove these lines of {path}", *faults]))
    return labelled
