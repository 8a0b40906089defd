"""The theme sets: one for each file of labels."""

from pathlib import Path

from data.errors import DataError
from data.records import Sets
from data.themes.labels import apply_labels
from data.themes.texts import Library

# Each file of labels, with the split from which its texts must come.
SPLITS = {"train": "train", "more": "train", "dev": "dev", "dev-again": "dev"}


def convert(labels: Path, library: Library) -> Sets:
    for name, split in SPLITS.items():
        path = labels / f"{name}.txt"
        labelled = {themes.text["id"]: themes for themes in apply_labels(path, library)}
        if strays := [text_id for text_id in labelled if library.entry(text_id).split != split]:
            raise DataError(f"{path} is for {split} texts; move {', '.join(strays)} out of it")
        yield f"themes/{name}", [labelled[text_id].record() for text_id in sorted(labelled)]
