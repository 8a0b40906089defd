"""Checks of the committed labels that need none of their texts."""

from unittest import TestCase

from data.__main__ import LABELS
from data.themes.labels import POINT, TOPIC, read_blocks, split_names
from data.themes.sets import SPLITS
from data.themes.texts import read_entries

LONGEST_NAME = 8


class CommittedLabels(TestCase):
    def test_each_file_labels_listed_texts_of_its_split(self) -> None:
        entries = read_entries(LABELS / "texts.tsv")
        for name, split in SPLITS.items():
            splits = {entries[text_id].split for text_id in read_blocks(LABELS / f"{name}.txt")}
            self.assertEqual(splits, {split}, name)

    def test_lines_hold_only_positions_and_short_names(self) -> None:
        blocks = (lines for path in LABELS.glob("*.txt") for lines in read_blocks(path).values())
        for line in (line for lines in blocks for line in lines):
            if topic := TOPIC.fullmatch(line):
                names = f"{topic[3]};{topic[4] or ''}"
            elif line.startswith("T "):
                names = line[2:]
            else:
                self.assertTrue(POINT.fullmatch(line), line)
                continue
            longest = max(len(name.split()) for name in split_names(names))
            self.assertLessEqual(longest, LONGEST_NAME, line)
