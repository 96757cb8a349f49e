"""Some cycles of a circuit as one formula, and the questions that CaDiCaL answers about it."""

from collections.abc import Iterable
from pathlib import Path

from .circuit import Circuit
from .declarations import ProofError
from .programs import Workshop

FALSE, TRUE = 0, 1
SATISFIABLE, UNSATISFIABLE = 10, 20


def _dimacs(literals: Iterable[int]) -> str:
    return "".join(f"{'-' * (each & 1)}{(each >> 1) + 1} " for each in literals) + "0\n"


class Unrolling:
    """Literals are as in Circuit. Constants are folded, and equal gates are shared."""

    def __init__(self, circuit: Circuit, cycles: int, from_power_up: bool) -> None:
        self.circuit = circuit
        self._nodes: list[tuple[int, int] | None] = [None]
        self._shared: dict[tuple[int, int], int] = {}
        self._cycles: list[list[int]] = []
        state = [
            first if from_power_up and first in (FALSE, TRUE) else self._free()
            for _, _, first in circuit.registers
        ]
        for cycle in range(cycles):
            self._add_cycle(state)
            state = [self.at(cycle, following) for _, following, _ in circuit.registers]

    def _free(self) -> int:
        self._nodes.append(None)
        return 2 * len(self._nodes) - 2

    def _add_cycle(self, state: list[int]) -> None:
        now = [FALSE] * self.circuit.variables
        for literal in self.circuit.inputs:
            now[literal >> 1] = self._free()
        for (literal, _, _), value in zip(self.circuit.registers, state, strict=True):
            now[literal >> 1] = value
        for gate, a, b in self.circuit.gates:
            now[gate >> 1] = self.both(now[a >> 1] ^ (a & 1), now[b >> 1] ^ (b & 1))
        self._cycles.append(now)

    def at(self, cycle: int, literal: int) -> int:
        return self._cycles[cycle][literal >> 1] ^ (literal & 1)

    def both(self, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        if a == FALSE or a == b ^ 1:
            return FALSE
        if a in (TRUE, b):
            return b
        gate = self._shared.get((a, b))
        if gate is None:
            gate = self._shared[a, b] = 2 * len(self._nodes)
            self._nodes.append((a, b))
        return gate

    def all_of(self, literals: Iterable[int]) -> int:
        result = TRUE
        for literal in literals:
            result = self.both(result, literal)
        return result

    def any_of(self, literals: Iterable[int]) -> int:
        return self.all_of(literal ^ 1 for literal in literals) ^ 1

    def _clauses(self, roots: list[int]) -> Iterable[str]:
        needed = {root >> 1 for root in roots}
        for variable in range(len(self._nodes) - 1, 0, -1):
            node = self._nodes[variable]
            if node and variable in needed:
                needed.update((node[0] >> 1, node[1] >> 1))
                a, b = (-(each >> 1) - 1 if each & 1 else (each >> 1) + 1 for each in node)
                gate = variable + 1
                yield f"{-gate} {a} 0\n{-gate} {b} 0\n{gate} {-a} {-b} 0\n"

    def solve(self, facts: list[int], cases: list[list[int]], workshop: Workshop) -> "Trace | None":
        """A run in which the facts and all the literals of some case are true, if there is one."""
        cases = [case for case in cases if FALSE not in case]
        if not cases:
            return None
        path = workshop.directory / "question.cnf"
        with path.open("w") as file:
            file.write("p inccnf\n")
            file.writelines(_dimacs([fact]) for fact in [TRUE, *facts])
            file.writelines(self._clauses(facts + [each for case in cases for each in case]))
            file.writelines("a " + _dimacs(case) for case in cases)
        result = workshop.run("cadical", "-q", path)
        if result.returncode == UNSATISFIABLE:
            return None
        if result.returncode != SATISFIABLE:
            raise ProofError(f"CaDiCaL gave no answer\n{result.stdout}")
        lines = (line for line in result.stdout.splitlines() if line.startswith("v "))
        return self._replay({int(word) - 1 for line in lines for word in line.split()[1:]})

    def _replay(self, true_variables: set[int]) -> "Trace":
        values = [0]
        for variable, node in enumerate(self._nodes[1:], 1):
            if node:
                a, b = node
                values.append((values[a >> 1] ^ a) & (values[b >> 1] ^ b) & 1)
            else:
                values.append(int(variable in true_variables))
        return Trace(self, values)


class Trace:
    def __init__(self, unrolling: Unrolling, values: list[int]) -> None:
        self._unrolling = unrolling
        self._values = values

    def holds(self, literal: int) -> bool:
        return bool((self._values[literal >> 1] ^ literal) & 1)

    def write_vcd(self, path: Path, cycles: int) -> None:
        signals = sorted(self._unrolling.circuit.signals.items())
        with path.open("w") as file:
            file.write("$timescale 1ns $end\n$scope module proof $end\n")
            for code, (name, bits) in enumerate(signals):
                file.write(f"$var wire {len(bits)} s{code} {name} $end\n")
            file.write("$upscope $end\n$enddefinitions $end\n")
            for cycle in range(cycles):
                file.write(f"#{cycle}\n")
                for code, (_, bits) in enumerate(signals):
                    digits = (
                        "01"[self.holds(self._unrolling.at(cycle, bit))] for bit in bits[::-1]
                    )
                    file.write(f"b{''.join(digits)} s{code}\n")
            file.write(f"#{cycles}\n")
