"""Writes a counterexample's trace, and says it in terms of chess."""

import contextlib
from collections.abc import Callable

from .declarations import ProofError, Shown
from .formula import Model
from .positions import BOARD_BITS, Loadable, diagram, fen, move_name
from .programs import Runner
from .unrolling import Unrolling

# A position that loads is looked for first, and then smaller ones, for so long.
MOST_MEN = (32, 8, 6, 5, 4, 3)
PATIENCE_SECONDS = 15


def _literals(run: Unrolling, name: str) -> list[int]:
    return [run.at(run.cycles - 1, bit) for bit in reversed(run.circuit.bits_of([name]))]


def _value(model: Model, literals: list[int]) -> int:
    return sum(model.holds(literal) << place for place, literal in enumerate(literals))


def _loadable(
    run: Unrolling, board: list[int], solve_with: Callable[[int], Model | None], runner: Runner
) -> Model | None:
    best, loadable = None, Loadable(run, board)
    runner.allow(PATIENCE_SECONDS)
    with contextlib.suppress(ProofError):  # out of time
        for men in MOST_MEN:
            wanted = loadable.with_at_most(men)
            if not best or not best.holds(wanted):
                if not (model := solve_with(wanted)):
                    break
                best = model
    return best


def explain(
    run: Unrolling,
    model: Model,
    shown: Shown,
    solve_with: Callable[[int], Model | None],
    runner: Runner,
) -> tuple[Model, list[str]]:
    """`solve_with` looks for another counterexample, in which one more literal holds."""
    lines = []
    board = _literals(run, shown.board) if shown.board else []
    if len(board) not in (0, BOARD_BITS):
        raise ProofError(f"'{shown.board}' is no board: it must have {BOARD_BITS} bits")
    if any(map(model.mentions, board)):
        better = _loadable(run, board, solve_with, runner)
        model = better or model
        lines += diagram(_value(model, board))
        move = _literals(run, shown.move) if shown.move else []
        if any(map(model.mentions, move)):
            lines.append(f"move    {move_name(_value(model, move))}")
        core = f" --core {shown.core}" * (shown.core != Shown.core)
        command = f"build/chiptest perft --backend lockstep{core} --depth 2 --fen"
        lines.append(
            f"replay  {command} '{fen(_value(model, board))}'"
            if better
            else "replay  none: no such case was found on a position that the host loads"
        )
    path = runner.directory / "counterexample.vcd"
    run.write_vcd(model, path)
    return model, [*lines, f"trace   gtkwave {path}"]
