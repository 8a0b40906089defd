"""A test case with a folder of its own, in which it can make git repositories."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import TestCase

from data.git import Repository


def git(folder: Path, *arguments: str) -> str:
    """Runs git without the user's settings, which might sign commits or change line ends."""
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *identity, "-C", str(folder), *arguments]
    result = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return result.stdout.strip()


class Scratch(TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.origin = self.folder / "origin"

    def commit(self, files: Mapping[str, str | bytes]) -> Repository:
        """Commits the files to the origin, and gives a clone that is pinned at that commit."""
        for name, content in files.items():
            path = self.origin / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        git(self.origin, "init", "--quiet")
        git(self.origin, "add", "--all")
        git(self.origin, "commit", "--quiet", "--message=Add files")
        commit = git(self.origin, "rev-parse", "HEAD")
        return Repository(str(self.origin), commit, self.folder / "clone.git")
