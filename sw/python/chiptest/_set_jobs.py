"""The jobs that write or check a set. Each runs in a worker."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypedDict

from . import _c
from ._backends import Spec
from ._c import CData
from ._errors import InputError, MachineError
from ._jobs import Progress
from ._native import ffi, lib
from ._set_file import Identity, SetFile
from ._worker import Host

Range: TypeAlias = int | tuple[int | None, int | None] | None
"""A number, or the least and the most, both included. None is no bound."""


def range_fields(name: str, value: Range) -> dict[str, int]:
    """Those of a ct_set_range."""
    if value is None:
        return {}
    lowest, highest = -(2**63), 2**63 - 1
    least, most = value if isinstance(value, tuple | list) else (value, value)
    least = lowest if least is None else _c.number(name, least, lowest, highest)
    most = highest if most is None else _c.number(name, most, lowest, highest)
    if least > most:
        raise InputError(f"{name} has its bounds the wrong way round: {least} is above {most}")
    return {"given": True, "least": least, "most": most}


class SetOptions(TypedDict, total=False):
    threads: int
    memory_mb: int | None
    """By default, half of what is free."""
    force: bool
    """Replace a file that is no set."""
    progress: Progress


class Output:
    """Checked SetOptions, less the progress, and the file to write."""

    def __init__(
        self,
        out: _c.Path,
        /,
        threads: int = 1,
        memory_mb: int | None = None,
        force: bool = False,
        progress: Progress = None,
    ) -> None:
        self.path = _c.path(out)
        self._fields = {
            "threads": _c.number("threads", threads, 1, _c.MOST_THREADS),
            "memory": _c.limit("memory_mb", memory_mb, _c.MOST_MEGABYTES) << 20,
            "force": bool(force),
        }

    def struct(self, host: Host) -> CData:
        """A ct_set_options, which is valid for as long as this object lives."""
        self._name = ffi.new("char[]", self.path)
        fields = {**self._fields, "path": self._name, "progress": host.progress}
        return ffi.new("ct_set_options *", fields)


@dataclass(frozen=True)
class Search:
    depth: int
    cumulative: bool
    symmetry: bool
    spec: Spec

    @contextlib.contextmanager
    def struct(self) -> Iterator[CData]:
        """A ct_set_search with no root."""
        with self.spec.struct() as spec:
            fields = {"depth": self.depth, "cumulative": self.cumulative, "symmetry": self.symmetry}
            yield ffi.new("ct_set_search *", {**fields, "backend": spec[0]})


def build(host: Host, output: Output, search: Search, packed: bytes) -> None:
    root = _c.unpack("ct_setup", packed)
    with search.struct() as struct:
        struct.root = root.position
        _c.call(lib.ct_set_build, struct, output.struct(host), ffi.new("ct_set_info *"))


def build_from_files(
    host: Host, output: Output, search: Search, files: Sequence[bytes], fields: dict[str, object]
) -> None:
    names = [ffi.new("char[]", file) for file in files]
    paths = ffi.new("char *[]", [*names, ffi.NULL])
    sources = ffi.new("ct_set_sources *", fields)
    sources.paths, sources.warn, sources.context = paths, lib.report_warning, host.handle
    counts, info = ffi.new("ct_set_source_counts *"), ffi.new("ct_set_info *")
    with search.struct() as struct:
        _c.call(lib.ct_set_build_from, sources, struct, output.struct(host), counts, info)


class Builder:
    """Takes roots in batches."""

    def __init__(self, host: Host, output: Output, search: Search) -> None:
        self._output, self._search = output, search
        self._received = 0
        self._builder = _c.opened(
            "ct_set_builder", lib.ct_set_builder_open, search.symmetry, output.struct(host)
        )

    def add(self, packed: bytes) -> None:
        positions = ffi.from_buffer("ct_position[]", packed)
        _c.call(lib.ct_batch_add, self._builder, positions, len(positions))
        self._received += len(positions)

    def finish(self, sent: int) -> None:
        if sent != self._received:  # the session made this builder anew
            raise MachineError("the worker process died while it took the positions")
        with self._search.struct() as struct:
            _c.call(lib.ct_set_builder_expand, self._builder, struct, ffi.new("ct_set_info *"))


def combine(host: Host, output: Output, operation: int, sets: Sequence[Identity]) -> None:
    files = [SetFile.again(identity) for identity in sets]
    handles, options = [file.set for file in files], output.struct(host)
    info = ffi.new("ct_set_info *")
    _c.call(lib.ct_set_combine_many, operation, handles, len(handles), options, info)


def sample(host: Host, output: Output, identity: Identity, count: int, seed: int) -> None:
    file, info = SetFile.again(identity), ffi.new("ct_set_info *")
    _c.call(lib.ct_set_sample, file.set, count, seed, output.struct(host), info)


def keep_matches(
    host: Host, output: Output, identity: Identity, men: bytes | None, fields: dict[str, object]
) -> None:
    file, material, info = SetFile.again(identity), _c.string_or_null(men), ffi.new("ct_set_info *")
    conditions = ffi.new("ct_set_conditions *", {**fields, "material": material})
    _c.call(lib.ct_set_filter, file.set, conditions, output.struct(host), info)


def dump(host: Host, output: Output, identity: Identity, fields: dict[str, object]) -> None:
    file, labels = SetFile.again(identity), ffi.new("ct_set_labels *", fields)
    _c.call(lib.ct_set_dump, file.set, labels, output.struct(host), ffi.NULL)


def check(host: Host, identity: Identity) -> None:
    _c.call(lib.ct_set_check, SetFile.again(identity).set, host.progress)
