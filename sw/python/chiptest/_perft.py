"""Counting move sequences."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict, Unpack

from . import _c, _jobs, _positions
from ._backends import Backend, Spec
from ._c import CData
from ._jobs import Progress
from ._native import ffi, lib
from ._positions import Position
from ._worker import Host

# To these depths, even a board full of queens takes a fraction of a second.
_QUICK_DEPTH_IN_SOFTWARE, _QUICK_DEPTH_ON_CHIP = 3, 2


class PerftCounts(NamedTuple):
    """All but `nodes` describe the last ply's moves. Checks include mates."""

    nodes: int
    captures: int
    en_passant: int
    castles: int
    promotions: int
    checks: int
    mates: int


class PerftOptions(TypedDict, total=False):
    threads: int
    hash_mb: int
    """A table that the threads share; by default none."""
    checkpoint: _c.Path | None
    """A file that keeps finished work, so that the same call goes on from there."""
    progress: Progress


@dataclass(frozen=True)
class _Job:
    setup: bytes
    depth: int
    spec: Spec
    checkpoint: bytes | None
    options: dict[str, int]


def _count_here(host: Host | None, job: _Job) -> tuple[PerftCounts, dict[str, int]]:
    setup, result = _c.unpack("ct_setup", job.setup), ffi.new("ct_perft_result *")
    options = ffi.new("ct_perft_options *", job.options)
    checkpoint = _c.string_or_null(job.checkpoint)
    options.checkpoint = checkpoint
    if host:
        options.progress = host.progress
    with job.spec.struct() as spec:
        options.backend = spec[0]
        _c.call(lib.ct_perft, _positions.position_of(setup), job.depth, options, result)
    counts = PerftCounts(*(getattr(result.counts, name) for name in PerftCounts._fields))
    return counts, dict(zip(_positions.uci_list(setup, result.moves), result.divide, strict=False))


def _count(
    setup: CData,
    depth: int,
    backend: str | Backend,
    flags: dict[str, bool],
    /,
    threads: int = 1,
    hash_mb: int = 0,
    checkpoint: _c.Path | None = None,
    progress: Progress = None,
) -> tuple[PerftCounts, dict[str, int]]:
    job = _Job(
        _c.pack(setup),
        _c.number("depth", depth, 0, lib.CT_MAX_PERFT_DEPTH),
        Spec(backend),
        None if checkpoint is None else _c.path(checkpoint),
        {
            "threads": _c.number("threads", threads, 1, _c.MOST_THREADS),
            "hash_megabytes": _c.number("hash_mb", hash_mb, 0, _c.MOST_MEGABYTES),
            **flags,
        },
    )
    quick_depth = _QUICK_DEPTH_IN_SOFTWARE if job.spec.is_software else _QUICK_DEPTH_ON_CHIP
    plain = threads == 1 and not hash_mb and checkpoint is None and progress is None
    if plain and job.spec.in_process and job.depth <= quick_depth:
        return _count_here(None, job)
    return _jobs.run(progress, _count_here, job)


def perft(
    fen: Position,
    depth: int,
    backend: str | Backend = "sw",
    *,
    bulk: bool = True,
    **options: Unpack[PerftOptions],
) -> int:
    """The number of move sequences of `depth` plies. Without `bulk` the last ply is played too."""
    return _count(_positions.read(fen), depth, backend, {"no_bulk": not bulk}, **options)[0].nodes


def divide(
    fen: Position,
    depth: int,
    backend: str | Backend = "sw",
    *,
    chess960: bool = False,
    **options: Unpack[PerftOptions],
) -> dict[str, int]:
    """perft() for each first move, in the chip's order."""
    return _count(_positions.read(fen, chess960), depth, backend, {"divide": True}, **options)[1]


def perft_counts(
    fen: Position, depth: int, backend: str | Backend = "sw", **options: Unpack[PerftOptions]
) -> PerftCounts:
    """perft() with the last ply's captures, checks and so on."""
    return _count(_positions.read(fen), depth, backend, {"stats": True}, **options)[0]
