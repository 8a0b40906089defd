"""Reads files at one commit of a git repository, and downloads those files alone."""

import io
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from data.errors import DataError

# A host such as GitHub lets a client leave files out. A repository on disk has to be told to.
LOCAL_UPLOAD = "--upload-pack=git -c uploadpack.allowFilter=true upload-pack"


@dataclass(frozen=True)
class Repository:
    """A shallow, partial clone in `folder`, made on first use and kept for the next run.

    Nothing is checked out, so neither line-end settings nor filters can change a file's bytes.
    """

    url: str
    commit: str
    folder: Path

    def names(self, folder: str = "", suffix: str = "") -> list[str]:
        """The sorted paths of the files at any depth under a folder."""
        prefix = f"{folder}/" if folder else ""
        return sorted(p for p in self._blobs if p.startswith(prefix) and p.endswith(suffix))

    def read(self, path: str) -> bytes:
        return self.read_all([path])[path]

    def read_all(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Each file by its path. Those that the clone lacks arrive in one request."""
        try:
            blobs = {path: self._blobs[path] for path in paths}
        except KeyError as error:
            raise DataError(f"{self.url} has no file {error} at {self.commit}") from error
        if missing := set(blobs.values()) - self._objects():
            self._fetch(missing)
        output = io.BytesIO(self._git("cat-file", "--batch=%(objectsize)", lines=blobs.values()))
        files = {}
        for path in blobs:
            files[path] = output.read(int(output.readline()))
            output.readline()
        return files

    @cached_property
    def _blobs(self) -> dict[str, str]:
        """The object name of each regular file."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self._git("init", "--quiet", "--bare")
        self._git("config", "remote.origin.url", self.url)
        if self.commit not in self._objects():
            self._fetch([f"{self.commit}:refs/pins/{self.commit}"], "--depth=1")
        listing = self._git("ls-tree", "-r", "-z", self.commit).decode()
        entries = (entry.partition("\t") for entry in listing.split("\0"))
        return {path: about.split()[2] for about, _, path in entries if about.startswith("100")}

    def _objects(self) -> set[str]:
        listing = self._git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)")
        return set(listing.decode().split())

    def _fetch(self, wanted: Iterable[str], *options: str) -> None:
        upload = [LOCAL_UPLOAD] if Path(self.url).is_dir() else []
        # If it negotiated, git would claim to hold the files of the commit that it holds.
        fetch = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags"]
        self._git(
            *fetch, "--filter=blob:none", *upload, *options, "--stdin", "origin", lines=wanted
        )

    def _git(self, *arguments: str, lines: Iterable[str] = ()) -> bytes:
        result = subprocess.run(
            ["git", f"--git-dir={self.folder}", *arguments],
            input="".join(f"{line}\n" for line in lines).encode(),
            capture_output=True,
        )
        if result.returncode:
            raise DataError(
                f"git could not read {self.url} at {self.commit}. Check the network, or name "
                f"other copies with --remote. It said:\n{result.stderr.decode(errors='replace')}"
            )
        return result.stdout
