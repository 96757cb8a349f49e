"""Position sets."""

import contextlib
import itertools
import operator
import os
import pathlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, Unpack, overload

from . import _c, _jobs, _positions, _set_jobs
from ._backends import Backend, Spec
from ._batches import Batch
from ._c import CData
from ._closing import Closing
from ._errors import InputError
from ._jobs import Progress
from ._lines import MoveLine, find_line
from ._native import ffi, lib
from ._positions import START_FEN, Position
from ._set_file import Identity, SetFile
from ._set_jobs import Output, Range, Search, SetOptions, range_fields

# The positions in one call of the library: few enough that Ctrl-C is soon heard.
_STEP = 4096
_SIDES = {"white": lib.CT_WHITE, "black": lib.CT_BLACK}
_FORMATS = {"fen": lib.CT_DUMP_FEN, "epd": lib.CT_DUMP_EPD, "csv": lib.CT_DUMP_CSV}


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
        _c.call(lib.ct_set_find_by_reading, self._file.set, _positions.position_of(setup), 1, paths)
        return int(paths[0])

    def paths_of_each(self, positions: Iterable[Position]) -> list[int]:
        """paths() for many positions."""
        found: list[int] = []
        for array in _in_steps(positions):
            paths = ffi.new("uint64_t[]", len(array))
            _c.call(lib.ct_set_find_by_reading, self._file.set, array, len(array), paths)
            found += ffi.unpack(paths, len(array))
        return found

    def line_to(self, fen: Position, root: Position = START_FEN) -> MoveLine:
        """chiptest.line_to(), but a line that stays among the set's positions comes first."""
        return find_line(fen, root, self._file.identity)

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

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return self.take(range(len(self))[index]).fens()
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

    @staticmethod
    def from_files(
        out: _c.Path,
        files: _c.Path | Iterable[_c.Path],
        depth: int = 0,
        backend: str | Backend = "sw",
        *,
        plies: Range = None,
        min_elo: int = 0,
        cumulative: bool = False,
        symmetry: bool = False,
        **options: Unpack[SetOptions],
    ) -> "Set":
        """from_positions() for FEN, EPD, PGN, packed games or sets, plain or compressed.

        `plies` picks among a game's positions, and `min_elo` holds for both players.
        """
        names = [
            _c.path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)
        ]
        if not names:
            raise InputError("there are no files to read")
        fields = {
            "plies": range_fields("plies", plies),
            "min_elo": _c.number("min_elo", min_elo, 0, _c.MOST_UNSIGNED),
        }
        search = _search(depth, backend, cumulative, symmetry)
        return _write(out, options, _set_jobs.build_from_files, search, names, fields)

    def sample(
        self, count: int, *, out: _c.Path, seed: int = 1, **options: Unpack[SetOptions]
    ) -> "Set":
        """So many positions, or all if there are no more. Each is as likely as any other."""
        count, seed = _c.number("count", count, 1, 2**63 - 1), _c.number("seed", seed, 0, 2**64 - 1)
        return _write(out, options, _set_jobs.sample, self._file.identity, count, seed)

    def filter(
        self,
        *,
        out: _c.Path,
        material: str | None = None,
        side: Literal["white", "black"] | None = None,
        check: bool | None = None,
        men: Range = None,
        legal_moves: Range = None,
        paths: Range = None,
        score: Range = None,
        search_depth: int | None = None,
        **options: Unpack[SetOptions],
    ) -> "Set":
        """The positions that meet every condition. A range is a number, or (least, most).

        `material` is as "KRPKR" or "KRPKR,KRKRP". `score` is static, or from `search_depth`.
        """
        ranges: dict[str, Range] = {
            "side": None if side is None else _c.choice("side", side, _SIDES),
            "check": None if check is None else bool(check),
            "men": men,
            "legal_moves": legal_moves,
            "paths": paths,
            "score": score,
        }
        fields: dict[str, object] = {name: range_fields(name, ranges[name]) for name in ranges}
        fields["search_depth"] = _c.limit("search_depth", search_depth, lib.CT_MAX_SEARCH_DEPTH)
        if search_depth and score is None:
            raise InputError("search_depth needs a range for the score")
        wanted = _c.optional_text("material", material)
        return _write(out, options, _set_jobs.keep_matches, self._file.identity, wanted, fields)

    def dump(
        self,
        out: _c.Path,
        *,
        paths: bool = False,
        score: bool = False,
        perft_depth: int | None = None,
        search_depth: int | None = None,
        **options: Unpack[SetOptions],
    ) -> None:
        """Writes a line for each position, with these labels: FEN, or by its ending EPD or CSV."""
        output = Output(out, **options)
        if os.path.realpath(os.fsdecode(output.path)) == os.path.realpath(self.path):
            raise InputError(f"{self.path} is the set itself")
        ending = os.fsdecode(output.path).rpartition(".")[2].lower()
        fields: dict[str, object] = {
            "format": _FORMATS.get(ending, lib.CT_DUMP_FEN),
            "paths": bool(paths),
            "score": bool(score),
            "perft_depth": _c.limit("perft_depth", perft_depth, lib.CT_MAX_DUMP_PERFT),
            "search_depth": _c.limit("search_depth", search_depth, lib.CT_MAX_SEARCH_DEPTH),
        }
        _jobs.run(options.get("progress"), _set_jobs.dump, output, self._file.identity, fields)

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
