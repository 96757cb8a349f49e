"""The C model at its pins, cycle for cycle as the RTL: a reference for testbenches.

The codes and fields of rtl/chiptest_defs.vh are attributes: OP_LIST, RSP_OK, MOVE_TARGET, ...
"""

import threading
from typing import NamedTuple

from . import _c, _positions
from ._closing import Closing
from ._errors import InputError
from ._native import ffi, lib
from ._positions import Move, Position

__all__ = ["Model", "Outputs", "load_commands", "move_uci", "move_word"]

_PREFIX = "CHIP_"


def __getattr__(name: str) -> int:
    if not hasattr(lib, _PREFIX + name):
        raise AttributeError(f"the chip has no code or field {name!r}")
    return int(getattr(lib, _PREFIX + name))


def __dir__() -> list[str]:
    return __all__ + [name.removeprefix(_PREFIX) for name in dir(lib) if name.startswith(_PREFIX)]


class Outputs(NamedTuple):
    """The output ports, without their `_o`."""

    cmd_ready: bool
    rsp_valid: bool
    rsp_last: bool
    rsp_code: int
    rsp_data: int
    nodes: int


class Model(Closing):
    """The arguments are the RTL's parameters. The state means nothing until a cycle with `rst`."""

    def __init__(
        self,
        *,
        count: bool = True,
        perft: bool = True,
        chess960: bool = True,
        eval: bool = True,
        search: bool = True,
        cores: int = 1,
        compact: bool = False,
    ) -> None:
        config = ffi.new("ct_chip_config *")
        config.no_count, config.no_perft, config.no_chess960 = not count, not perft, not chess960
        config.no_eval, config.no_search, config.compact = not eval, not search, bool(compact)
        config.cores = _c.number("cores", cores, 1, _c.MOST_UNSIGNED)
        self._chip = _c.opened("ct_chip", lib.ct_chip_open_model, config)
        self._lock = threading.Lock()

    def clock(
        self,
        *,
        rst: int = False,
        cmd_valid: int = False,
        cmd_op: int = 0,
        cmd_data: int = 0,
        rsp_ready: int = True,
        stop: int = False,
    ) -> Outputs:
        """One rising edge with these inputs. Gives the outputs after it."""
        inputs, out = ffi.new("ct_chip_inputs *"), ffi.new("ct_chip_outputs *")
        inputs.rst = _c.number("rst", rst, 0, 1)
        inputs.cmd_valid = _c.number("cmd_valid", cmd_valid, 0, 1)
        inputs.cmd_op = _c.number("cmd_op", cmd_op, 0, 31)
        inputs.cmd_data = _c.number("cmd_data", cmd_data, 0, 2**64 - 1)
        inputs.rsp_ready = _c.number("rsp_ready", rsp_ready, 0, 1)
        inputs.stop = _c.number("stop", stop, 0, 1)
        with self._lock:
            if (chip := self._chip) is None:
                raise InputError("the model is closed")
            _c.call(lib.ct_chip_clock, chip, inputs, out)
        return Outputs(
            out.cmd_ready, out.rsp_valid, out.rsp_last, out.rsp_code, out.rsp_data, out.nodes
        )

    def close(self) -> None:
        self._chip = None


def load_commands(fen: Position) -> list[tuple[int, int]]:
    """The `cmd_op` and `cmd_data` of the five commands that load a position."""
    setup, words = _positions.read(fen), ffi.new("uint64_t[]", lib.CHIP_READ_WORDS)
    lib.ct_position_to_words(_positions.position_of(setup), words)
    return list(enumerate(words, lib.CHIP_OP_LOAD_KIND0))


def move_word(fen: Position, move: str | Move) -> int:
    """A legal move, in UCI or SAN, as the chip takes it."""
    return _positions.read_move(_positions.read(fen), move)


def move_uci(fen: Position, word: int) -> str:
    """A move word in UCI. InputError if it is no legal move of the position."""
    setup, legal = _positions.read(fen), ffi.new("ct_move_list *")
    lib.ct_legal_moves(_positions.position_of(setup), legal)
    if _c.number("a move word", word, 0, 0xFFFF) not in ffi.unpack(legal.moves, legal.count):
        raise InputError(f"{word:#06x} is no legal move in {_positions.fen_of(setup)}")
    return _positions.uci(setup, word)
