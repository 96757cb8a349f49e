"""GTKWave layouts, and the filters that put names to numbers."""

import io
import textwrap

from vcd.gtkw import GTKWSave

from . import signals
from .scenario import Scenario
from .trace import CYCLE_NS, Trace, full_name

# For each heading, its signals: the name, the label, and a filter or a number format.
GROUPS = {
    "Pins": [
        ("clk_i", "clock", "bin"),
        ("cmd_valid_i", "cmd_valid", "bin"),
        ("cmd_ready_o", "cmd_ready", "bin"),
        ("cmd_op_i", "command", "commands"),
        ("cmd_data_i", "operand", "hex"),
        ("rsp_valid_o", "rsp_valid", "bin"),
        ("rsp_last_o", "rsp_last", "bin"),
        ("rsp_code_o", "outcome", "outcomes"),
        ("rsp_data_o", "result", "hex"),
        ("nodes_o", "nodes", "dec"),
    ],
    "Rules": [
        ("u_rules.phase_o", "phase", "phases"),
        ("u_rules.count_o", "count", "dec"),
        ("u_rules.danger", "attacked", "hex"),
        ("u_order.targets_i", "targets", "hex"),
        ("u_stack.ply_o", "ply", "dec"),
    ],
    "Victim": [
        ("u_order.step_i", "step", "bin"),
        ("u_order.victim_mask", "victim_mask", "hex"),
        ("u_order.mvv_found", "MVV_found", "bin"),
        ("u_order.mvv_kind", "MVV_man", "victims"),
        ("u_order.mvv_square", "MVV_square", "squares"),
        ("u_order.victim_square_q", "probed_square", "squares"),
        ("u_order.served_kind_q", "served_man", "victims"),
        ("u_order.served_square_q", "served_square", "squares"),
    ],
    "Aggressor": [
        ("u_order.sources_q", "sources", "hex"),
        ("u_order.aggressor_mask", "aggressor_mask", "hex"),
        ("u_order.found_o", "LVA_found", "bin"),
        ("u_order.lva_kind", "LVA_man", "men"),
        ("u_order.lva_square", "LVA_square", "squares"),
        ("u_order.move_o", "move", "moves"),
    ],
    "Perft": [
        ("u_perft.state_q", "perft", "counting"),
        ("u_board.peek_i", "peek", "bin"),
    ],
    "Walk": [
        ("u_walk.state_q", "walk", "walking"),
        ("u_walk.steps_o", "steps", "hex"),
    ],
    "Search": [
        ("u_search.u_tree.state_q", "search", "searching"),
        ("u_search.u_tree.stage_q", "stage", "stages"),
        ("u_search.u_tree.depth_q", "depth", "dec"),
        ("u_search.u_tree.alpha_q", "alpha", "signed"),
        ("u_search.u_tree.beta_q", "beta", "signed"),
        ("u_lean.score_o", "lean_score", "signed"),
    ],
}


def possible_moves() -> dict[int, str]:
    """Every word that some man could play."""
    words = []
    for word in range(1 << 12):
        source, target = word & 63, word >> 6
        files, ranks = abs(source % 8 - target % 8), abs(source // 8 - target // 8)
        if source != target and (files * ranks in (0, 2) or files == ranks):
            words.append(word)
        if files < 2 and (source // 8, target // 8) in ((6, 7), (1, 0)):
            words += [word | promotion << 12 for promotion in range(1, 5)]
    return {word: signals.move_name(word) for word in words}


def filter_files() -> dict[str, str]:
    """A filter's key must have as many digits as GTKWave would show."""
    tables = {
        "outcomes": (1, signals.CODES),
        "phases": (1, signals.PHASES),
        "counting": (1, signals.COUNTING),
        "walking": (1, signals.WALKING),
        "searching": (1, signals.SEARCHING),
        "stages": (1, signals.STAGES),
        "men": (1, signals.MEN | {0: "none"}),
        "victims": (1, signals.VICTIMS),
        "squares": (2, signals.SQUARES),
        "moves": (4, possible_moves()),
    }
    return {
        f"names/{name}.txt": "".join(f"{key:0{digits}X} {table[key]}\n" for key in sorted(table))
        for name, (digits, table) in tables.items()
    }


def add_signals(layout: GTKWSave, trace: Trace) -> None:
    for heading, members in GROUPS.items():
        layout.blank(heading)
        for name, label, form in members:
            width = trace.widths[full_name(name)]
            is_number = form in ("bin", "dec", "signed", "hex")
            layout.trace(
                full_name(name) + (f"[{width - 1}:0]" if width > 1 else ""),
                alias=label,
                datafmt=form if is_number else "hex",
                translate_filter_file=None if is_number else f"names/{form}.txt",
            )


def write_layout(trace: Trace, scenario: Scenario | None) -> str:
    """Without a scenario, the layout for any FST waveform."""
    file = io.StringIO()
    layout = GTKWSave(file)
    layout.comment("Made by `make waveforms`. Start GTKWave in this folder, where the names are.")
    start = 0
    if scenario:
        layout.comment(scenario.title, scenario.command_line)
        layout.dumpfile(f"../build/waveforms/{scenario.name}.fst", abspath=False)
        start = scenario.cycles[0].number * CYCLE_NS
    notes = scenario.notes if scenario else []
    layout.timestart(start)
    layout.size(1500, 1000)
    markers = {note.letter.lower(): note.cycle.number * CYCLE_NS for note in notes}
    layout.zoom_markers(-4.0, -1, **markers)
    layout.signals_width(400)
    layout.sst_expanded(False)
    add_signals(layout, trace)
    for note in notes:
        for line in textwrap.wrap(f"{note.letter}: {note.text}", 44):
            layout.blank(line)
    return file.getvalue()
