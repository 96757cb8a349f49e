"""Naming a backend, and asking it about one position."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple, TypeVar

from . import _c, _jobs, _positions
from ._c import CData
from ._native import ffi, lib
from ._positions import START_FEN, Move, Position
from ._worker import Host

R = TypeVar("R")

# These wait for no device and no other program, so one question never takes them long.
_IN_PROCESS = ("sw", "model", "rtl", "lockstep")


@dataclass(frozen=True)
class Backend:
    """A backend with options. Its name alone will do wherever one is asked for."""

    name: str = "sw"
    _: KW_ONLY
    compact: bool = False
    """The compact core, for "model", "rtl" and "lockstep"."""
    baud: int | None = None
    """For "serial:DEVICE"."""


class Spec:
    """A checked backend that can be sent to a worker."""

    def __init__(self, backend: str | Backend) -> None:
        if not isinstance(backend, Backend):
            backend = Backend(backend)
        self._name = _c.text("backend", backend.name)
        self._baud = _c.limit("baud", backend.baud, _c.MOST_UNSIGNED)
        self._compact = bool(backend.compact)
        self.is_software = backend.name == "sw"
        self.in_process = backend.name in _IN_PROCESS

    @contextlib.contextmanager
    def struct(self) -> Iterator[CData]:
        """A ct_backend_spec, whose name lives to the end of the block."""
        name = ffi.new("char[]", self._name)
        fields = {"name": name, "baud": self._baud, "compact": self._compact}
        yield ffi.new("ct_backend_spec *", fields)


def _ask_here(
    host: Host | None, spec: Spec, packed: bytes, question: Callable[..., R], *arguments: object
) -> R:
    setup = _c.unpack("ct_setup", packed)
    with spec.struct() as struct, _c.opened("ct_backend", lib.ct_backend_open, struct) as backend:
        _c.call(lib.ct_backend_load, backend, _positions.position_of(setup))
        return question(backend, setup, *arguments)


def _ask(backend: str | Backend, setup: CData, question: Callable[..., R], *arguments: object) -> R:
    spec = Spec(backend)
    if spec.in_process:
        return _ask_here(None, spec, _c.pack(setup), question, *arguments)
    return _jobs.run(None, _ask_here, spec, _c.pack(setup), question, *arguments)


def _list(backend: CData, setup: CData, after: int) -> list[str]:
    listed = ffi.new("ct_move_list *")
    _c.call(lib.ct_backend_list, backend, after, listed)
    return _positions.uci_list(setup, listed)


def moves(
    fen: Position = START_FEN,
    backend: str | Backend = "sw",
    *,
    after: str | Move | None = None,
    chess960: bool = False,
) -> list[str]:
    """The legal moves in UCI, in the chip's order: all, or those that follow the move `after`.

    Castling is written as king takes rook with `chess960`, for a Chess960 board, and for rights
    that only Chess960 has.
    """
    setup = _positions.read(fen, chess960)
    word = lib.CT_NO_MOVE if after is None else _positions.read_move(setup, after)
    return _ask(backend, setup, _list, word)


class Status(NamedTuple):
    check: bool
    mate: bool
    stalemate: bool
    en_passant: bool
    """A legal en passant capture exists."""


def _status(backend: CData, setup: CData) -> Status:
    found = ffi.new("ct_board_status *")
    _c.call(lib.ct_backend_status, backend, found)
    return Status(found.check, found.mate, found.stalemate, found.en_passant)


def status(fen: Position, backend: str | Backend = "sw") -> Status:
    """Whether the side to move is in check, mated or stalemated."""
    return _ask(backend, _positions.read(fen), _status)


def _evaluate(backend: CData, setup: CData) -> int:
    score = ffi.new("int *")
    _c.call(lib.ct_backend_set_weights, backend, lib.ct_default_weights())
    _c.call(lib.ct_backend_evaluate, backend, score)
    return int(score[0])


def evaluate(fen: Position, backend: str | Backend = "sw") -> int:
    """The static score in centipawns, for the side to move."""
    return _ask(backend, _positions.read(fen), _evaluate)
