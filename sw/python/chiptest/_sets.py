"""Position sets."""

import contextlib
import itertools
import operator
import os
import pathlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Unpack

from . import _c, _jobs, _positions, _set_jobs
from ._backends import Backend, Spec
from ._batches import Batch
from ._c import CData
from ._closing import Closing
from ._errors import InputError
from ._jobs import Progress
from ._native import ffi, lib
from ._positions import START_FEN, Position
from ._set_file import Identity, SetFile
from ._set_jobs import Output, Search, SetOptions

# The positions in one call of the library: few enough that Ctrl-C is soon heard.
_STEP = 4096


def _in_steps(positions: Iterable[Position]) -> Iterator[CData]:
    rest, done = iter(_positions.many(positions)), 0
    while len(array := _positions.read_many(itertools.islice(rest, _STEP), done)):
        yield array
        done += len(array)


def _search(depth: int, backend: str | Backend, cumulative: bool, symmetry: bool) -> Search:
    depth = _c.number("depth", depth, 0, lib.CT_SET_MAX_DEPTH)
    return Search(depth, bool(cumulative), bool(symmetry), Spec(backend))


class Set(Closing):
    """A file of distinct positions, each with a count of the move sequences that reach it.

    It has `len`, `in`, and FENs by iteration or by index. Threads may share it, and it can be
    pickled. A method that writes a set gives it opened.
    """

    def __init__(self, path: _c.Path) -> None:
        self.__setstate__(SetFile(_c.path(path)))

    def __getstate__(self) -> Any:
        return self._file.identity

    def __setstate__(self, file: SetFile | Identity) -> None:
        if isinstance(file, Identity):
            file = SetFile.again(file)
        info = lib.ct_set_describe(file.set)
        self._open_file: SetFile | None = file
        self._length: int = info.positions
        self.path = pathlib.Path(file.name)
        self.symmetry: bool = info.symmetry
        """Each position stands for its class."""

    @property
    def _file(self) -> SetFile:
        if (file := self._open_file) is None:
            raise InputError(f"the set {self.path} is closed")
        file.check_unchanged()
        return file

    def close(self) -> None:
        self._open_file = None

    def __repr__(self) -> str:
        return f"<chiptest.Set {str(self.path)!r}: {self._length} positions>"

    # ---- Looking up ----

    def __len__(self) -> int:
        _ = self._file
        return self._length

    def __contains__(self, fen: Position) -> bool:
        return self.paths(fen) > 0

    def paths(self, fen: Position) -> int:
        """How many move sequences reach the position, or its class; 0 if it is not in the set."""
        setup, paths = _positions.read(fen), ffi.new("uint64_t *")
        _c.call(lib.ct_set_find, self._file.set, _positions.position_of(setup), paths)
        return int(paths[0])

    def paths_of_each(self, positions: Iterable[Position]) -> list[int]:
        """paths() for many positions, and faster."""
        found: list[int] = []
        for array in _in_steps(positions):
            paths = ffi.new("uint64_t[]", len(array))
            _c.call(lib.ct_set_find_many, self._file.set, array, len(array), paths)
            found += ffi.unpack(paths, len(array))
        return found

    def check(self, *, progress: Progress = None) -> None:
        """Reads every byte. InputError if the file is damaged."""
        _jobs.run(progress, _set_jobs.check, self._file.identity)

    # ---- Reading ----

    @contextlib.contextmanager
    def _reader(self) -> Iterator[CData]:
        handle = self._file.set  # outlives the reader, even if the set is closed meanwhile
        with _c.opened("ct_set_reader", lib.ct_set_reader_open, handle) as reader:
            yield reader

    def _read(self, reader: CData, runs: Iterable[tuple[int, int, int]], size: int) -> Batch:
        """Each run has its first index in the set, its place in the batch, and its length."""
        positions, paths = ffi.new("ct_position[]", size), ffi.new("uint64_t[]", size)
        for index, place, count in runs:
            _ = self._file
            _c.call(lib.ct_batch_read, reader, index, count, positions + place, paths + place)
        return Batch._of_arrays(positions, paths)

    def batches(self, size: int = 4096, start: int = 0, stop: int | None = None) -> Iterator[Batch]:
        """The positions `[start:stop]` in the file's order, `size` at a time."""
        size = _c.number("size", size, 1, _c.MOST_UNSIGNED)
        return self._batches(size, range(len(self))[start:stop])

    def _batches(self, size: int, indices: range) -> Iterator[Batch]:
        with self._reader() as reader:
            for first in indices[::size]:
                count = min(size, indices.stop - first)
                runs = ((first + at, at, min(_STEP, count - at)) for at in range(0, count, _STEP))
                yield self._read(reader, runs, count)

    def take(self, indices: Iterable[int]) -> Batch:
        """The positions with these indices, in that order."""
        length = len(self)
        wanted = [operator.index(index) for index in indices]
        for index in wanted:
            if not -length <= index < length:
                raise IndexError(f"the set has {length} positions, and none with the index {index}")
        runs = sorted((index % length, place, 1) for place, index in enumerate(wanted))
        with self._reader() as reader:
            return self._read(reader, runs, len(runs))

    def __getitem__(self, index: int) -> str:
        return self.take([index]).fens()[0]

    def __iter__(self) -> Iterator[str]:
        return itertools.chain.from_iterable(map(Batch.fens, self.batches()))

    def items(self) -> Iterator[tuple[str, int]]:
        """Each FEN with its paths."""
        for batch in self.batches():
            yield from zip(batch.fens(), batch.paths(), strict=True)

    # ---- Writing ----

    @staticmethod
    def build(
        out: _c.Path,
        depth: int,
        fen: Position = START_FEN,
        backend: str | Backend = "sw",
        *,
        cumulative: bool = False,
        symmetry: bool = False,
        **options: Unpack[SetOptions],
    ) -> "Set":
        """The distinct positions after exactly `depth` plies, or with `cumulative` up to them."""
        search, root = _search(depth, backend, cumulative, symmetry), _c.pack(_positions.read(fen))
        return _write(out, options, _set_jobs.build, search, root)

    @staticmethod
    def from_positions(
        out: _c.Path,
        positions: Iterable[Position],
        depth: int = 0,
        backend: str | Backend = "sw",
        *,
        cumulative: bool = False,
        symmetry: bool = False,
        **options: Unpack[SetOptions],
    ) -> "Set":
        """A set of these positions, which may be a stream. With a depth, each is a root."""
        output, search = Output(out, **options), _search(depth, backend, cumulative, symmetry)
        session = _jobs.Session("the builder", _set_jobs.Builder, output, search)
        with contextlib.closing(session):
            sent = 0
            for array in _in_steps(positions):
                session.run(None, _set_jobs.Builder.add, _c.pack(array))
                sent += len(array)
            session.run(options.get("progress"), _set_jobs.Builder.finish, sent)
        return Set(os.fsdecode(output.path))

    def _combine(
        self, operation: int, others: Iterable["Set"], out: _c.Path, options: SetOptions
    ) -> "Set":
        sets = [self, *others]
        if not all(isinstance(each, Set) for each in sets):
            raise TypeError("only sets can be combined: open a file with chiptest.Set()")
        identities = [each._file.identity for each in sets]
        return _write(out, options, _set_jobs.combine, operation, identities)

    def union(self, *others: "Set", out: _c.Path, **options: Unpack[SetOptions]) -> "Set":
        """The paths add up."""
        return self._combine(lib.CT_SET_UNION, others, out, options)

    def intersection(self, *others: "Set", out: _c.Path, **options: Unpack[SetOptions]) -> "Set":
        """Keeps this set's paths."""
        return self._combine(lib.CT_SET_INTERSECT, others, out, options)

    def difference(self, *others: "Set", out: _c.Path, **options: Unpack[SetOptions]) -> "Set":
        """Keeps this set's paths."""
        return self._combine(lib.CT_SET_DIFF, others, out, options)


def _write(out: _c.Path, options: SetOptions, job: Callable[..., None], *arguments: object) -> Set:
    output = Output(out, **options)
    _jobs.run(options.get("progress"), job, output, *arguments)
    return Set(os.fsdecode(output.path))
