"""Turns a proof's Verilog into a flat netlist, with Yosys."""

import json
import re
from pathlib import Path

from .cache import digest
from .circuit import WORD_CELLS, Circuit
from .declarations import Proof, ProofError
from .programs import Runner, identity
from .sources import Sources, find_sources

PDR_MODEL = "model.aig"


def _shells(proof: Proof) -> list[str]:
    return proof.omit + [module for lemma in proof.joined for module in (lemma.part, lemma.top)]


def _marked(proof: Proof) -> list[str]:
    """The modules whose ports must be found again after flattening."""
    return _shells(proof) + [proof.part] * bool(proof.part)


def _script(proof: Proof, sources: Sources, out: Path) -> list[str]:
    options = " ".join(f"-I{each}" for each in sources.directories) + " -DJOINED" * bool(
        proof.joined
    )
    parameters = "".join(f" -chparam {key} {value}" for key, value in proof.parameters.items())
    script = [f"read_verilog -sv -formal -defer {options} {each}" for each in sources.modules]
    script += [f"read_verilog -sv -formal -lib -defer {options} {each}" for each in sources.shells]
    script += [
        f"hierarchy -check -top {proof.top}{parameters}",
        "setattr -mod -unset blackbox =A:blackbox",
        "setattr -set keep 1 -set shown 1 A:top w:* %i w:*$* %d",
    ]
    for module in _marked(proof):
        its = f"A:hdlname=\\{module}"
        script += [
            f'setattr -set keep 1 -set port_of "{module}" {its} x:* %i',
            f"tee -q -o {out / module}.header dump -m {its} x:* %i",
        ]
    script += ["proc -norom -noopt", "setattr -mod -unset keep_hierarchy", "flatten"]
    taps = re.findall(r'\btap = "(.*?)"', "".join(sources.texts.values()))
    tapped = "".join(" w:*." + re.sub(r"[][]", "?", each) for each in taps)
    script.append(f"setattr -set keep 1 a:tap a:word_of{tapped}")
    for pattern in proof.cut:
        script += [f"select -assert-any w:{pattern}", f"cutpoint w:{pattern}"]
    words = " ".join(f"t:{cell} %d" for cell in WORD_CELLS)
    script += [
        "opt_expr -keepdc",
        "opt_clean -purge",
        "wreduce t:$add",
        "memory_collect",
        "memory_map" if proof.method == "pdr" else "memory_map -rom-only",
        "async2sync",
        "dffunmap",
        f"techmap t:* {words}",
        f"techmap t:* {words}",  # for the adders that a multiplier turns into
        f"write_json {out / 'netlist.json'}",
    ]
    if proof.method == "pdr":
        script += ["chformal -cover -remove", "delete -output", "techmap", "opt_clean"]
        script += ["setundef -undriven -anyseq", "aigmap", f"write_aiger -zinit {out / PDR_MODEL}"]
    return script


def fingerprint(proof: Proof, rtl: Path) -> str:
    """A hash of all that the netlist depends on, the same for any copy of the sources."""
    sources = find_sources(proof, rtl, _shells(proof))
    script = "\n".join(_script(proof, sources, Path())).replace(str(rtl), "rtl")
    texts = (path.read_text() for path in [Path(__file__), *sources.texts])
    return digest(identity("yosys"), script, *texts)


def _run_yosys(proof: Proof, rtl: Path, runner: Runner, out: Path) -> None:
    script = _script(proof, find_sources(proof, rtl, _shells(proof)), out)
    (out / "netlist.ys").write_text("\n".join(script) + "\n")
    result = runner.run("yosys", "-q", "-d", "-l", out / "netlist.log", out / "netlist.ys")
    if result.returncode != 0:
        raise ProofError("Yosys failed\n" + "\n".join(result.stdout.splitlines()[-8:]))
    modules = json.loads((out / "netlist.json").read_text())["modules"].values()
    top = next(module for module in modules if "top" in module["attributes"])
    top["settings"], top["directions"] = {}, {}
    for module in _marked(proof):
        header = (out / f"{module}.header").read_text()
        ports = re.findall(r"wire .*?(input|output) .*\\(\w+)", header)
        top["settings"][module] = re.findall(r"parameter \\(.*)", header)
        top["directions"][module] = {port: direction for direction, port in ports}
    for cell in top["cells"].values():
        del cell["attributes"], cell["hide_name"]
        cell.pop("port_directions", None)
    (out / "netlist.json").write_text(json.dumps(top, separators=(",", ":")))


def elaborate(proof: Proof, rtl: Path, runner: Runner, number: int = 0) -> Circuit:
    """Circuits that are to be joined need different numbers."""
    out = runner.directory / proof.name if number else runner.directory
    out.mkdir(exist_ok=True)
    key = fingerprint(proof, rtl)
    if not runner.cache.fetch(key, out):
        _run_yosys(proof, rtl, runner, out)
        runner.cache.keep(key, [out / "netlist.json", *out.glob(PDR_MODEL)])
    return Circuit(json.loads((out / "netlist.json").read_text()), _shells(proof), number)
