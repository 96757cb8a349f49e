"""Checking a move generator."""

from dataclasses import dataclass

from . import _c, _jobs, _positions
from ._backends import Backend, Spec
from ._c import CData
from ._errors import InputError
from ._jobs import Progress
from ._native import ffi, lib
from ._positions import Position
from ._worker import Host


@dataclass(frozen=True)
class Finding:
    """One fault, shrunk to the fewest men that show it."""

    kind: str
    """Such as "generate", "make", "unmake", "crash" or "hang"."""
    why: str
    fen: str
    depth: int
    path: tuple[str, ...]
    """From `fen` to where the lists of moves differ."""
    omitted: tuple[str, ...]
    illegal: tuple[str, ...]
    waveform: str | None
    """The file that shows a design at `fen`."""


@dataclass(frozen=True)
class Comparison:
    """True if all agreed, so that a test can assert it."""

    positions: int
    failed: int
    skipped: int
    unreached_counts: int
    """Those of a suite that lie beyond `depth` or `max_nodes`."""
    findings: tuple[Finding, ...]
    without: str
    """The rules that were left out, by the option or by a side."""

    def __bool__(self) -> bool:
        return not self.failed


def _moves_of(texts: CData) -> tuple[str, ...]:
    return tuple(_c.to_str(texts.moves[index]) for index in range(texts.count))


def _finding_of(found: CData) -> Finding:
    return Finding(
        kind=_c.to_str(lib.ct_finding_kind_name(found.kind)),
        why=_c.to_str(found.why),
        fen=_c.to_str(found.fen),
        depth=found.depth,
        path=_moves_of(found.path),
        omitted=_moves_of(found.omitted),
        illegal=_moves_of(found.illegal),
        waveform=_c.to_str(found.waveform) or None,
    )


def _compare_here(
    host: Host,
    spec: Spec,
    texts: dict[str, bytes | None],
    settings: dict[str, int],
    packed: bytes | None,
    suite_path: bytes | None,
    numbers: dict[str, int],
) -> Comparison:
    strings = {name: _c.string_or_null(text) for name, text in texts.items()}
    job, result = ffi.new("ct_check_job *", numbers), ffi.new("ct_check_result *")
    job.progress, job.on_warning, job.context = host.progress, lib.report_warning, host.handle
    suite = _c.string_or_null(suite_path)
    job.suite = suite
    options = ffi.new("ct_compare_options *", {**strings, **settings})
    if packed:
        job.setup = setup = _c.unpack("ct_setup", packed)
        options.chess960 = setup.chess960
    with spec.struct() as backend, Spec("sw").struct() as against:
        options.backend, options.against = backend[0], against[0]
        _c.call(lib.ct_check_generator, job, options, result)
    findings = tuple(_finding_of(result.findings[index]) for index in range(result.finding_count))
    counts = result.positions, result.failed, result.skipped, result.unreached_counts
    return Comparison(*counts, findings, _c.to_str(result.without))


def compare(
    backend: str | Backend = "sw",
    *,
    engine: str | None = None,
    script: str | None = None,
    fen: Position | None = None,
    suite: _c.Path | None = None,
    random: int | None = None,
    seed: int = 1,
    depth: int | None = None,
    max_nodes: int | None = None,
    without: str | None = None,
    ordered: bool = False,
    perft_command: str | None = None,
    timeout: int | None = None,
    progress: Progress = None,
) -> Comparison:
    """Holds a backend, a UCI `engine` or a perftree `script` to the software generator.

    The last two are shell commands. The positions are `fen`, a `suite`, so many `random` ones, or
    else the built-in gauntlet. The options are those of `chiptest compare`.
    """
    if sum(each is not None for each in (fen, suite, random)) > 1:
        raise InputError("give only one of fen, suite and random")
    if engine is not None and script is not None:
        raise InputError("give either an engine or a script")
    texts = {
        "engine": _c.optional_text("engine", engine),
        "script": _c.optional_text("script", script),
        "without": _c.optional_text("without", without),
        "perft_command": _c.optional_text("perft_command", perft_command),
    }
    numbers = {
        "random": _c.limit("random", random, 2**63 - 1),
        "seed": _c.number("seed", seed, 0, 2**63 - 1),
        "depth": _c.limit("depth", depth, lib.CT_MAX_PERFT_DEPTH),
        "max_nodes": _c.limit("max_nodes", max_nodes, 2**63 - 1),
    }
    packed = None if fen is None else _c.pack(_positions.read(fen))
    path = None if suite is None else _c.path(suite)
    settings = {"timeout": _c.limit("timeout", timeout, _c.MOST_UNSIGNED), "ordered": bool(ordered)}
    return _jobs.run(progress, _compare_here, Spec(backend), texts, settings, packed, path, numbers)
