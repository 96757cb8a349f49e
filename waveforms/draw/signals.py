"""What the chip's signals say, in words."""

import re
from collections.abc import Callable
from pathlib import Path

from .trace import Cycle

DEFINITIONS = Path(__file__).parents[2] / "rtl/chiptest_defs.vh"


def constants(prefix: str) -> dict[int, str]:
    pattern = rf"^localparam \[\d+:0\] {prefix}_(\w+) = \d+'d(\d+);"
    return {int(code): name for name, code in re.findall(pattern, DEFINITIONS.read_text(), re.M)}


OPERATIONS, CODES, PHASES, CONTROLS = map(constants, ("OP", "RSP", "PHASE", "CONTROL"))
COUNTING, WALKING, SEARCHING, STAGES = map(constants, ("COUNTING", "WALKING", "SEARCHING", "STAGE"))
MEN = {code: name.lower() for code, name in constants("KIND").items()} | {0: "empty"}
# In the victim's register, the code of a wall means that no victim has been served.
VICTIMS = MEN | {7: "start"}
SQUARES = {square: "abcdefgh"[square % 8] + str(square // 8 + 1) for square in range(64)}
TAKES_MOVE, GIVES_MOVES = (
    re.findall(rf"OP_(\w+) =.*\n(?://.*\n)*?// +{field} +\w+ move", DEFINITIONS.read_text())
    for field in ("operand", "response")
)


def move_name(word: int) -> str:
    return SQUARES[word & 63] + SQUARES[word >> 6 & 63] + " nbrq"[word >> 12 & 15].strip()


def signed(word: int) -> int:
    return (word & 0x7FFF) - (word & 0x8000)


def command(cycle: Cycle) -> str:
    if not (cycle["cmd_valid_i"] and cycle["cmd_ready_o"]):
        return ""
    name, move = OPERATIONS[cycle["cmd_op_i"]], cycle["cmd_data_i"] & 0xFFFF
    return f"{name} {move_name(move)}" if name in TAKES_MOVE and move else name


def operation(cycle: Cycle) -> str:
    return OPERATIONS[cycle["u_control.op_q"]]


def response(cycle: Cycle) -> str:
    data = cycle["rsp_data_o"]
    if not cycle["rsp_valid_o"]:
        return ""
    if cycle["rsp_code_o"]:
        return CODES[cycle["rsp_code_o"]]
    if operation(cycle) in GIVES_MOVES:
        return move_name(data)
    if operation(cycle) == "MAKE":
        return f"undo {move_name(data)}"
    if operation(cycle) == "WALK":
        return "word"
    if operation(cycle) == "SEARCH":
        return f"{data} nodes" if cycle["rsp_last_o"] else f"{signed(data)} {move_name(data >> 16)}"
    return str(data) if operation(cycle) in ("COUNT", "PERFT") or data else "OK"


def stage(prefix: str, suffix: str, valid: str, men: dict[int, str]) -> Callable[[Cycle], str]:
    """A man and a square in the order's pipeline, shown while they are valid and it steps."""

    def describe(cycle: Cycle) -> str:
        if not (cycle[f"u_order.{valid}"] and cycle["u_order.step_i"]):
            return ""
        kind, square = (cycle[f"u_order.{prefix}_{part}{suffix}"] for part in ("kind", "square"))
        return f"{men[kind]} {SQUARES[square]}"

    return describe


def move(cycle: Cycle) -> str:
    found = cycle["u_order.found_o"] and cycle["u_order.step_i"]
    return move_name(cycle["u_order.move_o"]) if found else ""


def change(cycle: Cycle) -> str:
    if not cycle["u_board.apply_i"] and not cycle["u_board.peek_i"]:
        return ""
    verb = "peek" if cycle["u_board.peek_i"] else "back" if cycle["u_board.unmake_i"] else "make"
    return f"{verb} {move_name(cycle['u_board.change_i'])}"


def state(signal: str, names: dict[int, str]) -> Callable[[Cycle], str]:
    return lambda cycle: names[cycle[signal]].lower() if cycle[signal] else ""


def score(signal: str, *states: str) -> Callable[[Cycle], str]:
    """One of the search's numbers: in these states, or else in all."""

    def describe(cycle: Cycle) -> str:
        now = SEARCHING[cycle["u_search.u_tree.state_q"]]
        return str(signed(cycle[signal])) if now != "OFF" and now in (states or (now,)) else ""

    return describe


def steps(cycle: Cycle) -> str:
    """The walk's word so far, with * for a step that allows en passant and . for a last move."""
    words = [cycle["u_walk.steps_o"] >> 16 * slot for slot in range(cycle["u_walk.filled_q"])]
    return " ".join(
        (f"{move_name(word & 0xFFF)}*" if word >> 12 & 7 == 5 else move_name(word & 0x7FFF))
        + "." * (word >> 15 & 1)
        for word in words
    )


# Each row's label, and its value in a cycle: text, empty while it means nothing, or a level.
ROWS: dict[str, tuple[str, Callable[[Cycle], str | bool]]] = {
    "command": ("command", command),
    "operation": ("in hand", operation),
    "control": ("control", lambda cycle: CONTROLS[cycle["u_control.state_q"]]),
    "phase": ("phase", lambda cycle: PHASES[cycle["u_rules.phase_o"]]),
    "count": (
        "count",
        lambda cycle: str(cycle["u_rules.count_o"]) if cycle["u_rules.counted_o"] else "",
    ),
    "find_mvv": ("find-MVV", stage("mvv", "", "mvv_found", VICTIMS)),
    "victim": ("probed", stage("victim", "_q", "victim_valid_q", VICTIMS)),
    "served": ("served", stage("served", "_q", "sources_q", VICTIMS)),
    "find_lva": ("find-LVA", stage("lva", "", "found_o", MEN)),
    "move": ("move", move),
    "change": ("board", change),
    "ply": ("ply", lambda cycle: str(cycle["u_stack.ply_o"])),
    "perft": ("perft", state("u_perft.state_q", COUNTING)),
    "nodes": ("leaves", lambda cycle: str(cycle["nodes_o"])),
    "walk": ("walk", state("u_walk.state_q", WALKING)),
    "steps": ("steps", steps),
    "search": ("search", state("u_search.u_tree.state_q", SEARCHING)),
    "alpha": ("alpha", score("u_search.u_tree.alpha_q")),
    "beta": ("beta", score("u_search.u_tree.beta_q")),
    "lean": ("lean score", score("u_lean.score_o", "REACH")),
    "response": ("response", response),
    "last": ("last", lambda cycle: bool(cycle["rsp_valid_o"] and cycle["rsp_last_o"])),
}


def pinned(cycle: Cycle) -> int:
    return (cycle["u_rules.held_file"] | cycle["u_rules.held_rank"]) & cycle["u_order.ours_i"]


PLANES: dict[str, Callable[[Cycle], int]] = {
    "targets": lambda cycle: cycle["u_order.targets_i"] | cycle["u_order.en_passant_i"],
    "sources": lambda cycle: cycle["u_order.sources_q"],
    "danger": lambda cycle: cycle["u_rules.danger"],
    "pinned": pinned,
    "victim_mask": lambda cycle: cycle["u_order.victim_mask"] & ~cycle["u_board.kings_o"],
    "aggressor_mask": lambda cycle: cycle["u_order.aggressor_mask"] & cycle["u_order.ours_i"],
}


def man_on(cycle: Cycle, square: int) -> tuple[int, bool]:
    """Its kind, and whether it is white, in the rules' view: so a peek shows."""
    kind = sum((cycle[f"u_board.view_kind{bit}_o"] >> square & 1) << bit for bit in range(3))
    return kind, (cycle["u_board.view_ours_o"] >> square & 1) != cycle["u_rules.black"]
