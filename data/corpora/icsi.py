"""The ICSI corpus's research meetings, from tables of dialogue acts and linked minutes."""

import re

from data.corpora.acts import (
    MINUTE_KINDS,
    Act,
    Meeting,
    WrittenMinute,
    meeting,
    meeting_sets,
    split_of,
)
from data.git import Repository
from data.records import Sets
from data.text import squeeze

CORPUS = "data/meeting/icsi"


def act(line: str) -> Act:
    name, start, end, channel, role, kind, _, _, text, *_ = line.split("\t")
    text = squeeze(re.sub(r'\{[^}]*\}|[@_"]', " ", text))
    text = re.sub(r"(?<=\w) - (?=\w)", "-", re.sub(r" (?=[.,?!']|n't)", "", text))
    return Act(name, f"{role} {channel}", float(start), float(end), text, kind)


def minutes(kind: str, source: str) -> list[WrittenMinute]:
    """Each sentence of a section is followed by the acts on which it rests, one a line."""
    return [
        WrittenMinute(
            kind,
            squeeze(re.split(r"^\S+dialogueact", block, flags=re.M)[0]),
            re.findall(r"^(\S+dialogueact\d+)\t", block, flags=re.M),
        )
        for block in re.split(r"^\d+\t\S+\.s\.\d+\t", source, flags=re.M)[1:]
    ]


def convert(repository: Repository) -> Sets:
    names = (path.removeprefix(f"{CORPUS}/") for path in repository.names(CORPUS))
    kept = [name for name in names if split_of(name) != "test"]
    files = repository.read_all(f"{CORPUS}/{name}" for name in kept)

    def table(name: str) -> str:
        return files.get(f"{CORPUS}/{name}", b"").decode("latin-1")

    def read(name: str) -> Meeting | None:
        acts = [act(line) for line in table(f"{name}.da").splitlines()]
        written = [
            minute
            for section, kind in MINUTE_KINDS.items()
            for minute in minutes(kind, table(f"{name}.{section}"))
        ]
        found = meeting(name, acts, written, [])
        return found if found["minutes"] else None

    return meeting_sets("icsi", [n.removesuffix(".da") for n in kept if n.endswith(".da")], read)
