"""Outlines: texts in turns, with titled chapters."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import TypedDict

from data.records import Turn, word_count

MAIN_TOPIC, SUBTOPIC = 1, 2


class Chapter(TypedDict):
    turn: int
    level: int
    title: str


class Outline(TypedDict):
    id: str
    turns: list[Turn]
    chapters: list[Chapter]


def outline(name: str, items: Iterable[str | Turn]) -> Outline:
    """From headings and turns in order. Of several headings in a row, the last counts."""
    turns: list[Turn] = []
    titles: dict[int, str] = {}
    for item in items:
        if isinstance(item, str):
            titles[len(turns)] = item
        elif item["text"]:
            turns.append(item)
    titles.pop(len(turns), None)
    chapters = [Chapter(turn=turn, level=SUBTOPIC, title=title) for turn, title in titles.items()]
    return Outline(id=name, turns=turns, chapters=chapters)


def is_well_divided(text: Outline) -> bool:
    """Whether a text is long, and its headings divide all of it into chapters of a usual size."""
    edges = sorted({0, *(chapter["turn"] for chapter in text["chapters"]), len(text["turns"])})
    sizes = [word_count(text["turns"][start:end]) for start, end in pairwise(edges)]
    return (
        len(sizes) >= 6
        and sum(sizes) >= 2000
        and 150 <= median(sizes) <= 900
        and max(sizes) <= 0.35 * sum(sizes)
    )
