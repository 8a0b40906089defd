import os
import subprocess
from pathlib import Path

from data.tests.scratch import Scratch

SCRIPT = Path(__file__).parents[2] / "scripts" / "data"


class Command(Scratch):
    def failure(self, *arguments: str) -> str:
        """What the command says, from another folder and offline, when it cannot go on."""
        environment = os.environ | {"MINDTRACK_CACHE": "cache", "MINDTRACK_OFFLINE": "1"}
        result = subprocess.run(
            [SCRIPT, *arguments], cwd=self.folder, env=environment, capture_output=True, text=True
        )
        self.assertNotEqual(result.returncode, 0)
        self.assertNotIn("Traceback", result.stderr)
        return result.stderr

    def test_a_missing_copy_is_named_and_nothing_is_written(self) -> None:
        said = self.failure("out", "--remote", "copies/{owner}/{name}")
        self.assertIn("copies/boudinfl/hulth-2003-pre", said)
        self.assertFalse((self.folder / "out").exists())

    def test_a_remote_must_be_a_template(self) -> None:
        self.assertIn("needs {name}", self.failure("--remote", "copies"))
