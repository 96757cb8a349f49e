"""The ways to prove a circuit's assertions, and the search for its covers."""

import fnmatch
import itertools
from pathlib import Path

from .circuit import Circuit
from .counterexamples import explain
from .declarations import Proof, ProofError, Stage
from .elaboration import PDR_MODEL, elaborate
from .formula import Model
from .joining import Join, join
from .programs import Runner
from .solvers import Question
from .unrolling import Unrolling

WIDEST_SPLIT = 16


class Refuted(ProofError):
    """The solver found a run that breaks an assertion."""


def _kept(run: Unrolling, kind: str, cycles: range) -> int:
    """That every assertion, or every assumption, holds in these cycles."""
    labels = run.circuit.properties[kind]
    return run.any_of([run.event(cycle, kind, label) for cycle in cycles for label in labels]) ^ 1


def _events(run: Unrolling, kind: str, cycles: range) -> dict[str, int]:
    """For each label, that its event comes in one of the cycles, with no assumption broken yet."""
    assumed = {cycle: _kept(run, "assume", range(cycle + 1)) for cycle in cycles}
    return {
        label: run.any_of([run.all_of([assumed[at], run.event(at, kind, label)]) for at in cycles])
        for label in sorted(run.circuit.properties[kind])
    }


def _cases(run: Unrolling, stage: Stage) -> list[list[int]]:
    """Every value of the split signals, so that no case can be forgotten."""
    bits = [run.at(run.cycles - 1, bit) for bit in run.circuit.bits_of(stage.split)]
    if len(bits) > WIDEST_SPLIT:
        raise ProofError(f"a split on {len(bits)} bits is over the limit of {WIDEST_SPLIT}")
    return [list(case) for case in itertools.product(*((bit ^ 1, bit) for bit in bits))]


def _instance(run: Unrolling, replacements: dict[str, str]) -> Unrolling:
    circuit, values = run.circuit, {}
    if circuit.properties["assume"]:
        raise ProofError("a proof with assumptions can have no instances, which might break them")
    for name, signal in replacements.items():
        bits, others = circuit.bits_of([name]), circuit.bits_of([signal])
        if name not in circuit.inputs or len(bits) != len(others):
            raise ProofError(f"'{name}' must be an input of the top module, as wide as '{signal}'")
        for bit, other in zip(bits, others, strict=True):
            values[bit] = run.at(run.cycles - 1, other)
    return run.instance(values)


class Argument:
    """That if the assertions hold in the first `given` cycles of a run, they hold in the rest.

    It can hold no circle: of those later cycles, a stage knows only what earlier stages proved,
    and a lemma's claims only once all that the lemma takes for granted has been proved.
    """

    def __init__(self, proof: Proof, run: Unrolling, given: int, joins: list[Join]) -> None:
        self._proof, self._run, self._given, self._joins = proof, run, given, joins
        self._instances = {name: _instance(run, each) for name, each in proof.instances.items()}
        self._broken = _events(run, "assert", range(given, run.cycles))
        claims = {label for each in joins for label in each.claims}
        self._open = [label for label in self._broken if label not in claims]

    def _is_proved(self, label: str) -> bool:
        duties = next((each.duties for each in self._joins if label in each.claims), [label])
        return not any(duty in self._open for duty in duties)

    def _facts(self, using: str) -> list[int]:
        pattern, _, name = using.partition("@")
        run = self._instances[name] if name else self._run
        facts = []
        if not (labels := fnmatch.filter(self._broken, pattern)):
            raise ProofError(f"a stage is using '{pattern}', and no assertion has such a label")
        for label in labels:
            facts += [run.event(cycle, "assert", label) ^ 1 for cycle in range(self._given)]
            if self._is_proved(label):
                facts.append(
                    (run.event(self._given, "assert", label) if name else self._broken[label]) ^ 1
                )
        return facts

    def _prove(self, stage: Stage, labels: list[str], verdict: str, runner: Runner) -> None:
        run, goals = self._run, [self._broken[label] for label in labels]
        facts = [fact for using in stage.using for fact in self._facts(using)]
        cases = _cases(run, stage)
        hidden = run.literals_of(run.circuit.bits_of(stage.hide))
        model = Question(run, facts, goals, cases, hidden).solve(stage.solver, runner)
        if not model:
            return

        def solve_with(wanted: int) -> Model | None:
            question = Question(run, [*facts, wanted], [run.any_of(goals)], [[]], [])
            return question.solve("incremental", runner)

        model, lines = explain(run, model, self._proof.shown, solve_with, runner)
        broken = ", ".join(label for label in labels if model.holds(self._broken[label]))
        raise Refuted("\n    ".join([f"{verdict}: {broken}", *lines]))

    def check(self, verdict: str, runner: Runner) -> None:
        for stage in [*self._proof.stages, Stage()]:
            labels = fnmatch.filter(self._open, stage.asserts)
            if labels:
                self._prove(stage, labels, verdict, runner)
                runner.note(f"cycle {self._run.cycles - 1}: {' '.join(labels)}")
            elif stage != Stage():
                raise ProofError(f"no assertion is left for the stage '{stage.asserts}'")
            self._open = [label for label in self._open if label not in labels]


