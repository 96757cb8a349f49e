"""Yosys' netlist, bit by bit."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .declarations import ProofError

Bit = int  # a net's number
ZERO, ONE = 0, 1
NETS_A_CIRCUIT = 1 << 32

# Yosys lowers every other cell to gates. It would take most of a proof's time to lower these,
# of which planes are made, and they need only be taken a bit at a time.
BITWISE = ("and", "or", "xor", "not", "mux")
WORD_CELLS = [f"${name}" for name in (*BITWISE, "reduce_or", "reduce_bool", "dff")]


@dataclass
class Part:
    """An instance of a module, by its ports."""

    module: str
    inputs: dict[str, list[Bit]] = field(default_factory=dict)
    outputs: dict[str, list[Bit]] = field(default_factory=dict)


@dataclass
class Memory:
    name: str
    words: int
    width: int
    writes: list[tuple[list[Bit], list[Bit], list[Bit]]]  # an address, its data, their enables


def _slices(bits: list[Bit], count: int) -> list[list[Bit]]:
    width = len(bits) // max(count, 1)
    return [bits[width * each : width * (each + 1)] for each in range(count)]


class Circuit:
    def __init__(self, module: Any, shells: list[str], number: int) -> None:
        self.drivers: dict[Bit, tuple[str, tuple[Bit, ...]]] = {}  # an operation, its operands
        self.initial: dict[Bit, str] = {}
        self.nets: dict[str, list[Bit]] = {}
        self.signals: dict[str, list[Bit]] = {}  # those of the top module
        self.inputs: dict[str, list[Bit]] = {}
        self.parts: dict[str, Part] = {}
        self.settings: dict[str, list[str]] = module["settings"]  # each part's parameters
        self.memories: dict[Bit, Memory] = {}  # by a net that stands for all their words
        self.reads: dict[Bit, int] = {}  # which bit of its word
        # By kind and label: whether it is in force, and its condition.
        self.properties: dict[str, dict[str, tuple[Bit, Bit]]] = {
            kind: {} for kind in ("assert", "assume", "cover")
        }
        self._first = number * NETS_A_CIRCUIT
        self._spare = itertools.count(self._first + NETS_A_CIRCUIT // 2)
        nets = {
            name: net
            for name, net in module["netnames"].items()
            if not net["hide_name"] or "init" in net["attributes"]
        }
        for name, net in nets.items():
            self._add_net(name, net)
        for name, port in module["ports"].items():
            if port["direction"] == "input":
                self.inputs[name] = self.nets[name]
                constant = "for_all" in nets[name]["attributes"]
                self._drive(self.nets[name], "anyconst" if constant else "anyseq")
        for name, cell in module["cells"].items():
            self._add_cell(name, cell)
        for path, part in self.parts.items():
            self._find_ports(path, part, module["directions"][part.module])
            if part.module in shells:
                self._leave_free(part)
        for name, net in nets.items():
            self._connect_tap(name, net["attributes"])

    def name_of(self, bit: Bit) -> str:
        names = [name for name, bits in self.nets.items() if bit in bits]
        return min(names, key=len, default="a net with no name")

    def bits_of(self, names: Iterable[str]) -> list[Bit]:
        """Of signals of the top module, each from its highest bit."""
        bits: list[Bit] = []
        for name in names:
            if name not in self.signals:
                raise ProofError(f"the top module has no signal '{name}'")
            bits += reversed(self.signals[name])
        return bits

    def gate(self, operation: str, *operands: Bit) -> Bit:
        bit = next(self._spare)
        self.drivers[bit] = (operation, operands)
        return bit

    def cone(self, bits: Iterable[Bit], ends: set[Bit]) -> set[Bit]:
        """These nets and all that they depend on, in any earlier cycle too, short of the ends."""
        found = set(bits) - ends
        waiting = list(found)
        while waiting:
            for operand in self.drivers.get(waiting.pop(), ("", ()))[1]:
                if operand not in found and operand not in ends:
                    found.add(operand)
                    waiting.append(operand)
        return found

    def _numbered(self, bits: list[int | str]) -> list[Bit]:
        """Every x is a net of its own, which may take any value in any cycle."""
        return [
            bit + self._first
            if isinstance(bit, int)
            else (int(bit) if bit in "01" else self.gate("anyseq"))
            for bit in bits
        ]

    def _drive(self, outputs: list[Bit], operation: str, *operands: list[Bit]) -> None:
        for output, *inputs in zip(outputs, *operands, strict=True):
            if output in self.drivers or output in (ZERO, ONE):
                raise ProofError(f"{self.name_of(output)} has two drivers")
            self.drivers[output] = (operation, tuple(inputs))

    def _add_net(self, name: str, net: Any) -> None:
        attributes = net["attributes"]
        bits = self.nets[name] = self._numbered(net["bits"])
        values = zip(bits, reversed(attributes.get("init", "")), strict=False)
        self.initial.update((bit, value) for bit, value in values if value in "01")
        if "shown" in attributes:
            self.signals[name] = bits
        if "port_of" in attributes:
            self.parts.setdefault(name.rpartition(".")[0], Part(attributes["port_of"]))

    def _find_ports(self, path: str, part: Part, directions: dict[str, str]) -> None:
        """By name, since a port that a `hierconn` wire reads has lost its attributes."""
        for port, direction in directions.items():
            ports = part.inputs if direction == "input" else part.outputs
            ports[port] = self.nets[f"{path}.{port}"]

    def _leave_free(self, shell: Part) -> None:
        """Its outputs may be anything, but it is on record that they depend on its inputs."""
        inputs = self.gate("or", *itertools.chain(*shell.inputs.values()))
        for bits in shell.outputs.values():
            self.drivers.update((bit, ("anyseq", (inputs,))) for bit in bits)

    def _add_cell(self, name: str, cell: Any) -> None:
        kind = cell["type"].strip("$_").lower()
        ports = {port: self._numbered(bits) for port, bits in cell["connections"].items()}

        def operand(port: str) -> list[Bit]:
            signed = int(cell["parameters"].get(f"{port}_SIGNED", "0"), 2)
            width = len(ports["Y"])
            return (ports[port] + [ports[port][-1] if signed else ZERO] * width)[:width]

        if kind in self.properties:
            if name.startswith("$"):
                name = f"{kind}{len(self.properties[kind])}@{name.split('/')[-1].split('$')[0]}"
            self.properties[kind][name] = (ports["EN"][0], ports["A"][0])
        elif kind in BITWISE:
            operands = [operand(port) for port in "AB" if port in ports]
            selects = [ports["S"] * len(ports["Y"])] if "S" in ports else []
            self._drive(ports["Y"], kind, *operands, *selects)
        elif kind in ("reduce_or", "reduce_bool"):
            self._drive(ports["Y"][:1], "or", *([bit] for bit in ports["A"]))
            self._drive(ports["Y"][1:], "or")
        elif kind in ("dff", "ff"):
            self._drive(ports["Q"], "register", ports["D"])
        elif kind in ("anyconst", "anyseq", "initstate"):
            self._drive(ports["Y"], kind)
        elif kind == "mem_v2":
            self._add_memory(name, cell["parameters"], ports)
        else:
            raise ProofError(f"cell {name} is a {cell['type']}, which proofs cannot hold")

    def _add_memory(self, name: str, parameters: Any, ports: dict[str, list[Bit]]) -> None:
        words, width, offset, readers, writers = (
            int(parameters[key], 2) for key in ("SIZE", "WIDTH", "OFFSET", "RD_PORTS", "WR_PORTS")
        )
        if offset or "1" in parameters["RD_CLK_ENABLE"] or "0" in parameters["WR_CLK_ENABLE"]:
            raise ProofError(f"memory {name} must start at 0, and be written on the clock")
        written = [ports[port] for port in ("WR_ADDR", "WR_DATA", "WR_EN")]
        addresses, data, enables = (_slices(bits, writers) for bits in written)
        memory = self.gate("memory", *itertools.chain(*written))
        writes = list(zip(addresses, data, enables, strict=True))
        self.memories[memory] = Memory(name, words, width, writes)
        for address, word in zip(
            _slices(ports["RD_ADDR"], readers), _slices(ports["RD_DATA"], readers), strict=True
        ):
            self._read(memory, address, word)

    def _read(self, memory: Bit, address: list[Bit], word: list[Bit]) -> None:
        self._drive(word, "read", *([bit] * len(word) for bit in (memory, *address)))
        self.reads.update((bit, place) for place, bit in enumerate(word))

    def _connect_tap(self, name: str, attributes: Any) -> None:
        path = attributes.get("tap") or attributes.get("word_of")
        if not path:
            return
        memories = {memory.name: bit for bit, memory in self.memories.items()}
        names = self.nets if "tap" in attributes else memories
        found = [each for each in names if each.endswith(f".{path}")]
        if len(found) != 1:
            raise ProofError(f"{name} taps {path}, and {len(found)} signals have that name")
        bits = self.nets[name]
        if "tap" in attributes:
            width = len(self.nets[found[0]])
        else:
            width = self.memories[memories[found[0]]].width
        if width != len(bits):
            raise ProofError(f"{name} has {len(bits)} bits, and {path}, which it taps, has {width}")
        if "tap" in attributes:
            self._drive(bits, "or", self.nets[found[0]])
        else:
            self._read(memories[found[0]], self.bits_of([attributes["at"]])[::-1], bits)
