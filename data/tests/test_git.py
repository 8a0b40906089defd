import shutil
from dataclasses import replace

from data.errors import DataError
from data.tests.scratch import Scratch, git


class Cloning(Scratch):
    def test_reads_the_pinned_commit_and_not_the_newest(self) -> None:
        pinned = self.commit({"notes/é b.txt": b"one\r\n\xff\n", "notes/a.md": "", "notes.md": "x"})
        self.commit({"notes/é b.txt": "two", "notes/later.txt": "three"})
        self.assertEqual(pinned.names("notes"), ["notes/a.md", "notes/é b.txt"])
        self.assertEqual(pinned.names(suffix=".md"), ["notes.md", "notes/a.md"])
        self.assertEqual(
            pinned.read_all(pinned.names("notes")),
            {"notes/a.md": b"", "notes/é b.txt": b"one\r\n\xff\n"},
        )

    def test_downloads_no_history_and_no_other_file(self) -> None:
        self.commit({"old.txt": "old"})
        clone = self.commit({"wanted.txt": "wanted", "other.txt": "other"})
        clone.read("wanted.txt")
        kinds = git(clone.folder, "cat-file", "--batch-all-objects", "--batch-check=%(objecttype)")
        self.assertEqual(sorted(kinds.split()), ["blob", "commit", "tree"])

    def test_a_second_run_needs_the_origin_only_for_new_files(self) -> None:
        clone = self.commit({"a.txt": "first", "b.txt": "second"})
        clone.read("a.txt")
        moved = shutil.move(self.origin, self.folder / "moved")
        self.assertEqual(replace(clone).read("a.txt"), b"first")
        with self.assertRaisesRegex(DataError, "--remote"):
            replace(clone).read("b.txt")
        self.assertEqual(replace(clone, url=str(moved)).read("b.txt"), b"second")

    def test_a_clone_follows_a_new_pin(self) -> None:
        self.assertEqual(self.commit({"a.txt": "first"}).read("a.txt"), b"first")
        self.assertEqual(self.commit({"a.txt": "second"}).read("a.txt"), b"second")

    def test_errors_name_what_is_missing(self) -> None:
        clone = self.commit({"a.txt": "first"})
        with self.assertRaisesRegex(DataError, "no file 'b.txt'"):
            clone.read("b.txt")
        with self.assertRaisesRegex(DataError, "1" * 40):
            replace(clone, commit="1" * 40).read("a.txt")
