"""Runs Yosys and the solvers for one proof, within its limits of time and memory."""

import resource
import shutil
import subprocess
import time
from pathlib import Path

from .cache import Cache
from .declarations import ProofError

MOST_BYTES = 4 << 30


def identity(program: str) -> str:
    """Changes when another build of the program is installed."""
    if not (path := shutil.which(program)):
        raise ProofError(f"{program} is not installed: run 'make deps'")
    status = Path(path).stat()
    return f"{program} {status.st_size} {status.st_mtime}"


def _limit(seconds: int) -> None:
    for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, MOST_BYTES)):
        already = resource.getrlimit(kind)[1]
        limit = most if already == resource.RLIM_INFINITY else min(most, already)
        resource.setrlimit(kind, (limit, limit))


def processor_seconds() -> float:
    """What this process and its finished children have used."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class Runner:
    """An empty directory, and a budget of processor time, so that a busy machine fails nothing."""

    def __init__(self, directory: Path, seconds: int, cache: Cache) -> None:
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir(parents=True)
        self.directory = directory
        self.cache = cache
        self._seconds = seconds
        self._start = processor_seconds()

    def allow(self, seconds: int) -> None:
        """From now on, whatever was left."""
        self._seconds = int(self.spent()) + seconds

    def spent(self) -> float:
        return processor_seconds() - self._start

    def note(self, step: str) -> None:
        with (self.directory / "progress.log").open("a") as log:
            print(f"{self.spent():6.1f} s  {step}", file=log)

    def run(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        limit = max(1, int(self._seconds - self.spent()) + 1)
        try:
            result = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
                preexec_fn=lambda: _limit(limit),
            )
        except FileNotFoundError as error:
            raise ProofError(f"{command[0]} is not installed: run 'make deps'") from error
        if self.spent() > self._seconds:
            raise ProofError(f"undecided after {self._seconds} s")
        return result
