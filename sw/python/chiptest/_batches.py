"""Many positions at once, as FENs or as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Any

from . import _c, _positions
from ._c import CData
from ._native import ffi, lib
from ._positions import Position

if TYPE_CHECKING:
    from numpy import uint8, uint64
    from numpy.typing import NDArray


def _numpy() -> ModuleType:
    try:
        import numpy
    except ImportError as cause:
        raise ImportError("planes and bitboards need NumPy: pip install numpy") from cause
    return numpy


class Batch:
    """Positions held in memory, without their move counters."""

    def __init__(self, positions: Iterable[Position] = ()) -> None:
        self._positions = _positions.read_many(_positions.many(positions))
        self._paths = ffi.new("uint64_t[]", [1] * len(self))

    @classmethod
    def _of_arrays(cls, positions: CData, paths: CData) -> Batch:
        batch = cls()
        batch._positions, batch._paths = positions, paths
        return batch

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, tuple(bytes(ffi.buffer(each)) for each in (self._positions, self._paths))

    def __len__(self) -> int:
        return len(self._positions)

    def fens(self) -> list[str]:
        text = ffi.new("char[]", lib.CT_FEN_SIZE * len(self))
        return _c.lines(text, lib.ct_batch_fens(self._positions, len(self), text))

    def paths(self) -> list[int]:
        """How many move sequences reach each position, by its set."""
        return list(ffi.unpack(self._paths, len(self)))

    def bitboards(self, *, relative: bool = False) -> NDArray[uint64]:
        """planes() as words, of shape (positions, 15). Bit 0 is a1, bit 1 b1, and bit 63 h8."""
        words: NDArray[uint64] = _numpy().empty((len(self), lib.CT_PLANES), "uint64")
        place = ffi.from_buffer("uint64_t[]", words)
        lib.ct_batch_bitboards(self._positions, len(self), bool(relative), place)
        return words

    def planes(self, *, relative: bool = False) -> NDArray[uint8]:
        """Zeros and ones, by position, plane, rank and file: (positions, 15, 8, 8).

        Planes 0 to 5 are white's PNBRQK, and 6 to 11 black's. 12 is full if black is to move, 13
        has the rooks that may castle, and 14 the target of a legal en passant capture. With
        `relative`, the side to move takes planes 0 to 5 and plays up the board.
        """
        ranks = self.bitboards(relative=relative).astype("<u8", copy=False).view("uint8")
        squares: NDArray[uint8] = _numpy().unpackbits(ranks, bitorder="little")
        return squares.reshape(len(self), lib.CT_PLANES, 8, 8)


def _unpickle(positions: bytes, paths: bytes) -> Batch:
    return Batch._of_arrays(
        ffi.from_buffer("ct_position[]", positions), ffi.from_buffer("uint64_t[]", paths)
    )
