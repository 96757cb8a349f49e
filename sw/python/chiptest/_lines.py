"""A line of moves that reaches a position."""

from typing import Literal, NamedTuple, TypeAlias

from . import _c, _jobs, _positions
from ._native import ffi, lib
from ._positions import START_FEN, Position
from ._set_file import Identity, SetFile
from ._worker import Host

Result: TypeAlias = Literal["shortest", "found", "impossible", "unknown"]

_RESULTS: dict[int, Result] = {
    lib.CT_LINE_SHORTEST: "shortest",
    lib.CT_LINE_FOUND: "found",
    lib.CT_LINE_IMPOSSIBLE: "impossible",
    lib.CT_LINE_UNKNOWN: "unknown",
}


class MoveLine(NamedTuple):
    result: Result
    """With "found" a shorter line may exist, and with "unknown" the search reached its limit."""
    moves: tuple[str, ...] | None
    """In UCI, or None if no line was found."""


def _find_here(host: Host, target: bytes, root: bytes, through: Identity | None) -> MoveLine:
    setup, goal = _c.unpack("ct_setup", root), _c.unpack("ct_setup", target)
    file, line = through and SetFile.again(through), ffi.new("ct_line_to_position *")
    ends = _positions.position_of(setup), _positions.position_of(goal)
    _c.call(lib.ct_find_line, *ends, file.set if file else ffi.NULL, line)
    if line.result in (lib.CT_LINE_IMPOSSIBLE, lib.CT_LINE_UNKNOWN):
        return MoveLine(_RESULTS[line.result], None)
    setup.chess960 |= goal.chess960
    moves = []
    for move in line.moves[0 : line.plies]:
        moves.append(_positions.uci(setup, move))
        _c.call(lib.ct_setup_play, setup, moves[-1].encode())
    return MoveLine(_RESULTS[line.result], tuple(moves))


def find_line(fen: Position, root: Position, through: Identity | None) -> MoveLine:
    target, start = (_c.pack(_positions.read(each)) for each in (fen, root))
    return _jobs.run(None, _find_here, target, start, through)


def line_to(fen: Position, root: Position = START_FEN) -> MoveLine:
    """Searches for moves that lead from `root` to `fen`."""
    return find_line(fen, root, None)
