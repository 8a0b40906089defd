"""Derives the right source and relation of each mention from a parse and its coreference."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from data.corpora.conllu import Parse
from data.records import Span
from data.text import byte_offsets

THIRD_PERSON = {"he", "him", "she", "her", "it", "they", "them"}
# Words that agree in this many first letters count as the same word.
STEM_LETTERS = 4


class Link(NamedTuple):
    """The tokens that are right as a mention's source, and as its relation."""

    kind: str
    sources: set[int]
    relations: Sequence[int] = ()


class Syntax:
    """A parse, indexed by token number."""

    def __init__(self, parse: Parse) -> None:
        self.text, self.tokens = parse["text"], parse["tokens"]
        self.children: dict[int, list[int]] = defaultdict(list)
        for index, token in enumerate(self.tokens):
            self.children[token.head].append(index)
        self.entities_at: dict[int, set[int]] = defaultdict(set)
        self.heads_of: dict[int, set[int]] = defaultdict(set)
        for mention in parse["mentions"]:
            self.entities_at[mention["head"]].add(mention["entity"])
            self.heads_of[mention["entity"]].add(mention["head"])

    def word(self, index: int) -> str:
        return self.text[self.tokens[index].start : self.tokens[index].end].lower()

    def role(self, index: int) -> str:
        return self.tokens[index].deprel.split(":")[0]

    def is_noun(self, index: int) -> bool:
        return self.tokens[index].upos in ("NOUN", "PROPN")

    def is_pronoun(self, index: int) -> bool:
        return self.tokens[index].xpos == "PRP"

    def dependents(self, index: int, role: str) -> list[int]:
        return [child for child in self.children[index] if self.role(child) == role]

    def aliases(self, index: int, before: int) -> set[int]:
        """The heads of the mentions of this token's entities, up to a place."""
        entities = self.entities_at[index]
        return {head for entity in entities for head in self.heads_of[entity] if head < before}

    def subject(self, verb: int) -> int | None:
        """The verb's own subject, or the one that it shares with the clause above."""
        own, role, head = self.dependents(verb, "nsubj"), self.role(verb), self.tokens[verb].head
        if own and not self.tokens[own[0]].xpos.startswith("W"):
            return own[0]
        if role == "acl":
            return head
        if not own and role in ("conj", "xcomp", "advcl"):
            controllers = self.dependents(head, "obj") if role == "xcomp" else []
            return controllers[0] if controllers else self.subject(head)
        return None

    def link(self, index: int) -> Link | None:
        """The link of the mention with this head, where the annotation settles it."""
        earlier = self.aliases(index, index)
        named = set(filter(self.is_noun, earlier))
        if self.is_pronoun(index) and self.word(index) in THIRD_PERSON:
            return Link("pronoun", named) if named else None
        if not self.is_noun(index) or self.role(index) in ("compound", "flat"):
            return None
        attached = self.attachment(index)
        if not earlier:
            return attached
        stems = {self.word(head)[:STEM_LETTERS] for head in earlier}
        if named and self.word(index)[:STEM_LETTERS] not in stems and self.role(index) == "nsubj":
            return Link("rename", earlier)
        return attached._replace(kind="known") if attached and attached.relations else None

    def attachment(self, index: int) -> Link | None:
        """The link that a noun's sentence gives it."""
        head, role = self.tokens[index].head, self.role(index)
        preposition = [case for case in self.dependents(index, "case") if case < index]
        if role in ("obj", "iobj", "obl") and head < index:
            source, relations = self.subject(head), [head, *preposition]
        elif copula := self.dependents(index, "cop"):
            source, relations = self.subject(index), copula + preposition
        elif role == "nmod" and preposition and head < index and self.is_noun(head):
            return Link("modifier", {head} | self.aliases(head, index), preposition)
        elif role == "nsubj" and self.role(head) == "root" and not self.dependents(index, "nmod"):
            return Link("new", set())
        else:
            return None
        if source is None or source >= index:
            return None
        if not (self.is_noun(source) or self.is_pronoun(source)):
            return None
        return Link("argument", {source} | self.aliases(source, index), relations)


def gold(parse: Parse) -> dict[str, object]:
    """A text's links and its entities that a noun names. Spans count bytes."""
    syntax, offsets = Syntax(parse), byte_offsets(parse["text"])

    def spans(indexes: Iterable[int]) -> list[Span]:
        tokens = (parse["tokens"][index] for index in sorted(indexes))
        return [(offsets[token.start], offsets[token.end]) for token in tokens]

    links = [
        {
            "kind": link.kind,
            "word": spans([head])[0],
            "sources": spans(link.sources),
            "relations": spans(link.relations),
        }
        for head in sorted({mention["head"] for mention in parse["mentions"]})
        if (link := syntax.link(head))
    ]
    salient = {mention["entity"] for mention in parse["mentions"] if mention["salient"]}
    return {
        "id": parse["id"],
        "genre": parse["genre"],
        "text": parse["text"],
        "links": links,
        "entities": [
            {"salient": entity in salient, "words": spans(heads)}
            for entity, heads in syntax.heads_of.items()
            if any(map(syntax.is_noun, heads))
        ],
    }
