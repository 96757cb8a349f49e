"""Puts questions about a formula to CaDiCaL, or to ABC's decision diagrams."""

from .cache import digest
from .declarations import ProofError
from .formula import FALSE, TRUE, Formula, Model
from .programs import Runner

SATISFIABLE, UNSATISFIABLE = 10, 20


class Question:
    """Can the facts, one of the goals and all the literals of one case be true together?

    A hidden gate is taken as a free variable. That only adds solutions, so "no" stays sound.
    What all the goals imply is taken as constant, and the gates are folded and shared again.
    """

    def __init__(
        self,
        formula: Formula,
        facts: list[int],
        goals: list[int],
        cases: list[list[int]],
        hidden: list[int],
    ) -> None:
        self._source, self._formula = formula, Formula()
        self._copies = {0: FALSE}  # for each variable of the source that matters
        self._facts = [TRUE]
        self._hidden: set[int] = set()
        self._cases: list[list[int]] = []
        self._numbers: dict[int, int] = {}  # for each variable that is left, operands first
        self._names: dict[int, str] = {}  # of their literals
        goals = [goal for goal in goals if goal != FALSE]
        if not goals:
            return
        implied = sorted(set.intersection(*map(self._implied, goals)) - {TRUE})
        self._copies |= {literal >> 1: TRUE ^ literal & 1 for literal in implied}
        self._facts += [self._copy(literal) for literal in [*implied, *facts]]
        self._facts += [self._gate(literal >> 1) ^ literal & 1 for literal in implied]
        if FALSE not in self._facts:
            every = (
                [self._copy(each) for each in (*case, goal)] for goal in goals for case in cases
            )
            self._cases = [case for case in every if FALSE not in case]
        self._hidden = {self._copies.get(literal >> 1, FALSE) >> 1 for literal in hidden}
        for literal in [*self._facts, *(each for case in self._cases for each in case)]:
            self._visit(literal >> 1)
        for variable, number in self._numbers.items():
            self._names[2 * variable], self._names[2 * variable + 1] = f"{number}", f"-{number}"

    def _implied(self, goal: int) -> set[int]:
        found, waiting = {goal}, [goal]
        while waiting:
            literal = waiting.pop()
            operands = set(() if literal & 1 else self._source.nodes[literal >> 1]) - found
            found |= operands
            waiting += operands
        return found

    def _gate(self, variable: int) -> int:
        operands = self._source.nodes[variable]
        if not operands:
            return self._formula.free()
        for each in operands:
            if self._copies.get(each >> 1) == each & 1:
                return FALSE  # without copying the others
        return self._formula.all_of([self._copy(each) for each in operands])

    def _copy(self, literal: int) -> int:
        if literal >> 1 not in self._copies:
            self._copies[literal >> 1] = self._gate(literal >> 1)
        return self._copies[literal >> 1] ^ literal & 1

    def _operands(self, variable: int) -> tuple[int, ...]:
        return () if variable in self._hidden else self._formula.nodes[variable]

    def _visit(self, variable: int) -> None:
        if variable not in self._numbers:
            for operand in self._operands(variable):
                self._visit(operand >> 1)
            self._numbers[variable] = len(self._numbers) + 1

    def _clause(self, *literals: int) -> str:
        return "".join(f"{self._names[each]} " for each in literals) + "0\n"

    def _clauses(self) -> str:
        names, clauses = self._names, [self._clause(fact) for fact in self._facts]
        for variable, number in self._numbers.items():
            if operands := self._operands(variable):
                clauses += [f"-{number} {names[each]} 0\n" for each in operands]
                clauses.append(f"{number} {' '.join([names[each ^ 1] for each in operands])} 0\n")
        return "".join(clauses)

    def _cadical(self, text: str, runner: Runner, *options: str) -> Model | None:
        path, key = runner.directory / "question.cnf", digest(text)
        if runner.cache.fetch(key, runner.directory):
            return None
        path.write_text(text)
        result = runner.run("cadical", "-q", *options, path)
        if result.returncode == UNSATISFIABLE:
            runner.cache.keep(key, [])
            return None
        if result.returncode != SATISFIABLE:
            raise ProofError(f"CaDiCaL gave no answer\n{result.stdout}")
        lines = (line for line in result.stdout.splitlines() if line.startswith("v "))
        true = {int(word) for line in lines for word in line.split()[1:]}
        values = {
            variable: (self._numbers.get(copy >> 1) in true) != copy & 1
            for variable, copy in self._copies.items()
            if copy >> 1 in self._numbers
        }
        return Model(self._source, values)

    def _incremental(self, runner: Runner) -> Model | None:
        cubes = "".join("a " + self._clause(*case) for case in self._cases)
        return self._cadical(f"p inccnf\n{self._clauses()}{cubes}", runner)

    def _fresh(self, runner: Runner) -> Model | None:
        clauses = self._clauses()
        for case in self._cases:
            text = "".join(map(self._clause, case)) + clauses
            header = f"p cnf {len(self._numbers)} {text.count(chr(10))}\n"
            if model := self._cadical(header + text, runner, "--unsat", "--elimint=100"):
                return model
        return None

    def _blif(self) -> str:
        def gate(name: str, literals: tuple[int, ...]) -> str:
            inputs = "".join(f"n{each >> 1} " for each in literals)
            return f".names {inputs}{name}\n{''.join('10'[each & 1] for each in literals)} 1\n"

        free = (f"n{each}" for each in self._numbers if each and not self._operands(each))
        outputs = (f"case{number}" for number in range(len(self._cases)))
        text = [
            f".model question\n.inputs {' '.join(free)}\n.outputs {' '.join(outputs)}\n.names n0\n"
        ]
        text += [
            gate(f"n{each}", self._operands(each)) for each in self._numbers if self._operands(each)
        ]
        text += [
            gate(f"case{n}", tuple({*case, *self._facts})) for n, case in enumerate(self._cases)
        ]
        return "".join(text) + ".end\n"

    def _bdd(self, runner: Runner) -> Model | None:
        path = runner.directory / "question.blif"
        path.write_text(self._blif())
        output = runner.run(
            "yosys-abc", "-c", f"read {path}; strash; collapse -r; strash; orpos; iprove"
        )
        # Anything else is left to the solver that can give a counterexample.
        return None if "\nUNSATISFIABLE" in output.stdout else self._incremental(runner)

    def solve(self, solver: str, runner: Runner) -> Model | None:
        if not self._cases:
            return None
        solvers = {"incremental": self._incremental, "fresh": self._fresh, "bdd": self._bdd}
        return solvers[solver](runner)
