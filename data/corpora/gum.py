"""GUM's training and development texts, as parses and as links."""

import re

from data.corpora import conllu, links
from data.git import Repository
from data.records import Sets


def convert(repository: Repository) -> Sets:
    sections = re.split(r"^## +(\w+)\s*$", repository.read("splits.md").decode(), flags=re.M)
    listed = dict(zip(sections[1::2], sections[2::2], strict=True))
    for split in ("train", "dev"):
        # The repository has the annotation of the Reddit texts, but not their words.
        names = sorted(re.findall(r"\* (GUM_(?!reddit_)\S+)", listed[split]))
        files = repository.read_all(f"dep/{name}.conllu" for name in names)
        parses = [conllu.parse(name, files[f"dep/{name}.conllu"].decode()) for name in names]
        yield f"links/parses-{split}", parses
        yield f"links/{split}", [links.gold(parse) for parse in parses]