def _from_power_up(proof: Proof, circuit: Circuit, cycles: int, runner: Runner) -> Unrolling:
    run = Unrolling(circuit, cycles, from_power_up=True)
    Argument(proof, run, 0, []).check("broken", runner)
    return run


def _induction(proof: Proof, circuit: Circuit, joins: list[Join], runner: Runner) -> None:
    for given in range(proof.depth + 1):
        is_step = given == proof.depth
        run = Unrolling(circuit, given + 1, from_power_up=not is_step)
        Argument(proof, run, given, joins).check("not inductive" if is_step else "broken", runner)


def _pdr(proof: Proof, circuit: Circuit, runner: Runner) -> None:
    script = f"read {runner.directory / PDR_MODEL}; fold; strash; scleanup; pdr"
    output = runner.run("yosys-abc", "-c", script).stdout
    _, failed, rest = output.partition("was asserted in frame ")
    if failed:
        # The bounded check finds the same run, and can name its signals.
        _from_power_up(proof, circuit, int(rest.partition(".")[0]) + 1, runner)
    if "Property proved" not in output:
        raise ProofError(f"ABC gave no proof\n{output}")


def _cover(run: Unrolling, runner: Runner) -> None:
    cycles = run.cycles
    for label, goal in _events(run, "cover", range(cycles)).items():
        model = Question(run, [], [goal], [[]], []).solve("incremental", runner)
        if not model or not model.holds(goal):
            raise ProofError(f"cover {label} is not reached in {cycles} cycles")
        run.write_vcd(model, runner.directory / f"{label}.vcd")
        runner.note(f"cover: {label}")


def prove(proof: Proof, rtl: Path, runner: Runner) -> str:
    """Says what was shown if the proof's lemmas hold, or raises ProofError."""
    circuit = elaborate(proof, rtl, runner)
    asserts, covers = len(circuit.properties["assert"]), len(circuit.properties["cover"])
    if not asserts or not covers:
        raise ProofError("a proof needs an assertion, and a cover to show that it is not vacuous")
    if proof.joined and circuit.properties["assume"]:
        raise ProofError("a proof that joins lemmas may assume nothing")
    joins = [
        join(circuit, lemma, elaborate(lemma, rtl, runner, number))
        for number, lemma in enumerate(proof.joined, 1)
    ]
    runner.note("elaborated")
    covering = Unrolling(circuit, proof.cover_depth or proof.depth, from_power_up=True)
    if proof.method == "pdr":
        _pdr(proof, circuit, runner)
    elif proof.method == "induction":
        _induction(proof, circuit, joins, runner)
    else:
        checked = _from_power_up(proof, circuit, proof.depth, runner)
        covering = checked if checked.cycles == covering.cycles else covering
    _cover(covering, runner)
    verdict = f"only to {proof.depth} cycles" if proof.method == "bounded" else "proved"
    duties = sum(len(each.duties) for each in joins)
    return f"{verdict}: {asserts} asserts, " + (f"{duties} joins" if joins else f"{covers} covers")
