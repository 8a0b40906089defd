"""The keyphrase sets: Inspec, SemEval-2010, KPCrowd, DUC-2001, and SAMRank's benchmarks."""

import html
import io
import json
import re
import tarfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple, TypedDict
from zipfile import ZipFile

from data.corpora import corenlp
from data.git import Repository
from data.records import Sets
from data.text import squeeze

FEWEST_WORDS = 20
# The stories of DUC-2001 that sort before this one are held out.
FIRST_DUC_STORY = "FT931-11394"
# A blank line, an indented line, or the semicolon and spaces of the Mercury News files.
NEWS_PARAGRAPH = re.compile(r"\n\s*\n|\n {2,}|;\s{3,}")
# Classification codes and the authors' keywords, which would give the answers away.
FRONT_MATTER = re.compile(r"\s*(?:Categories and Subject Descriptors|Keywords):.*")


class Document(TypedDict):
    id: str
    text: str
    keyphrases: list[str]
    stemmed: bool


class Passage(NamedTuple):
    section: str
    role: str
    text: str


def documents(found: Iterable[tuple[str, str, list[str]]]) -> list[Document]:
    """From names, texts and keys. Drops stubs, and empty or repeated keys."""
    return [
        Document(
            id=name,
            text=text,
            keyphrases=list(dict.fromkeys(filter(None, map(squeeze, keys)))),
            stemmed=False,
        )
        for name, text, keys in found
        if len(text.split()) >= FEWEST_WORDS
    ]


def references(repository: Repository, name: str) -> dict[str, list[str]]:
    """The first spelling of each key, by document, in the order of the documents' names."""
    listed = json.loads(repository.read(f"references/{name}.json"))
    return {document: [key[0] for key in keys] for document, keys in sorted(listed.items())}


def titled(title: str, abstract: str) -> str:
    return f"{title}{'' if title.endswith(('.', '?', '!')) else '.'} {abstract}"


def paragraphs(pieces: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(squeeze, pieces)))


def inspec_text(raw: str) -> str:
    """A title and an abstract, in each of which a tab marks a wrapped line."""
    return titled(*map(squeeze, re.split(r"\n(?!\t)", raw.strip())))


def inspec(repository: Repository) -> Sets:
    with tarfile.open(fileobj=io.BytesIO(repository.read("src/Hulth2003.tar.gz"))) as tar:
        for split, folder in (("train", "Training"), ("dev", "Validation")):
            member = tar.extractfile(f"Hulth2003/{folder}.zip")
            assert member, "the pinned archive holds a file of this name"
            archive = ZipFile(member)
            found = (
                (name, inspec_text(archive.read(f"{name}.abstr").decode()), keys)
                for name, keys in references(repository, f"{split}.uncontr").items()
            )
            yield f"keyphrases/fit/inspec-{split}", documents(found)


def passages(xml: bytes) -> Iterator[Passage]:
    """Each run of a paper's sentences that share a section and a role."""
    runs = groupby(
        corenlp.sentences(xml), lambda each: (each.attributes["section"], each.attributes["type"])
    )
    for (section, role), run in runs:
        text = corenlp.detokenise(run)
        if role == "title":
            text = text.rstrip(" *∗†")
        elif role == "sectionHeader" or section == "abstract":
            text = FRONT_MATTER.sub("", text)
        if text:
            yield Passage(section, role, text)


def titled_abstract(paper: list[Passage]) -> str:
    title = " ".join(passage.text for passage in paper if passage.role == "title")
    body = [passage for passage in paper if passage.role == "bodyText"]
    abstract = " ".join(passage.text for passage in body if passage.section == "abstract")
    # An abstract whose heading was missed is filed under the title.
    return titled(title, abstract or next(p.text for p in body if p.section == "title"))


def semeval(repository: Repository) -> Sets:
    keys = references(repository, "train.combined")
    files = repository.read_all(f"train/lvl-2/{name}.xml" for name in keys)
    abstracts, papers = [], []
    for name, xml in zip(keys, files.values(), strict=True):
        paper = list(passages(xml))
        abstracts.append((name, titled_abstract(paper), keys[name]))
        papers.append((name, "\n\n".join(passage.text for passage in paper), keys[name]))
    yield "keyphrases/fit/semeval2010-train-abstract", documents(abstracts)
    yield "keyphrases/fit/semeval2010-train-full", documents(papers)


def kpcrowd(repository: Repository) -> Sets:
    """Each text is a headline, and then a story with its quotes doubled as in CSV."""
    folder = "500N-KPCrowd-v1.1"
    archive = ZipFile(io.BytesIO(repository.read(f"datasets/{folder}.zip")))
    found = []
    for path in sorted(archive.namelist()):
        if path.startswith(f"{folder}/docsutf8/") and path.endswith(".txt"):
            name = PurePosixPath(path).stem
            text = paragraphs(archive.read(path).decode("utf-8-sig").split("\n"))
            keys = archive.read(f"{folder}/keys/{name}.key").decode("utf-8-sig").splitlines()
            found.append((name, html.unescape(text).replace('""', '"'), keys))
    yield "keyphrases/fit/kpcrowd", documents(found)


def duc(repository: Repository) -> Sets:
    archive = ZipFile(io.BytesIO(repository.read("src/raw-txt.zip")))

    def story(name: str) -> str:
        raw = corenlp.plain_quotes(archive.read(f"txt/{name}").decode())
        # One raw file is empty, but its tokenised copy is whole.
        return paragraphs(NEWS_PARAGRAPH.split(raw)) or corenlp.detokenise(
            corenlp.sentences(repository.read(f"test/{name}.xml"))
        )

    keys = references(repository, "test.reader")
    found = ((name, story(name), keys[name]) for name in keys if name >= FIRST_DUC_STORY)
    yield "keyphrases/choose/news", documents(found)


def samrank(repository: Repository) -> Sets:
    """The three benchmarks as SAMRank's authors prepared them, with stemmed keys."""
    for name in ("inspec", "semeval2010", "semeval2017"):
        rows = map(json.loads, repository.read(f"data/{name}.jsonl").splitlines())
        found = [
            Document(
                id=row["file_name"], text=row["text"], keyphrases=row["keyphrases"], stemmed=True
            )
            for row in rows
        ]
        yield f"keyphrases/report/{name}", found
