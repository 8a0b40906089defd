"""Builds a meeting's outline from its timed dialogue acts, as AMI and ICSI record them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection
from typing import NamedTuple, TypedDict

from data.corpora.chapters import SUBTOPIC, Chapter, Outline
from data.records import Sets, Span, Turn

# QMSum's splits, since its meetings are these same ones. A name here is that of a whole series.
DEV = {
    *("ES2006", "ES2009", "IS1006", "TS3009", "TS3010"),
    *("Bed002", "Bed010", "Bed015", "Bmr005", "Bmr012", "Bmr026", "Bro005", "Bro011", "Bro022"),
}
TEST = {
    *("ES2004", "ES2011", "IS1003", "TS3004", "TS3011"),
    *("Bed003", "Bed008", "Bed016", "Bmr006", "Bmr014", "Bmr023", "Bro004", "Bro019", "Bro027"),
}
# The kind of minute in each section of the written minutes.
MINUTE_KINDS = {
    "abstract": "summary",
    "decisions": "decision",
    "actions": "action",
    "problems": "problem",
    "progress": "progress",
}
# An unfinished sentence goes on within this many seconds, past other people's interjections.
PAUSE = 3.0
# Times that differ by less than this many seconds are the same.
TOLERANCE = 0.01


class Act(NamedTuple):
    id: str
    speaker: str
    start: float
    end: float
    text: str
    kind: str


class WrittenMinute(NamedTuple):
    kind: str
    text: str
    acts: list[str]


class Topic(NamedTuple):
    start: float
    level: int
    title: str


class Minute(TypedDict):
    kind: str
    text: str
    spans: list[Span]


class Meeting(Outline):
    minutes: list[Minute]
    acts: list[tuple[int, int, str]]


def group_turns(acts: list[Act], cuts: list[float]) -> list[list[Act]]:
    """The acts of each turn. No turn crosses a cut."""

    def stretch(act: Act) -> int:
        return bisect_left(cuts, act.start + TOLERANCE)

    turns: list[list[Act]] = []
    latest: dict[str, list[Act]] = {}
    for act in sorted(acts, key=lambda act: act.start):
        own = latest.get(act.speaker)
        if (
            own
            and act.start - own[-1].end < PAUSE
            and (own is turns[-1] or own[-1].text[-1] not in ".?!")
            and stretch(own[0]) == stretch(act)
        ):
            own.append(act)
        else:
            turns.append([act])
            latest[act.speaker] = turns[-1]
    return turns


def act_spans(turns: list[list[Act]]) -> dict[str, Span]:
    spans, start = {}, 0
    for turn in turns:
        for act in turn:
            end = start + len(act.text.encode())
            spans[act.id] = start, end
            start = end + 1
    return spans


def chapters(topics: list[Topic], turn_starts: list[float]) -> list[Chapter]:
    """Topics that start at one turn make one chapter, with the last title and the top level."""
    found: dict[int, Chapter] = {}
    for start, level, title in sorted(topics):
        turn = bisect_left(turn_starts, start - TOLERANCE) if found else 0
        if turn < len(turn_starts):
            above = found[turn]["level"] if turn in found else SUBTOPIC
            found[turn] = Chapter(turn=turn, level=min(level, above), title=title)
    return list(found.values())


def meeting(
    name: str, acts: list[Act], minutes: list[WrittenMinute], topics: list[Topic]
) -> Meeting:
    acts = [act for act in acts if re.search(r"\w", act.text)]
    turns = group_turns(acts, sorted(topic.start for topic in topics))
    spans = act_spans(turns)
    return Meeting(
        id=name,
        turns=[
            Turn(
                speaker=turn[0].speaker, text=" ".join(a.text for a in turn), seconds=turn[0].start
            )
            for turn in turns
        ],
        chapters=chapters(topics, [turn[0].start for turn in turns]),
        minutes=[
            Minute(kind=minute.kind, text=minute.text, spans=sorted(spans[act] for act in said))
            for minute in minutes
            if (said := spans.keys() & minute.acts)
        ],
        acts=sorted((*spans[act.id], act.kind) for act in acts),
    )


def split_of(name: str) -> str:
    series = name[:6]
    return "test" if series in TEST else "dev" if series in DEV else "train"


def meeting_sets(
    corpus: str, names: Collection[str], read: Callable[[str], Meeting | None]
) -> Sets:
    """The training and development meetings that `read` gives. Test meetings are never read."""
    for split in ("train", "dev"):
        meetings = (read(name) for name in sorted(names) if split_of(name) == split)
        yield f"outlines/{corpus}-{split}", list(filter(None, meetings))
