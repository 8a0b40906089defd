"""LitBank's openings of novels, with the people and places that they mention."""

import re
from collections import defaultdict

from data.git import Repository
from data.records import Sets
from data.text import byte_offsets

# A mention's head is its last word before any of these.
AFTER_HEAD = re.compile(
    r"\W+|of|in|at|on|with|from|to|for|by|near|who|whom|whose|which|that|where", re.I
)
CLOSING = re.compile(r"[,.;:!?)\]”’]+|n['’]t|['’](?:s|m|d|re|ve|ll)", re.I)
OPENING = ("(", "[", "“", "‘")


def detokenised(sentences: list[list[str]]) -> tuple[str, list[list[tuple[int, int]]]]:
    """The text as it would be printed, and the characters of each token."""
    text, spans, is_quoting, is_glued = "", [], False, True
    for sentence in sentences:
        own = []
        for token in sentence:
            closes_quote = token == '"' and is_quoting
            if not (is_glued or closes_quote or CLOSING.fullmatch(token)):
                text += " "
            own.append((len(text), len(text) + len(token)))
            text += token
            is_quoting ^= token == '"'
            is_glued = token in OPENING or (token == '"' and is_quoting)
        spans.append(own)
    return text, spans


def head(words: list[str]) -> int | None:
    """The index of a mention's head; none for "Jo and Meg", which has two."""
    end = next((at for at in range(1, len(words)) if AFTER_HEAD.fullmatch(words[at])), len(words))
    return None if "and" in words[:end] else end - 1


def gold(name: str, tokens: str, annotation: str) -> dict[str, object]:
    sentences = [line.split(" ") for line in tokens.splitlines()]
    text, spans = detokenised(sentences)
    offsets = byte_offsets(text)
    rows = [line.split("\t") for line in annotation.splitlines()]
    entity_of = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    entity_of |= {
        row[1]: entity_of[row[2]] for row in rows if row[0] == "APPOS" and row[2] in entity_of
    }
    entities = defaultdict(list)
    for row in (row for row in rows if row[0] == "MENTION" and row[1] in entity_of):
        sentence, first, last_sentence, last = map(int, row[2:6])
        at = head(sentences[sentence][first : last + 1]) if sentence == last_sentence else None
        if at is not None:
            entities[entity_of[row[1]]].append(
                [offsets[end] for end in spans[sentence][first + at]]
            )
    listed = [{"salient": False, "words": sorted(words)} for words in entities.values()]
    return {"id": name, "genre": "novel", "text": text, "links": [], "entities": listed}


def convert(repository: Repository) -> Sets:
    paths = repository.names("coref/tsv", ".ann")
    stems = [path.removeprefix("coref/tsv/").removesuffix(".ann") for path in paths]
    files = repository.read_all(
        f"coref/tsv/{stem}.{end}" for stem in stems for end in ("txt", "ann")
    )
    yield (
        "links/novels",
        [
            gold(stem, *(files[f"coref/tsv/{stem}.{end}"].decode() for end in ("txt", "ann")))
            for stem in stems
        ],
    )
