from collections.abc import Callable
from unittest import TestCase

from data.records import Turn
from data.themes import articles, transcripts
from data.themes.texts import tidy


def read(reader: Callable[[str], list[Turn]], *lines: str) -> list[tuple[str | None, str]]:
    return [(turn.get("speaker"), turn["text"]) for turn in tidy(reader("\n".join(lines)))]


class Readers(TestCase):
    def test_a_speaker_goes_on_until_the_next_label(self) -> None:
        lines = "Preface", r"**Ana:** Use [felt](a.md). \[laughs\]", "# Break", "It is *cheap*."
        self.assertEqual(
            read(transcripts.changelog_show, *lines),
            [("Ana", "Use felt."), ("Ana", "It is cheap.")],
        )

    def test_a_table_of_words_becomes_turns(self) -> None:
        lines = "token|speaker|||punctuation", "Dry|1|||", "<cough>|1|||", "now|1|||?", "No|2|||."
        self.assertEqual(
            read(transcripts.rev_recording, *lines),
            [("Speaker 1", "Dry now?"), ("Speaker 2", "No.")],
        )

    def test_an_official_record_holds_only_what_was_said(self) -> None:
        lines = "THE MAYOR:  Welcome. (Applause.)", "9:05 A.M.", "Q    Why felt?", "END", "Share"
        self.assertEqual(
            read(transcripts.white_house_forum, *lines),
            [("The Mayor", "Welcome."), ("Q", "Why felt?")],
        )

    def test_a_post_holds_only_its_prose(self) -> None:
        body = (
            "# Roofs\n\n![A roof](a.png)\n\nWe laid _new_ [felt](a(1).md) &amp; nails.\n\nA caption"
        )
        self.assertEqual(
            read(articles.blog_post, "---", "title: It rained for most of May.", "---", body),
            [(None, "We laid new felt & nails.")],
        )
