"""Finds the bits that synthesis ties to a constant, such as rank 1 of a ray that goes north."""

import json
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from .points import Instance
from .propagation import constant_nets

# The benches' instances, and the modules that they are
TOPS = {
    "chiptest_probed.u_chip": "chiptest",
    "chiptest_interfaces.u_wishbone": "chiptest_wishbone",
    "chiptest_interfaces.u_axil": "chiptest_axil",
    "chiptest_interfaces.u_serial": "chiptest_serial",
}
FLATTEN = (
    "setattr -mod -unset keep_hierarchy; proc -noopt; opt_clean; flatten; "
    "opt_expr -fine -mux_undef; opt_clean"
)


def reading(top: str) -> str:
    def files(*patterns: str) -> str:
        return " ".join(str(path) for each in patterns for path in sorted(Path("rtl").glob(each)))

    read = "read_verilog -sv -Irtl -Irtl/bus -Irtl/link"
    if top == "chiptest":
        return f"{read} -defer {files('*.v')}"
    return f"{read} -lib rtl/chiptest.v; {read} -defer {files('bus/*.v', 'link/*.v')}"


@cache
def constant_bits(top: str, setting: str) -> frozenset[str]:
    """By their paths from the top. The setting is a word such as CORES-2_EVAL-0."""
    parameters = "".join(
        f" -chparam {n} {v}" for n, v in re.findall(r"([A-Z][A-Z0-9]*)-(\d+)", setting)
    )
    with tempfile.NamedTemporaryFile("r", suffix=".json") as netlist:
        script = (
            f"{reading(top)}; hierarchy -top {top}{parameters}; rename -top top; {FLATTEN}; "
            f"write_json {netlist.name}"
        )
        subprocess.run(["yosys", "-qq", "-p", script], check=True)
        module = json.load(netlist)["modules"]["top"]
    constants = constant_nets(list(module["cells"].values()))
    return frozenset(
        name if len(net["bits"]) == 1 else f"{name}[{place}]"
        for name, net in module["netnames"].items()
        for place, bit in enumerate(net["bits"])
        if bit in constants
    )


def is_constant(instance: Instance, bit: str) -> bool:
    path = f"{instance.scope}.{bit}"
    return any(
        path.partition(f"{scope}.")[2] in constant_bits(top, instance.setting)
        for scope, top in TOPS.items()
        if f"{scope}." in path
    )
