"""The Python package: sets as planes and FENs, and what a call costs."""

from pathlib import Path

from harness import Bench, timed


def measure(bench: Bench) -> None:
    path = bench.scratch / "python.set"
    built = bench.chiptest("set", "build", "--depth", 5, "--out", path)
    dump = timed(bench.build / "chiptest", "set", "dump", path)
    rates = timed(
        ".venv/bin/python",
        "-B",
        Path(__file__).with_name("python_rates.py"),
        path,
        env={"PYTHONPATH": str(bench.build / "python")},
    ).json
    bench.report("Planes from a set", rates["planes"] / 1e6, "M positions/s")
    ratio = rates["planes"] * dump.seconds / built.json["positions"]
    bench.report("Planes from a set, speed", ratio, "x set dump")
    bench.report("Planes of shuffled indices", rates["shuffled"] / 1e3, "k positions/s")
    bench.report("FENs from a set", rates["fens"] / 1e6, "M positions/s")
    bench.report("moves() on sw", rates["sw"] / 1e3, "k calls/s")
    bench.report("moves() on rtl", rates["rtl"] / 1e3, "k calls/s")
    bench.report("A call through a worker", 1e6 / rates["worker"], "us")
