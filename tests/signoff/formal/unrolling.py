"""Some cycles of a circuit, as one formula."""

import copy
import sys
from pathlib import Path

from .circuit import ONE, ZERO, Bit, Circuit
from .declarations import ProofError
from .formula import FALSE, TRUE, Formula, Model

DEEPEST_LOGIC = 100_000
PENDING = -1

Address = tuple[int, ...]


class Unrolling(Formula):
    """Only the logic that is asked for gets into the formula."""

    def __init__(self, circuit: Circuit, cycles: int, from_power_up: bool) -> None:
        super().__init__()
        sys.setrecursionlimit(DEEPEST_LOGIC)
        self.circuit = circuit
        self.cycles = cycles
        self._from_power_up = from_power_up
        self._known: list[dict[Bit, int]] = [{ZERO: FALSE, ONE: TRUE} for _ in range(cycles)]
        self._words: dict[tuple[int, Bit, Address, int], int] = {}
        self._first_reads: dict[tuple[Bit, int], list[tuple[Address, int]]] = {}
        # For an instance: the run whose state it shares, and the inputs that it has replaced.
        self._shared_run: Unrolling | None = None
        self._replaced: frozenset[Bit] = frozenset()
        self._constants: frozenset[Bit] = frozenset()  # among them
        self._independent: dict[frozenset[Bit], set[Bit]] = {}

    def instance(self, values: dict[Bit, int]) -> "Unrolling":
        """The same states, with these literals for some inputs. An assertion that holds whatever
        those inputs are holds here too, as long as it reads no state that depends on them."""
        other = copy.copy(self)
        other._known = [{ZERO: FALSE, ONE: TRUE, **values} for _ in self._known]
        other._shared_run, other._replaced = self, frozenset(values)
        drivers = self.circuit.drivers
        other._constants = frozenset(bit for bit in values if drivers[bit][0] == "anyconst")
        return other

    def at(self, cycle: int, bit: Bit) -> int:
        known = self._known[cycle]
        literal = known.get(bit)
        if literal is None:
            known[bit] = PENDING
            literal = known[bit] = self._work_out(cycle, bit)
        elif literal == PENDING:
            raise ProofError(f"a combinational loop runs through {self.circuit.name_of(bit)}")
        return literal

    def _work_out(self, cycle: int, bit: Bit) -> int:
        if bit not in self.circuit.drivers:
            raise ProofError(f"nothing drives {self.circuit.name_of(bit)}")
        operation, inputs = self.circuit.drivers[bit]
        if operation == "and":
            first = self.at(cycle, inputs[0])
            return FALSE if first == FALSE else self.all_of([first, self.at(cycle, inputs[1])])
        if operation == "or":
            return self.any_of([self.at(cycle, each) for each in inputs])
        if operation == "not":
            return self.at(cycle, inputs[0]) ^ 1
        if operation == "xor":
            return self.differ(self.at(cycle, inputs[0]), self.at(cycle, inputs[1]))
        if operation == "mux":
            select = self.at(cycle, inputs[2])
            if select in (FALSE, TRUE):
                return self.at(cycle, inputs[select])
            return self.choose(self.at(cycle, inputs[0]), self.at(cycle, inputs[1]), select)
        if operation == "read":
            address = tuple(self.at(cycle, each) for each in inputs[1:])
            run = self._owner_of(inputs[0])
            return run._word(cycle, inputs[0], address, self.circuit.reads[bit])
        if self._shared_run:
            return self._owner_of(bit).at(cycle, bit)
        if operation == "anyseq":
            return self.free()
        if cycle == 0:
            first_value = "1" if operation == "initstate" else self.circuit.initial.get(bit)
            return int(first_value) if first_value and self._from_power_up else self.free()
        if operation == "initstate":
            return FALSE
        return self.at(cycle - 1, inputs[0] if operation == "register" else bit)

    def _owner_of(self, state: Bit) -> "Unrolling":
        if not self._shared_run:
            return self
        # An input that is free in each cycle reaches a register only in the next.
        key = self._replaced if self.circuit.drivers[state][0] == "anyseq" else self._constants
        independent = self._independent.setdefault(key, set())
        cone = self.circuit.cone([state], independent)
        if clash := key & cone:
            names = self.circuit.name_of(state), self.circuit.name_of(min(clash))
            raise ProofError("{} depends on {}, which an instance replaces".format(*names))
        independent |= cone
        return self._shared_run

    def _word(self, cycle: int, memory: Bit, address: Address, place: int) -> int:
        """A bit of a memory: what was last written there, or else what any earlier read found."""
        key = (cycle, memory, address, place)
        if key not in self._words:
            self._words[key] = self._look_up(*key)
        return self._words[key]

    def _look_up(self, cycle: int, memory: Bit, address: Address, place: int) -> int:
        if cycle == 0:
            value = fresh = self.free()
            earlier = self._first_reads.setdefault((memory, place), [])
            for other, its_value in reversed(earlier):
                value = self.choose(value, its_value, self.equal(address, other))
            earlier.append((address, fresh))
        else:
            value = self._word(cycle - 1, memory, address, place)
            for where, data, enables in self.circuit.memories[memory].writes:
                if (enabled := self.at(cycle - 1, enables[place])) != FALSE:
                    hit = self.equal(address, tuple(self.at(cycle - 1, each) for each in where))
                    written = self.at(cycle - 1, data[place])
                    value = self.choose(value, written, self.all_of([enabled, hit]))
        exists = self.below(address, self.circuit.memories[memory].words)
        return value if exists == TRUE else self.choose(self.free(), value, exists)

    def literals_of(self, bits: list[Bit]) -> list[int]:
        """Those that the formula has for these bits, in any cycle."""
        return [known[bit] for known in self._known for bit in bits if bit in known]

    def event(self, cycle: int, kind: str, label: str) -> int:
        """That a cover is reached in this cycle, or that an assertion or assumption is broken."""
        in_force, condition = self.circuit.properties[kind][label]
        if self.at(cycle, in_force) == FALSE:
            return FALSE
        return self.all_of(
            [self.at(cycle, in_force), self.at(cycle, condition) ^ (kind != "cover")]
        )

    def write_vcd(self, model: Model, path: Path) -> None:
        def digit(cycle: int, bit: Bit) -> str:
            known = self._known[cycle].get(bit)
            return "x" if known is None else "01"[model.holds(known)]

        signals = sorted(self.circuit.signals.items())
        lines = ["$timescale 1ns $end", "$scope module proof $end"]
        lines += [f"$var wire {len(bits)} {name} {name} $end" for name, bits in signals]
        lines += ["$upscope $end", "$enddefinitions $end"]
        for cycle in range(self.cycles):
            lines.append(f"#{cycle}")
            for name, bits in signals:
                lines.append(f"b{''.join(digit(cycle, bit) for bit in reversed(bits))} {name}")
        path.write_text("\n".join([*lines, f"#{self.cycles}\n"]))
