"""Bitcoin Transcripts' talks, in Markdown, with their contributors' headings as chapters."""

import re
from collections.abc import Iterator

from data.corpora.chapters import Outline, is_well_divided, outline
from data.git import Repository
from data.records import Sets, Turn
from data.text import MARKDOWN_LINK, squeeze

# Of each run of this many talks, the first is for development and the second is held out.
CYCLE = 16
TIMED_SPEAKER = re.compile(r"([^:.?]{1,40}): \d\d:\d\d:\d\d")
SPEAKER_AND_TEXT = re.compile(r"([A-Z][\w'-]*(?: [A-Z0-9][\w'-]*){0,2})(?: \([^)]*\))?: (.+)")


def plain(markdown: str) -> str:
    text = re.sub(f"!?{MARKDOWN_LINK}", r"\1", markdown).replace("`", "").replace("**", "")
    return re.sub(r"<[^>]*>|https?://\S+", "", squeeze(text)).strip()


def headings_and_turns(body: str) -> Iterator[str | Turn]:
    speaker = None
    for block in re.split(r"\n\s*\n|\n(?=#)", re.sub(r"^(#.*)$", r"\1\n", body, flags=re.M)):
        text = plain(block)
        if text.startswith("#"):
            yield text.lstrip("# ").rstrip(".")
        elif label := TIMED_SPEAKER.fullmatch(text):
            speaker = label[1]
        else:
            if label := SPEAKER_AND_TEXT.match(text):
                speaker, text = label.groups()
            yield Turn(speaker=speaker, text=text)


def without_translations(talks: list[Outline]) -> list[Outline]:
    return [talk for talk in talks if not talk["id"].endswith(".es")]


def convert(repository: Repository) -> Sets:
    talks = []
    for path, file in repository.read_all(repository.names(suffix=".md")).items():
        _, _, body = file.decode(errors="replace").partition("\n---\n")
        talk = outline(path.removesuffix(".md"), headings_and_turns(body))
        if "```" not in body and is_well_divided(talk):
            talks.append(talk)
    train = [talk for index, talk in enumerate(talks) if index % CYCLE > 1]
    yield "outlines/talks-train", without_translations(train)
    yield "outlines/talks-dev", without_translations(talks[::CYCLE])
