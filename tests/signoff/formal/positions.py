"""The chip's board as a formula and as text: which boards the host loads, a diagram, a FEN."""

import itertools

from .formula import FALSE, Formula

BOARD_BITS = 277  # {state, ours, kind2, kind1, kind0}, as in docs/chip.md
EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, WALL = range(8)
RIGHTS, EN_PASSANT, BLACK = 256, 272, 276
FILES = "abcdefgh"


class Loadable:
    """Says of a board's literals that it is a position which `chiptest --fen` takes."""

    def __init__(self, formula: Formula, board: list[int]) -> None:
        self._formula = formula
        self._board = board

    def _is(self, square: int, *kinds: int) -> int:
        digits = tuple(self._board[square:192:64])
        codes = ((kind & 1, kind >> 1 & 1, kind >> 2) for kind in kinds)
        return self._formula.any_of([self._formula.equal(digits, code) for code in codes])

    def _man(self, square: int, black: bool, *kinds: int) -> int:
        is_black = self._formula.differ(self._board[192 + square], self._board[BLACK]) ^ 1
        return self._formula.all_of([self._is(square, *kinds), is_black ^ (not black)])

    def _attacked(self, square: int, by_black: bool) -> int:
        attackers = []
        for files, ranks in itertools.product(range(-2, 3), repeat=2):
            distance = files * files + ranks * ranks
            far = {1: [ROOK, QUEEN], 2: [BISHOP, QUEEN]}.get(distance, [])
            near = {1: [KING], 2: [KING] + [PAWN] * (by_black == (ranks > 0)), 5: [KNIGHT]}
            between: list[int] = []
            for steps in range(1, 8 if far else 2):
                file, rank = square % 8 + steps * files, square // 8 + steps * ranks
                if 0 <= file < 8 and 0 <= rank < 8:
                    kinds = far + near.get(distance, []) * (steps == 1)
                    man = self._man(8 * rank + file, by_black, *kinds)
                    attackers.append(self._formula.all_of([man, *between]))
                    between.append(self._is(8 * rank + file, EMPTY))
        return self._formula.any_of(attackers)

    def _right(self, place: int, needs: list[list[int]]) -> int:
        """It is zero, or it names a file whose needs are met."""
        formula, field = self._formula, tuple(self._board[place : place + 4])
        named = (formula.equal(field, (file & 1, file >> 1 & 1, file >> 2, 1)) for file in range(8))
        met = [formula.all_of([name, *need]) for name, need in zip(named, needs, strict=True)]
        return formula.any_of([formula.equal(field, (FALSE,)), *met])

    def _side(self, black: bool) -> list[int]:
        formula, home = self._formula, 56 * black
        kings = [self._man(square, black, KING) for square in range(64)]
        checks = [formula.all_of([kings[at], self._attacked(at, not black)]) for at in range(64)]
        to_move = self._board[BLACK] ^ (not black)
        rules = [formula.any_of(kings), formula.at_most(kings, 1)]
        rules.append(formula.any_of([to_move, formula.any_of(checks) ^ 1]))
        for long in (False, True):
            needs = [
                [
                    self._man(rook, black, ROOK),
                    formula.any_of(kings[rook + 1 : home + 8] if long else kings[home:rook]),
                ]
                for rook in range(home, home + 8)
            ]
            rules.append(self._right(RIGHTS + 8 * black + 4 * long, needs))
        rank, behind = (24, -8) if black else (32, 8)
        needs = [
            [
                self._man(pawn, not black, PAWN),
                *(self._is(pawn + n * behind, EMPTY) for n in (1, 2)),
            ]
            for pawn in range(rank, rank + 8)
        ]
        return [*rules, formula.any_of([to_move ^ 1, self._right(EN_PASSANT, needs)])]

    def with_at_most(self, men: int) -> int:
        rules = self._side(black=False) + self._side(black=True)
        rules += [self._is(at, WALL, *[PAWN] * (at < 8 or at >= 56)) ^ 1 for at in range(64)]
        occupied = [self._is(square, EMPTY) ^ 1 for square in range(64)]
        return self._formula.all_of([*rules, self._formula.at_most(occupied, men)])


def _ranks(board: int) -> list[str]:
    def letter(square: int) -> str:
        kind = sum((board >> 64 * digit + square & 1) << digit for digit in range(3))
        black = (board >> 192 + square & 1) == board >> BLACK
        return (".pnbrqk#" if black else ".PNBRQK#")[kind]

    return ["".join(letter(8 * rank + file) for file in range(8)) for rank in reversed(range(8))]


def _state(board: int) -> str:
    """As in Shredder-FEN, which names the rooks' files."""
    rights = [board >> RIGHTS + 4 * place & 15 for place in range(4)]
    castling = "".join(
        (FILES.upper() if place < 2 else FILES)[right & 7]
        for place, right in enumerate(rights)
        if right & 8
    )
    passed, black = board >> EN_PASSANT & 15, board >> BLACK
    en_passant = FILES[passed & 7] + "63"[black] if passed & 8 else "-"
    return f"{'wb'[black]} {castling or '-'} {en_passant}"


def diagram(board: int) -> list[str]:
    lines = [f"{8 - row}  {' '.join(rank)}" for row, rank in enumerate(_ranks(board))]
    return [*lines, f"   {' '.join(FILES)}   {_state(board)}"]


def fen(board: int) -> str:
    placement = "/".join(_ranks(board))
    for run in range(8, 0, -1):
        placement = placement.replace("." * run, str(run))
    return f"{placement} {_state(board)} 0 1"


def move_name(move: int) -> str:
    squares = (f"{FILES[square & 7]}{(square >> 3 & 7) + 1}" for square in (move, move >> 6))
    promotion = move >> 12
    suffix = ["", *"nbrq"][promotion] if promotion <= 4 else f" with promotion code {promotion}"
    return "".join(squares) + suffix
