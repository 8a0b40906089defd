"""The list of texts for theme labels, `texts.tsv`, and the loading of them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypedDict, cast

from data.errors import DataError
from data.git import Repository
from data.records import Turn
from data.text import squeeze
from data.themes.collections import collections

ROW = re.compile(r"(\S+)\t(train|dev|test)\t(\S+)\t([^\t]+)\t(\d*):(\d*)")


class Entry(NamedTuple):
    id: str
    split: str
    collection: str
    name: str
    turns: slice


class Text(TypedDict):
    id: str
    genre: str
    turns: list[Turn]


def read_entries(path: Path) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    splits: dict[tuple[str, str], str] = {}
    for line in path.read_text("utf-8").splitlines()[1:]:
        if not (row := ROW.fullmatch(line)):
            raise DataError(f"{path}: expected id, split, collection, name and turns in: {line}")
        turns = slice(int(row[5] or 0), int(row[6]) if row[6] else None)
        entry = Entry(row[1], row[2], row[3], row[4], turns)
        if entry.id in entries:
            raise DataError(f"{path}: {entry.id} is listed twice")
        if splits.setdefault((entry.collection, entry.name), entry.split) != entry.split:
            raise DataError(f"{path}: {entry.name} is in two splits, and must stay in one")
        entries[entry.id] = entry
    return entries


def tidy(turns: list[Turn]) -> list[Turn]:
    """The turns that have words, each on one line and without its unknown fields."""
    tidied = []
    for turn in turns:
        known = {key: value for key, value in turn.items() if key != "text" and value is not None}
        if text := squeeze(turn["text"]):
            tidied.append(cast(Turn, {**known, "text": text}))
    return tidied


class Library:
    """The listed texts, taken from the sources and from the sets in a data folder."""

    def __init__(self, listing: Path, sources: dict[str, Repository], folder: Path) -> None:
        self.listing, self.sources, self.folder = listing, sources, folder
        self.entries = read_entries(listing)

    def entry(self, text_id: str) -> Entry:
        if text_id not in self.entries:
            raise DataError(f"{self.listing} does not list {text_id}; add a line for it")
        if self.entries[text_id].split == "test":
            raise DataError(f"{text_id} is held out for testing; choose another text")
        return self.entries[text_id]

    def load(self, ids: Iterable[str]) -> dict[str, Text]:
        groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in map(self.entry, ids):
            groups[entry.split, entry.collection].append(entry)
        texts = {}
        for (split, name), entries in groups.items():
            known = collections(self.sources, self.folder, split)
            if name not in known:
                raise DataError(f"{self.listing}: {name} is none of: {', '.join(known)}")
            found = known[name]([entry.name for entry in entries])
            for entry in entries:
                if not (turns := tidy(found.get(entry.name, []))[entry.turns]):
                    raise DataError(f"{entry.id}: no such turns in the {split} texts of {name}")
                texts[entry.id] = Text(id=entry.id, genre=entry.id.partition("-")[0], turns=turns)
        return texts
