"""Sets as data: the openings pipeline, and each command at ply 5 and at ply 6"""

from harness import Bench, Run

OPENINGS = 10000
POSITIONS = {5: 822518, 6: 9417681}
MEMORY_MB = 128


def report_openings(bench: Bench) -> None:
    """The pipeline that docs/sets.md begins with."""
    figure = "The masters' games to 10,000 balanced openings"
    games = bench.public_data("games")
    if not games:
        bench.skip(figure, "the public data is absent")
        return
    work, result = bench.scratch / "openings.set", bench.scratch / "openings.epd"
    balanced = ("--paths", "2..", "--score", "-50..50", "--search", 4)
    steps: list[tuple[object, ...]] = [
        ("build", "--from", *sorted(games.glob("masters-*.pgn.zst")), "--plies", 16, "--out", work),
        ("filter", work, *balanced, "--out", work),
        ("sample", work, "--count", OPENINGS, "--seed", 1, "--out", work),
        ("dump", work, "--out", result),
    ]
    seconds = sum(bench.chiptest("set", *step).seconds for step in steps)
    distinct = len(set(result.read_text().splitlines()))
    if distinct != OPENINGS:
        raise SystemExit(f"the pipeline gave {distinct} distinct openings")
    bench.report(figure, seconds, "s", at_most=60)


def run_commands(bench: Bench, depth: int) -> dict[str, Run]:
    count = POSITIONS[depth]
    whole, text, out = (bench.scratch / name for name in ("ply.set", "ply.fen", "out.set"))
    bench.chiptest("set", "build", "--depth", depth, "--threads", 2, "--out", whole)

    def run(*words: object) -> Run:
        return bench.chiptest("set", *words, "--threads", 2, "--memory", MEMORY_MB)

    runs = {
        "set dump": run("dump", whole, "--out", text),
        "set has --from": run("has", whole, "--from", text),
        "set build --from": run("build", "--from", text, "--out", out),
        "set filter --score": run("filter", whole, "--score", "-30..30", "--out", out),
        "set sample, a tenth": run("sample", whole, "--count", count // 10, "--out", out),
    }
    counts = runs["set has --from"].json["found"], runs["set build --from"].json["positions"]
    if counts != (count, count):
        raise SystemExit(f"ply {depth} as text gave {counts} positions")
    for path in (whole, text, out):
        path.unlink()
    return runs


def measure(bench: Bench) -> None:
    report_openings(bench)
    small, large = run_commands(bench, 5), run_commands(bench, 6)
    for name, run in large.items():
        rate = POSITIONS[6] / run.seconds
        least = 2 if name == "set has --from" else None
        bench.report(f"{name}, ply 6, two threads", rate / 1e6, "M positions/s", at_least=least)
        growth = POSITIONS[5] / small[name].seconds / rate
        bench.report("  time for each position, against ply 5", growth, "x", at_most=2)
        bench.report("  resident, the mapped sets included", run.peak_bytes / 1e6, "MB")
