"""QMSum's meetings, with the turns at which their topics start."""

import json
import re
from bisect import bisect_left
from pathlib import PurePosixPath

from data.git import Repository
from data.records import Sets, Turn
from data.text import join_clitics, squeeze

# A first topic that starts within this many turns is the start of the meeting, and no boundary.
OPENING_TURNS = 10
# Spread over the series of meetings, and over the four phases of a design project.
DEV = {
    "Product": "ES2006a ES2006c ES2009b ES2009d IS1006b IS1006d TS3009c TS3010a",
    "Academic": "Bed002 Bro005",
    "Committee": "covid_2 education_0",
}


def clean(text: str) -> str:
    """Drops the transcribers' marks, and the spaces that tokenising left."""
    text = squeeze(re.sub(r"\{\w+\}", " ", text))
    text = join_clitics(re.sub(r" ([.,;:!?]+)(?=\s|$)", r"\1", text))
    return re.sub(r"^[.,;:!?]+(?: |$)", "", text)


def meeting(path: str, file: bytes) -> dict[str, object]:
    source = json.loads(file)
    turns = [
        Turn(speaker=squeeze(turn["speaker"]), text=clean(turn["content"]))
        for turn in source["meeting_transcripts"]
    ]
    kept = [number for number, turn in enumerate(turns) if turn["text"]]
    topics = sorted(
        (bisect_left(kept, int(first)), squeeze(topic["topic"]))
        for topic in source["topic_list"]
        for first, _ in topic["relevant_text_span"]
    )
    starts = sorted({turn for turn, _ in topics})
    if starts[0] <= OPENING_TURNS:
        del starts[0]
    return {
        "id": PurePosixPath(path).stem,
        "turns": [turns[number] for number in kept],
        "boundaries": [turn for turn in starts if turn < len(kept)],
        "titles": [{"turn": turn, "title": title} for turn, title in topics],
    }


def convert(repository: Repository) -> Sets:
    train = [path for domain in DEV for path in repository.names(f"data/{domain}/train")]
    dev = [f"data/{domain}/val/{name}.json" for domain in DEV for name in DEV[domain].split()]
    for split, paths in (("train", train), ("dev", dev)):
        files = repository.read_all(paths)
        yield f"meetings/{split}", [meeting(path, file) for path, file in files.items()]
