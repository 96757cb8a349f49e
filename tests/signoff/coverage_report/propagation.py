"""Follows constants through the gates, choices and flip-flops of a Yosys netlist, bit by bit."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

Cell = dict[str, Any]
Net = int | str  # its number, or "0", "1" or "x"

# A net starts as "x", which may yet be anything, and falls to "0" or "1" and then to VARIES.
VARIES = "?"
GATES = {"$and": "0", "$or": "1", "$xor": ""}  # each with the input that decides alone
FOLLOWED = {*GATES, "$not", "$mux", "$pmux", "$dff"}


def meet(values: Iterable[str]) -> str:
    known = set(values) - {"x"}
    return VARIES if len(known) > 1 else next(iter(known), "x")


def gate(kind: str, a: str, b: str) -> str:
    if GATES[kind] in (a, b):
        return GATES[kind]
    if "x" in (a, b):
        return "x"
    if VARIES in (a, b):
        return VARIES
    return str(int(a != b)) if kind == "$xor" else a


def outputs_of(cell: Cell) -> list[Net]:
    nets: list[Net] = cell["connections"]["Q" if cell["type"] == "$dff" else "Y"]
    return nets


def evaluate(cell: Cell, values: dict[Net, str]) -> list[str]:
    kind, width = cell["type"], len(outputs_of(cell))

    def port(name: str) -> list[str]:
        bits = [values.get(net, VARIES) for net in cell["connections"][name]]
        signed = int(cell["parameters"].get(f"{name}_SIGNED", "0"), 2)
        return bits + [bits[-1] if signed else "0"] * (width - len(bits))

    if kind == "$dff":
        return port("D")
    if kind == "$not":
        return [gate("$xor", a, "1") for a in port("A")]
    if kind in GATES:
        return [gate(kind, a, b) for a, b in zip(port("A"), port("B"), strict=False)]
    selects, others = port("S")[: len(cell["connections"]["S"])], port("B")
    ways = [others[i * width : (i + 1) * width] for i, s in enumerate(selects) if s != "0"]
    if "1" not in selects:
        ways.append(port("A"))
    return [meet(bits) for bits in zip(*ways, strict=True)]


def constant_nets(all_cells: list[Cell]) -> set[Net]:
    cells = [cell for cell in all_cells if cell["type"] in FOLLOWED]
    values: dict[Net, str] = {net: "x" for cell in cells for net in outputs_of(cell)}
    values |= {"0": "0", "1": "1", "x": "x"}
    readers: dict[Net, set[int]] = defaultdict(set)
    for number, cell in enumerate(cells):
        for nets in cell["connections"].values():
            for net in nets:
                readers[net].add(number)
    waiting, queue = set(range(len(cells))), deque(range(len(cells)))
    while queue:
        waiting.remove(number := queue.popleft())
        cell = cells[number]
        for net, value in zip(outputs_of(cell), evaluate(cell, values), strict=False):
            if value not in ("x", values[net]) and values[net] != VARIES:
                values[net] = meet((values[net], value))
                queue.extend(readers[net] - waiting)
                waiting |= readers[net]
    return {net for net, value in values.items() if value in ("0", "1")}
