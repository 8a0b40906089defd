"""Reads the articles that only the themes use, with a turn for each paragraph."""

import csv
import html
import io
import json
import re
from collections.abc import Iterable

from data.records import Turn


def lines(source: str) -> list[Turn]:
    return [Turn(text=line) for line in source.split("\n")]


def strip_markup(source: str) -> str:
    """Drops images, template tags, HTML, the targets of links, and emphasis."""
    source = re.sub(r"!\[[^\]]*\]\([^)]*\)|\{[%{:].*?\}+|<[^>]+>", "", source, flags=re.S)
    source = re.sub(r"\[([^\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])", r"\1", source)
    return re.sub(r"[*`\\]|\b_|_\b", "", html.unescape(source))


def prose(blocks: Iterable[str]) -> list[Turn]:
    """Leaves out headings, captions, tables and bare links."""
    return [
        Turn(text=block)
        for block in blocks
        if re.search(r"[.?!:][\"”’')]*\s*$", block)
        and len(block.split()) > 4
        and not re.search(r"^\s*#|http|\]\(|[|{}]", block)
    ]


def blog_post(source: str) -> list[Turn]:
    blocks = re.split(r"\n\s*\n", strip_markup(source.split("\n---", 1)[-1]))
    return prose(re.sub(r"^\s*(?:>|[-+] |#.*)", "", block, flags=re.M) for block in blocks)


def wikinews_stories(source: str) -> list[list[Turn]]:
    rows = csv.DictReader(io.StringIO(source))
    return [prose(re.sub(r"\[\d+\]", "", row["text"]).split("\n")) for row in rows]


def xquad_articles(source: str) -> list[list[Turn]]:
    return [
        [Turn(text=re.sub(r"\[[^\]]*\]", "", each["context"])) for each in article["paragraphs"]]
        for article in json.loads(source)["data"]
    ]
