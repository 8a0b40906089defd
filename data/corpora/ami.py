"""The AMI corpus's design meetings, from its NITE XML."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring

from data.corpora.acts import (
    MINUTE_KINDS,
    Act,
    Meeting,
    Topic,
    WrittenMinute,
    meeting,
    meeting_sets,
    split_of,
)
from data.corpora.chapters import MAIN_TOPIC, SUBTOPIC
from data.git import Repository
from data.records import Sets

CORPUS = "data/AMI/corpus"
FOLDERS = "corpusResources ontologies words dialogueActs extractive abstractive topics"
NITE = "{http://nite.sourceforge.net/}"
ID, CHILD, POINTER = f"{NITE}id", f"{NITE}child", f"{NITE}pointer"
ROLES = {
    "PM": "Project Manager",
    "ME": "Marketing",
    "UI": "User Interface",
    "ID": "Industrial Designer",
}


def targets(link: Element) -> list[str]:
    """The one element that a link names, or the first and last of its range."""
    return re.findall(r"id\(([^)]+)\)", link.attrib["href"])


def pointed_name(element: Element, names: dict[str, str], default: str) -> str:
    pointer = element.find(POINTER)
    return default if pointer is None else names.get(targets(pointer)[0], default)


def spell(words: list[Element]) -> str:
    pieces = (("" if word.get("punc") else " ") + (word.text or "") for word in words)
    return "".join(pieces).replace("_", "").strip()


class Words:
    """A meeting's words, at which its acts and topics point."""

    def __init__(self, words: list[Element]) -> None:
        self.words = words
        self.places = {word.attrib[ID]: place for place, word in enumerate(words)}

    def under(self, link: Element) -> list[Element]:
        """The timed words of a link's range, without its noises and gaps."""
        ends = targets(link)
        run = self.words[self.places[ends[0]] : self.places[ends[-1]] + 1]
        return [word for word in run if word.tag == "w" and word.get("starttime")]


class Corpus:
    """The corpus's files, by name."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self.speakers = {entry.attrib["observation"]: entry for entry in self.xml("meetings")}
        self.act_kinds = self.ontology("da-types", "gloss")
        self.topic_titles = self.ontology("default-topics", "name")

    def xml(self, name: str) -> Element:
        """Not every meeting has every layer of annotation. One that it lacks is empty."""
        return fromstring(self.files.get(f"{name}.xml", b"<none/>"))

    def ontology(self, name: str, attribute: str) -> dict[str, str]:
        return {node.get(ID, ""): node.get(attribute, "") for node in self.xml(name).iter()}

    def meeting(self, name: str) -> Meeting | None:
        """A meeting, if it has both dialogue acts and written minutes."""
        roles = {each.attrib["nxt_agent"]: each.get("role", "") for each in self.speakers[name]}
        words = Words([word for agent in roles for word in self.xml(f"{name}.{agent}.words")])
        acts = [
            act
            for agent, role in roles.items()
            for act in self.acts(f"{name}.{agent}", ROLES.get(role, f"Speaker {agent}"), words)
        ]
        topics = [
            Topic(start, SUBTOPIC if index else MAIN_TOPIC, title)
            for topic in self.xml(f"{name}.topic")
            for index, (start, title) in enumerate(self.stretches(topic, words))
        ]
        minutes = self.minutes(name)
        return meeting(name, acts, minutes, topics) if acts and minutes else None

    def acts(self, channel: str, speaker: str, words: Words) -> Iterator[Act]:
        for act in self.xml(f"{channel}.dialog-act"):
            if said := [word for link in act.findall(CHILD) for word in words.under(link)]:
                start, end = float(said[0].attrib["starttime"]), float(said[-1].attrib["endtime"])
                kind = pointed_name(act, self.act_kinds, "other").lower()
                yield Act(act.attrib[ID], speaker, start, end, spell(said), kind)

    def minutes(self, name: str) -> list[WrittenMinute]:
        acts = defaultdict(list)
        for link in self.xml(f"{name}.summlink"):
            ends = {pointer.get("role"): targets(pointer)[0] for pointer in link}
            acts[ends["abstractive"]].append(ends["extractive"])
        return [
            WrittenMinute(MINUTE_KINDS[part.tag], (line.text or "").strip(), acts[line.attrib[ID]])
            for part in self.xml(f"{name}.abssumm")
            for line in part
        ]

    def stretches(self, topic: Element, words: Words) -> Iterator[tuple[float, str]]:
        """Where a topic's own words start or resume, and those of the topics within it."""
        title = topic.get("other_description") or pointed_name(topic, self.topic_titles, "")
        is_open = False
        for child in topic:
            if child.tag == "topic":
                yield from self.stretches(child, words)
                is_open = False
            elif child.tag == CHILD and not is_open and (said := words.under(child)):
                yield float(said[0].attrib["starttime"]), title
                is_open = True


def convert(repository: Repository) -> Sets:
    paths = (path for folder in FOLDERS.split() for path in repository.names(f"{CORPUS}/{folder}"))
    files = repository.read_all(p for p in paths if split_of(PurePosixPath(p).name) != "test")
    corpus = Corpus({PurePosixPath(path).name: file for path, file in files.items()})
    return meeting_sets("ami", corpus.speakers, corpus.meeting)
