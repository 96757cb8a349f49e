"""Applies a lemma to the instance of its part in a larger circuit.

The lemma's own netlist is laid over the circuit, with the real instance in the place of the one
that it was proved of. All that it takes for granted becomes an assertion: each of its assumptions,
and that each input of the real instance has the value that the lemma gives it.
"""

import itertools
from dataclasses import dataclass

from .circuit import ONE, ZERO, Bit, Circuit, Part
from .declarations import Proof, ProofError
from .unrolling import Unrolling


@dataclass
class Join:
    """The claims hold in a cycle once the duties are shown to hold up to it."""

    duties: list[str]
    claims: list[str]


def _only_instance(circuit: Circuit, module: str) -> Part:
    parts = [part for part in circuit.parts.values() if part.module == module]
    if len(parts) != 1:
        raise ProofError(f"a join needs one instance of {module}, and there are {len(parts)}")
    return parts[0]


def _connect(circuit: Circuit, bits: list[Bit], sources: list[Bit]) -> None:
    for bit, source in zip(bits, sources, strict=True):
        if bit not in (ZERO, ONE):
            circuit.drivers[bit] = ("or", (source,))


def _check_constant(circuit: Circuit, bits: list[Bit], name: str) -> None:
    run = Unrolling(circuit, cycles=2, from_power_up=False)
    if any(run.at(0, bit) != run.at(1, bit) for bit in bits):
        raise ProofError(f"{name} must be constant")


def join(circuit: Circuit, lemma: Proof, proved: Circuit) -> Join:
    real, stand_in = _only_instance(circuit, lemma.part), _only_instance(proved, lemma.part)
    harness = _only_instance(circuit, lemma.top)
    if circuit.settings[lemma.part] != proved.settings[lemma.part]:
        here, there = (", ".join(each.settings[lemma.part]) for each in (circuit, proved))
        raise ProofError(f"{lemma.part} has {here}, and '{lemma.name}' is proved for {there}")
    for name, bits in proved.inputs.items():
        if proved.drivers[bits[0]][0] == "anyconst":
            _check_constant(circuit, harness.inputs[name], f"{lemma.top}'s input {name}")

    # Without its drivers, a claim that reads the inside of the stand-in is an error.
    outputs = itertools.chain(*stand_in.outputs.values())
    inside = proved.cone(outputs, set(itertools.chain(*stand_in.inputs.values())))
    circuit.drivers.update(item for item in proved.drivers.items() if item[0] not in inside)
    circuit.initial |= proved.initial
    circuit.memories |= proved.memories
    circuit.reads |= proved.reads
    circuit.nets |= {f"{lemma.name}'s {name}": bits for name, bits in proved.nets.items()}
    for name, bits in stand_in.outputs.items():
        _connect(circuit, bits, real.outputs[name])
    for name, bits in proved.inputs.items():
        _connect(circuit, bits, harness.inputs[name])
    for name, bits in harness.outputs.items():
        _connect(circuit, bits, proved.signals[name])

    duties = dict(proved.properties["assume"])
    for name, bits in stand_in.inputs.items():
        differ = (circuit.gate("xor", *pair) for pair in zip(bits, real.inputs[name], strict=True))
        duties[f"wired_{name}"] = (ONE, circuit.gate("not", circuit.gate("or", *differ)))
    asserted = proved.properties["assert"]
    claims = {label: asserted[label] for label in asserted if label.startswith("claim_")}
    circuit.properties["assert"] |= {
        f"{lemma.name}.{label}": each for label, each in (duties | claims).items()
    }
    return Join(*([f"{lemma.name}.{label}" for label in each] for each in (duties, claims)))
