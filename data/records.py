"""What the sets share: turns, and files of one JSON record a line."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from data.errors import DataError

Span = tuple[int, int]
# Each set's path in the data folder, less ".jsonl", with its records.
Sets = Iterator[tuple[str, Sequence[Mapping[str, object]]]]

# These sets are mostly numbers, so their separators have no spaces.
COMPACT = ("outlines/", "themes/")


class Turn(TypedDict):
    text: str
    speaker: NotRequired[str | None]
    seconds: NotRequired[float | None]


def word_count(turns: Iterable[Turn]) -> int:
    return sum(len(turn["text"].split()) for turn in turns)


def write_set(folder: Path, name: str, records: Iterable[Mapping[str, object]]) -> None:
    separators = (",", ":") if name.startswith(COMPACT) else None
    lines = "".join(json.dumps(record, separators=separators) + "\n" for record in records)
    path = folder / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that a reader never sees half a file.
    partial = path.with_suffix(".partial")
    partial.write_bytes(lines.encode())
    partial.replace(path)


def read_set(folder: Path, name: str) -> list[dict[str, Any]]:
    path = folder / f"{name}.jsonl"
    if not path.is_file():
        raise DataError(f"{path} is missing. Write it first, with: scripts/data {folder}")
    return [json.loads(line) for line in path.read_bytes().splitlines()]
