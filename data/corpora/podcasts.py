"""DataTalks.Club's podcasts, whose pages list the transcript in their YAML front matter."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from data.corpora.chapters import is_well_divided, outline
from data.git import Repository
from data.records import Sets, Turn
from data.text import squeeze

# The first of each run of this many episodes is for development. The rest are held out.
CYCLE = 12


def scalar(source: str) -> str:
    """A plain or quoted YAML string, on one line."""
    if source.startswith('"'):
        unwrapped = re.sub(r"\\\n *", "", source).replace("\\ ", " ")
        return squeeze(json.loads(unwrapped, strict=False))
    if source.startswith("'"):
        source = source.rstrip()[1:-1].replace("''", "'")
    return squeeze(source)


def transcript(page: str) -> list[dict[str, str]]:
    """The rows under `transcript`.

    A program wrote them all as flat mappings in one style, and only that style is read. So the
    conversion needs no package.
    """
    block = re.search(r"^transcript:\s*\n((?:(?:- | ).*\n|\n)*)", page, re.M)
    rows = re.split(r"^- ", block[1], flags=re.M)[1:] if block else []
    field = re.compile(r"^  (\w+): (.*(?:\n+    .*)*)", re.M)
    return [{key: scalar(value) for key, value in field.findall(f"  {row}")} for row in rows]


def headings_and_turns(page: str) -> Iterator[str | Turn]:
    for row in transcript(page):
        if "header" in row:
            yield row["header"]
        else:
            seconds = int(row["sec"]) if "sec" in row else None
            yield Turn(speaker=row.get("who"), text=row.get("line", ""), seconds=seconds)


def convert(repository: Repository) -> Sets:
    # A page whose name starts with an underscore is a draft.
    paths = (path for path in repository.names("_podcast") if "/_" not in path)
    episodes = (
        outline(PurePosixPath(path).stem, headings_and_turns(page.decode()))
        for path, page in repository.read_all(paths).items()
    )
    yield "outlines/podcasts-dev", list(filter(is_well_divided, episodes))[::CYCLE]
