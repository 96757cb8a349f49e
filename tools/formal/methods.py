"""The ways to prove a circuit's assertions, and the search for its covers."""

import fnmatch
import itertools
from pathlib import Path

from .circuit import PDR_MODEL, Circuit, elaborate
from .declarations import Proof, ProofError, Stage
from .programs import Workshop
from .unrolling import TRUE, Unrolling


class Refuted(ProofError):
    """The solver found a run that breaks an assertion."""


def _so_far(run: Unrolling, literals: list[int], cycles: int) -> list[int]:
    """For each cycle, whether all the literals have held up to and including it."""
    each = (run.all_of(run.at(cycle, bit) for bit in literals) for cycle in range(cycles))
    return list(itertools.accumulate(each, run.both))


def _cases(run: Unrolling, stage: Stage, cycle: int) -> list[list[int]]:
    """Every value of the split signals, so that no case can be forgotten."""
    for name in stage.split:
        if name not in run.circuit.signals:
            raise ProofError(f"the top module has no signal '{name}' to split on")
    bits = [run.at(cycle, bit) for name in stage.split for bit in run.circuit.signals[name][::-1]]
    if len(bits) > 16:
        raise ProofError(f"a split on {len(bits)} bits has too many cases; the limit is 16 bits")
    return [list(case) for case in itertools.product(*((bit ^ 1, bit) for bit in bits))]


def _check(proof: Proof, circuit: Circuit, workshop: Workshop, inductive_step: bool) -> None:
    cycles = proof.depth + inductive_step
    run = Unrolling(circuit, cycles, from_power_up=not inductive_step)
    assumed = _so_far(run, list(circuit.properties("assume").values()), cycles)
    asserts = circuit.properties("assert")
    facts = []
    if inductive_step:
        facts = [assumed[-1], _so_far(run, list(asserts.values()), proof.depth)[-1]]
        assumed = [TRUE] * cycles
    checked = range(proof.depth if inductive_step else 0, cycles)
    broken = {
        label: run.any_of(run.both(assumed[cycle], run.at(cycle, bit) ^ 1) for cycle in checked)
        for label, bit in asserts.items()
    }
    for stage in [*proof.stages, Stage()]:
        goals = {label: broken.pop(label) for label in fnmatch.filter(broken, stage.asserts)}
        if not goals and stage != Stage():
            raise ProofError(f"no assertion is left for the stage '{stage.asserts}'")
        cases = [
            [*case, goal] for goal in goals.values() for case in _cases(run, stage, cycles - 1)
        ]
        if trace := run.solve(facts, cases, workshop):
            path = workshop.directory / "counterexample.vcd"
            trace.write_vcd(path, cycles)
            labels = ", ".join(label for label, goal in goals.items() if trace.holds(goal))
            verdict = "not inductive" if inductive_step else "broken"
            raise Refuted(f"{verdict}: {labels}\nsee {path}")
        facts += [goal ^ 1 for goal in goals.values()]


def _pdr(proof: Proof, circuit: Circuit, workshop: Workshop) -> None:
    script = f"read {workshop.directory / PDR_MODEL}; fold; strash; scleanup; pdr"
    output = workshop.run("yosys-abc", "-c", script).stdout
    _, failed, rest = output.partition("was asserted in frame ")
    if failed:
        # The bounded check finds the same run, and can name its signals.
        proof.depth = int(rest.partition(".")[0]) + 1
        _check(proof, circuit, workshop, inductive_step=False)
    if "Property proved" not in output:
        raise ProofError(f"ABC gave no proof\n{output}")


def _cover(proof: Proof, circuit: Circuit, workshop: Workshop) -> None:
    cycles = proof.cover_depth or proof.depth
    run = Unrolling(circuit, cycles, from_power_up=True)
    assumed = _so_far(run, list(circuit.properties("assume").values()), cycles)
    goals = {
        label: run.any_of(run.both(assumed[cycle], run.at(cycle, bit)) for cycle in range(cycles))
        for label, bit in circuit.properties("cover").items()
    }
    for label, goal in goals.items():
        trace = run.solve([goal], [[goal]], workshop)
        if not trace or not trace.holds(goal):
            raise ProofError(f"cover {label} is not reached in {cycles} cycles")
        trace.write_vcd(workshop.directory / f"{label}.vcd", cycles)


def prove(proof: Proof, rtl: Path, workshop: Workshop) -> str:
    """Says what was shown, or raises ProofError."""
    circuit = elaborate(proof, rtl, workshop)
    asserts, covers = len(circuit.properties("assert")), len(circuit.properties("cover"))
    if not asserts or not covers:
        raise ProofError("a proof needs an assertion, and a cover to show that it is not vacuous")
    if proof.method == "pdr":
        _pdr(proof, circuit, workshop)
    else:
        _check(proof, circuit, workshop, inductive_step=False)
    if proof.method == "induction":
        _check(proof, circuit, workshop, inductive_step=True)
    _cover(proof, circuit, workshop)
    verdict = f"to {proof.depth} cycles" if proof.method == "bounded" else "proved"
    return f"{verdict}: {asserts} asserts, {covers} covers"
