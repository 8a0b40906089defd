"""The collections from which labelled texts come, and how a text is found in each."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from data.git import Repository
from data.records import Turn, read_set
from data.themes import articles, transcripts

# Takes the names of the wanted texts. Gives at least those of them that exist, by name.
Collection = Callable[[list[str]], dict[str, list[Turn]]]


def converted(folder: Path, name: str, _wanted: list[str]) -> dict[str, list[Turn]]:
    """A set that is already written, whose texts go by their ids."""
    return {
        record["id"]: record["turns"] if "turns" in record else articles.lines(record["text"])
        for record in read_set(folder, name)
    }


def decoded(repository: Repository, paths: Iterable[str]) -> dict[str, str]:
    files = repository.read_all(paths).items()
    return {path: file.decode("utf-8-sig", "ignore").replace("\r", "") for path, file in files}


def file_each(repository: Repository, read: Callable[[str], list[Turn]]) -> Collection:
    """A text is a file, and goes by its path."""
    return lambda paths: {path: read(file) for path, file in decoded(repository, paths).items()}


def many_a_file(repository: Repository, read: Callable[[str], list[list[Turn]]]) -> Collection:
    """A text goes by its file's path and its number there, as in `stories.csv#12`."""
    return lambda names: {
        f"{path}#{number}": turns
        for path, file in decoded(repository, {name.partition("#")[0] for name in names}).items()
        for number, turns in enumerate(read(file))
    }


def collections(sources: dict[str, Repository], folder: Path, split: str) -> dict[str, Collection]:
    """Each collection by name. Those in the data folder offer only the texts of this split."""
    return {
        "ami": partial(converted, folder, f"outlines/ami-{split}"),
        "icsi": partial(converted, folder, f"outlines/icsi-{split}"),
        "talks": partial(converted, folder, f"outlines/talks-{split}"),
        "qmsum": partial(converted, folder, f"meetings/{split}"),
        "gum": partial(converted, folder, f"links/{split}"),
        "blog": file_each(sources["blog"], articles.blog_post),
        "changelog": file_each(sources["changelog"], transcripts.changelog_show),
        "ethereum": file_each(sources["ethereum"], transcripts.ethereum_call),
        "forums": file_each(sources["white-house"], transcripts.white_house_forum),
        "onestop": file_each(sources["onestop"], articles.lines),
        "rev": file_each(sources["rev"], transcripts.rev_recording),
        "speeches": file_each(sources["white-house"], transcripts.white_house_speech),
        "visits": file_each(sources["visits"], transcripts.visit),
        "wikinews": many_a_file(sources["wikinews"], articles.wikinews_stories),
        "xquad": many_a_file(sources["xquad"], articles.xquad_articles),
    }
