"""Positions and moves as text, and what needs no backend: keys, codes and symmetry."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import Literal, Protocol, TypeAlias

from . import _c
from ._c import CData
from ._errors import InputError, warn_caller
from ._native import ffi, lib


class Board(Protocol):
    """A python-chess board."""

    def fen(self, *, en_passant: Literal["fen"]) -> str: ...


class Move(Protocol):
    """A python-chess move."""

    def uci(self) -> str: ...


Position: TypeAlias = str | Board
Moves: TypeAlias = str | Iterable[str | Move]
Scheme: TypeAlias = Literal["huffman", "list", "compact"]

START_FEN: str = _c.to_str(lib.CT_START_FEN)
_SCHEMES = {
    "huffman": lib.CT_SCHEME_HUFFMAN,
    "list": lib.CT_SCHEME_LIST,
    "compact": lib.CT_SCHEME_COMPACT,
}


def is_position(value: object) -> bool:
    return isinstance(value, str) or hasattr(value, "fen")


def read(position: Position, chess960: bool = False) -> CData:
    """Gives a ct_setup. Its `position` lives only as long as it does."""
    if not isinstance(position, str):
        if not is_position(position):
            raise TypeError(f"a position is a FEN or a chess.Board, not {type(position).__name__}")
        if (variant := getattr(position, "uci_variant", "chess")) != "chess":
            raise InputError(f"only chess and Chess960 are played, not {variant}")
        chess960 = chess960 or getattr(position, "chess960", False)
        position = position.fen(en_passant="fen")
    setup = ffi.new("ct_setup *")
    _c.call(lib.ct_fen_read, _c.text("the FEN", position).removeprefix(BOM_UTF8), setup)
    if chess960:
        setup.chess960 = True
    if setup.warning[0] != b"\0":
        warn_caller(_c.to_str(setup.warning))
    return setup


def read_many(positions: Iterable[Position], first_index: int = 0) -> CData:
    """Gives an array of ct_position."""
    listed = list(positions)
    array = ffi.new("ct_position[]", len(listed))
    for index, position in enumerate(listed):
        try:
            setup = read(position)
        except InputError as cause:
            raise InputError(f"the position at index {first_index + index}: {cause}") from None
        array[index] = setup.position
    return array


def many(positions: Iterable[Position]) -> Iterable[Position]:
    if is_position(positions):
        raise TypeError("this takes many positions: put a single one in a list")
    return positions


def position_of(setup: CData) -> CData:
    return ffi.addressof(setup, "position")


def fen_of(setup: CData) -> str:
    text = ffi.new("char[]", lib.CT_FEN_SIZE)
    return _c.to_str(lib.ct_setup_fen(setup, text))


def uci(setup: CData, move: int) -> str:
    text = ffi.new("char[]", lib.CT_MOVE_TEXT_SIZE)
    return _c.to_str(lib.ct_move_uci(position_of(setup), move, setup.chess960, text))


def uci_list(setup: CData, moves: CData) -> list[str]:
    """The moves of a ct_move_list."""
    text = ffi.new("char[]", lib.CT_MOVE_TEXT_SIZE * moves.count)
    return _c.lines(text, lib.ct_batch_uci(setup, moves.moves, moves.count, text))


def _move_text(move: str | Move) -> str:
    if isinstance(move, str):
        return move
    if not hasattr(move, "uci"):
        raise TypeError(f"a move is a str or a chess.Move, not {type(move).__name__}")
    return move.uci()


def read_move(setup: CData, move: str | Move) -> int:
    word = ffi.new("ct_move *")
    _c.call(lib.ct_move_read, position_of(setup), _c.text("the move", _move_text(move)), word)
    return int(word[0])


def line_text(moves: Moves) -> bytes:
    return _c.text(
        "the line", moves if isinstance(moves, str) else " ".join(map(_move_text, moves))
    )


def play(fen: Position, moves: Moves) -> str:
    """The FEN after `moves`, in UCI or SAN: "1. e4 e5", or a list. A board is left as it was."""
    setup = read(fen)
    _c.call(lib.ct_setup_play, setup, line_text(moves))
    return fen_of(setup)


def san(fen: Position, move: str | Move) -> str:
    """A legal move in standard algebraic notation."""
    setup, text = read(fen), ffi.new("char[]", lib.CT_MOVE_TEXT_SIZE)
    return _c.to_str(lib.ct_move_san(position_of(setup), read_move(setup, move), text))


def key(fen: Position, scheme: Literal["edwards", "polyglot"] = "edwards") -> int:
    """The position's 64-bit hash key."""
    setup = read(fen)
    if _c.choice("scheme", scheme, {"edwards": False, "polyglot": True}):
        return int(lib.ct_polyglot_key(setup))
    return int(lib.ct_edwards_key(position_of(setup)))


def encode(fen: Position, scheme: Scheme) -> bytes:
    """The position's code, filled up to whole bytes. It leaves out the move counters."""
    setup, code = read(fen), ffi.new("ct_code *")
    _c.call(lib.ct_encode, position_of(setup), _c.choice("scheme", scheme, _SCHEMES), code)
    return bytes(ffi.buffer(code.bytes, lib.ct_code_size(code)))


def decode(code: bytes, scheme: Scheme) -> str:
    """The FEN of a code that encode() gave."""
    data, position = memoryview(code).tobytes(), ffi.new("ct_position *")
    _c.call(lib.ct_decode, data, len(data), _c.choice("scheme", scheme, _SCHEMES), position)
    return _bare_fen(position)


def canonical(fen: Position) -> str:
    """The FEN that stands for the position's class under the board's symmetries."""
    setup = read(fen)
    lib.ct_canonical(position_of(setup))
    return _bare_fen(position_of(setup))


def _bare_fen(position: CData) -> str:
    text = ffi.new("char[]", lib.CT_FEN_SIZE)
    return _c.to_str(lib.ct_fen_write(position, text))
