"""Small operations on text that several corpora need."""

import re
from itertools import accumulate

MARKDOWN_LINK = r"\[([^\]]*)\]\([^)]*\)"


def squeeze(text: str) -> str:
    """Makes each run of white space one space, and trims the ends."""
    return " ".join(text.split())


def join_clitics(text: str) -> str:
    return re.sub(r" (n't|'(?:s|m|d|re|ve|ll))\b", r"\1", text)


def byte_offsets(text: str) -> list[int]:
    """The UTF-8 offset of each character, and of the end."""
    return [0, *accumulate(len(character.encode()) for character in text)]
