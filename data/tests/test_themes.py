from typing import Any

from data.errors import DataError
from data.records import Turn, read_set, write_set
from data.sources import PINS
from data.tests.scratch import Scratch
from data.themes import drafts, sets
from data.themes.sentences import sentences
from data.themes.texts import Library

SHOW = """\
**Mei:** Hello.
**Ana:** The café roof leaks. Dr. Oak says felt, um, felt is cheap.
**Raj:** The doors are next. Back to the roof."""
ENTRIES = """\
id|split|collection|name|turns
show-shed|train|changelog|shed.md|1:
show-barn|test|changelog|barn.md|:
news-rain|dev|wikinews|stories.csv#1|:
design-own|train|ami|ES1|:
design-leak|train|ami|ES2|:
"""


class Themes(Scratch):
    def setUp(self) -> None:
        super().setUp()
        stories = "text\nThe sun shone all week.\nThe rain fell[1] all week.\n"
        repository = self.commit({"shed.md": SHOW, "barn.md": SHOW, "stories.csv": stories})
        self.sources = dict.fromkeys(PINS, repository)

    def library(self, entries: str = ENTRIES) -> Library:
        listing = self.folder / "texts.tsv"
        listing.write_text(entries.replace("|", "\t"), "utf-8")
        return Library(listing, self.sources, self.folder)

    def label(self, text_id: str, *lines: str) -> dict[str, Any]:
        """The record that is written for these training labels."""
        for name in sets.SPLITS:
            (self.folder / f"{name}.txt").touch()
        (self.folder / "train.txt").write_text("\n".join([f"===== {text_id}", *lines]), "utf-8")
        for name, records in sets.convert(self.folder, self.library()):
            write_set(self.folder, name, records)
        [record] = read_set(self.folder, "themes/train")
        return record

    def test_labels_become_spans_of_bytes(self) -> None:
        record = self.label(
            "show-shed",
            "T shed; repairs",
            "S 0 café roof; roof < -",
            "C 1 felt < roof",
            "P 1 proposal 5-7",
            "S 2 doors < -",
            "S 3 café roof < -",
        )
        text = "\n".join(turn["text"] for turn in record["turns"]).encode()
        topics = [(text[slice(*t["span"])].decode(), t["origin"]) for t in record["topics"]]
        self.assertEqual(topics, [("café roof", None), ("felt", 0), ("doors", None)])
        self.assertEqual(
            [(c["turn"], c["topic"]) for c in record["chapters"]], [(0, 0), (1, 2), (1, 0)]
        )
        self.assertEqual([text[a:b] for a, b in record["minutes"][0]["kept"]], [b"felt is cheap"])
        self.assertEqual((record["genre"], record["titles"]), ("show", ["shed", "repairs"]))

    def test_every_unusable_line_is_reported(self) -> None:
        faults = {
            "S 9 roof < -": "only 4 sentences",
            "C 0 gutter < -": "none of its names",
            "C 1 felt < gutter": "no earlier name",
            "P 1 statement 3 2": "must rise",
            "P 1 statement 0-8": "below 8",
            "P 1 statement: felt is cheap": "no T, S, C or P line",
        }
        with self.assertRaises(DataError) as raised:
            self.label("show-shed", *faults)
        for line, reason in faults.items():
            self.assertRegex(str(raised.exception), f"show-shed: {line}: .*{reason}")

    def test_only_training_texts_reach_the_training_set(self) -> None:
        write_set(self.folder, "outlines/ami-train", [{"id": "ES1", "turns": [{"text": "Hi."}]}])
        write_set(self.folder, "outlines/ami-dev", [{"id": "ES2", "turns": [{"text": "Bye."}]}])
        self.assertEqual(self.label("design-own")["turns"], [{"text": "Hi."}])
        for text_id, reason in (
            ("show-barn", "held out"),
            ("news-rain", "is for train texts"),
            ("design-leak", "no such turns"),
            ("show-other", "does not list"),
        ):
            with self.subTest(text_id), self.assertRaisesRegex(DataError, reason):
                self.label(text_id)
        with self.assertRaisesRegex(DataError, "two splits"):
            self.library(ENTRIES + "show-barn-end|train|changelog|barn.md|2:")

    def test_a_text_is_shown_with_its_numbers(self) -> None:
        texts = self.library().load(["show-shed", "news-rain"])
        self.assertEqual(
            [line for text in texts.values() for line in drafts.numbered(text)],
            [
                "===== show-shed",
                "Ana: [0] The café roof leaks. [1] Dr. Oak says felt, um, felt is cheap.",
                "Raj: [2] The doors are next. [3] Back to the roof.",
                "===== news-rain",
                "[0] The rain fell all week.",
            ],
        )

    def test_a_finished_draft_has_no_words_of_sentences(self) -> None:
        draft = self.folder / "draft.txt"
        draft.write_text("===== show-shed\nP 1 proposal: Oak, felt is cheap\n")
        finished = list(drafts.finished(draft, self.library()))
        self.assertEqual(finished, ["===== show-shed", "P 1 proposal 1 5-7"])
        draft.write_text("===== show-shed\nP 1 proposal: cheap felt\n")
        with self.assertRaisesRegex(DataError, '"felt" does not follow'):
            list(drafts.finished(draft, self.library()))

    def test_labels_belong_to_one_text_once(self) -> None:
        draft = self.folder / "draft.txt"
        for lines, reason in (("T shed\n", "must start"), ("===== show-shed\n" * 2, "twice")):
            draft.write_text(lines)
            with self.assertRaisesRegex(DataError, reason):
                list(drafts.finished(draft, self.library()))

    def test_a_sentence_that_runs_on_is_cut_evenly(self) -> None:
        found = sentences([Turn(text=" ".join(["so"] * 121))])
        self.assertEqual([len(sentence.text.split()) for sentence in found], [40, 40, 41])
