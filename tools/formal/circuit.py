"""Turns a proof's Verilog into an and-inverter graph, with Yosys."""

from dataclasses import dataclass
from pathlib import Path

from .declarations import Proof, ProofError
from .programs import Workshop

PDR_MODEL = "model.aig"


@dataclass
class Circuit:
    """As in AIGER, a literal is twice a variable, plus one if inverted; 0 is false."""

    variables: int
    inputs: list[int]
    registers: list[tuple[int, int, int]]  # its literal, the next value, the first (or itself)
    gates: list[tuple[int, int, int]]
    signals: dict[str, list[int]]

    def properties(self, kind: str) -> dict[str, int]:
        """The literal of each "assert", "assume" or "cover", by label."""
        return {
            name.removesuffix(f".{kind}"): bits[0]
            for name, bits in sorted(self.signals.items())
            if name.endswith(f".{kind}")
        }


def _script(proof: Proof, rtl: Path, out: Path) -> list[str]:
    directories = list(dict.fromkeys([rtl, proof.directory.parent, proof.directory]))
    files = [path for each in directories for path in sorted(each.glob("*.v"))]
    files += sorted(proof.directory.glob("*.sv")) + [rtl / name for name in proof.files]
    includes = " ".join(f"-I{each}" for each in directories)
    parameters = "".join(f" -chparam {key} {value}" for key, value in proof.parameters.items())
    script = [
        f"read_verilog -sv -formal -defer {includes} {' '.join(map(str, dict.fromkeys(files)))}",
        f"hierarchy -check -top {proof.top}{parameters}",
        "setattr -set shown 1 A:top w:* %i w:*$* %d",
        "proc -norom",
        "flatten",
        "memory -nordff",
    ]
    for pattern in proof.cut:
        script += [f"select -assert-any w:{pattern}", f"cutpoint w:{pattern}"]
    script += [
        "setattr -set keep 1 a:shown",
        "opt_expr -keepdc",
        "opt_clean",
        "check -assert",
        "setundef -anyseq",
        "async2sync",
        "dffunmap",
        "techmap",
        "setundef -undriven -anyseq",
        "aigmap",
    ]
    if proof.method == "pdr":
        script += ["design -push-copy", "chformal -cover -remove", "delete -output", "opt_clean"]
        script += [f"write_aiger -zinit {out / PDR_MODEL}", "design -pop"]
    return script + [
        "rename -enumerate -pattern unlabelled_% t:$assert t:$assume t:$cover",
        f"techmap -map {Path(__file__).parent / 'properties.v'}",
        "aigmap",
        "expose a:shown i:* %d",
        f"write_aiger -ascii -map {out / 'circuit.map'} {out / 'circuit.aag'}",
    ]


def _read(out: Path) -> Circuit:
    lines = (out / "circuit.aag").read_text().splitlines()
    variables, *sizes = map(int, lines[0].split()[1:6])
    rows = ([int(word) for word in line.split()] for line in lines[1:])
    inputs, registers, outputs, gates = ([next(rows) for _ in range(size)] for size in sizes)
    bits: dict[str, dict[int, int]] = {}
    for line in (out / "circuit.map").read_text().splitlines():
        kind, index, bit, name = line.split(maxsplit=3)
        if kind in ("input", "output") and "_TECHMAP_" not in name:
            ports = inputs if kind == "input" else outputs
            bits.setdefault(name, {})[int(bit)] = ports[int(index)][0]
    return Circuit(
        variables + 1,
        [row[0] for row in inputs],
        [(row[0], row[1], row[2] if len(row) > 2 else 0) for row in registers],
        [(gate, left, right) for gate, left, right in gates],
        {name: [each[bit] for bit in sorted(each)] for name, each in bits.items()},
    )


def elaborate(proof: Proof, rtl: Path, workshop: Workshop) -> Circuit:
    out = workshop.directory
    (out / "circuit.ys").write_text("\n".join(_script(proof, rtl, out)) + "\n")
    result = workshop.run("yosys", "-q", "-l", out / "circuit.log", out / "circuit.ys")
    if result.returncode != 0:
        raise ProofError("Yosys failed\n" + "\n".join(result.stdout.splitlines()[-8:]))
    return _read(out)
