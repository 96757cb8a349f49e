"""Keeps netlists, solvers' answers and whole proofs, each under a hash of what it came from."""

import hashlib
import os
import shutil
from pathlib import Path


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


class Cache:
    """An entry is a folder of files, which appears whole or not at all."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def fetch(self, key: str, into: Path) -> bool:
        entry = self._directory / key
        if entry.is_dir():
            shutil.copytree(entry, into, dirs_exist_ok=True)
        return entry.is_dir()

    def keep(self, key: str, files: list[Path]) -> None:
        draft = self._directory / f"{key}.{os.getpid()}"
        draft.mkdir(parents=True, exist_ok=True)
        for path in files:
            shutil.copy(path, draft)
        try:
            draft.rename(self._directory / key)
        except OSError:  # another run was quicker
            shutil.rmtree(draft)
