"""Writes the data that mindtrack-lab fits and scores on. data/README.md describes it."""

import argparse
import os
import sys
from pathlib import Path

from data.corpora import ami, gum, icsi, keyphrases, litbank, podcasts, qmsum, talks
from data.errors import DataError
from data.git import Repository
from data.records import Sets, write_set
from data.sources import GITHUB, repositories
from data.themes import drafts, sets
from data.themes.texts import Library

LABELS = Path(__file__).parent / "labels"
CORPORA = {
    "inspec": keyphrases.inspec,
    "semeval": keyphrases.semeval,
    "kpcrowd": keyphrases.kpcrowd,
    "duc": keyphrases.duc,
    "samrank": keyphrases.samrank,
    "gum": gum.convert,
    "litbank": litbank.convert,
    "qmsum": qmsum.convert,
    "ami": ami.convert,
    "icsi": icsi.convert,
    "talks": talks.convert,
    "podcasts": podcasts.convert,
}


def parse_arguments(cache: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/data", description=__doc__)
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=cache / "data",
        help="where the data goes (default: %(default)s)",
    )
    parser.add_argument(
        "--remote",
        metavar="TEMPLATE",
        default=GITHUB,
        help="the URL or folder of each source repository (default: %(default)s)",
    )
    labelling = parser.add_mutually_exclusive_group()
    labelling.add_argument(
        "--show", metavar="ID", help="only print a listed text, with its sentences numbered"
    )
    labelling.add_argument(
        "--finish",
        metavar="DRAFT",
        type=Path,
        help="only check a file of new labels, and print it with word numbers for short forms",
    )
    arguments = parser.parse_args()
    if "{name}" not in arguments.remote:
        parser.error("--remote needs {name} in it, as in 'copies/{owner}/{name}'")
    return arguments


def all_sets(sources: dict[str, Repository], library: Library) -> Sets:
    for source, convert in CORPORA.items():
        yield from convert(sources[source])
    # These come last, since they read sets that have been written by then.
    yield from sets.convert(LABELS, library)


def main() -> None:
    cache = Path(os.environ["MINDTRACK_CACHE"])
    arguments = parse_arguments(cache)
    sources = repositories(arguments.remote, cache / "sources")
    library = Library(LABELS / "texts.tsv", sources, arguments.folder)
    if arguments.show:
        print(*drafts.numbered(library.load([arguments.show])[arguments.show]), sep="\n")
    elif arguments.finish:
        print(*drafts.finished(arguments.finish, library), sep="\n")
    else:
        for name, records in all_sets(sources, library):
            write_set(arguments.folder, name, records)
            print(f"{name}.jsonl: {len(records)} texts", file=sys.stderr)
        print(arguments.folder)


if __name__ == "__main__":
    try:
        main()
    except (DataError, OSError) as error:
        sys.exit(f"mindtrack: {error}")
