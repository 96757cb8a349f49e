"""Makes Verilator's coverage counters cheap. Usage: quicken.py FOLDER/VNAME

It tests every bit of every signal in every cycle, and counts with atomic instructions. This puts a
signal's tests under one test for any change, and counts plainly. So a process may have only one
such model. Code of another layout than 5.006's is left as it is.
"""

import re
import sys
from itertools import groupby
from pathlib import Path

ATOMIC = re.compile(r"(vlSymsp->__Vcoverage\[\d+\])\.fetch_add\(1, std::memory_order_relaxed\)")
STATEMENT = re.compile(r"^(?=    [^ }]|[^ ])", re.MULTILINE)
TOGGLE = re.compile(
    r"    if (\([^{};]*\)) \{\n +vlSymsp->__Vcoverage[^;]*;\n"
    r" +vlSelf->(\w*__Vtogcov__\w+)[^;]*;\n    \}\n"
)
VARIABLE = re.compile(r"\b[a-z_]\w*(?:->\w+)?(?:\[\w+\])*")
NOT_A_VARIABLE = re.compile(r"\b(\d\w*|[CSIQ]Data)\b|\W")
FEWEST_BITS = 4


def signal_of(statement: str) -> str:
    toggle = TOGGLE.fullmatch(statement)
    return toggle[2] if toggle else ""


def guarded(statements: list[str]) -> str:
    """The tests can find nothing new unless something that they read has changed."""
    text = "".join(statements)
    tests = " ".join(toggle[1] for toggle in TOGGLE.finditer(text))
    if len(statements) < FEWEST_BITS or NOT_A_VARIABLE.sub("", VARIABLE.sub("", tests)):
        return text
    read = sorted(set(VARIABLE.findall(tests)))
    changed = " | ".join(f"(seen[{i}] ^ {name})" for i, name in enumerate(read))
    noted = " ".join(f"seen[{i}] = {name};" for i, name in enumerate(read))
    return (
        f"    {{ static bool ran; static QData seen[{len(read)}];\n"
        f"    if (!ran || {changed}) {{\n{text}    ran = true; {noted} }} }}\n"
    )


def quickened(code: str) -> str:
    runs = groupby(STATEMENT.split(code), signal_of)
    code = "".join(guarded(list(run)) if signal else "".join(run) for signal, run in runs)
    return ATOMIC.sub(r"++reinterpret_cast<uint32_t &>(\1)", code)


if __name__ == "__main__":
    prefix = Path(sys.argv[1])
    for path in prefix.parent.glob(f"{prefix.name}___024root__DepSet_*[0-9].cpp"):
        path.write_text(quickened(path.read_text()))
