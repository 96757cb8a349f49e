"""Software perft, one thread and no hash unless said

`make bench PEERS='/path/to/mperft /path/to/gigantua'` times those programs too, and
`BASELINE=/path/to/build` another version of ChipTest.
"""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness import KIWIPETE, START, Bench, Run, timed

MIDDLEGAME = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"
ENDING = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
START_AT_DEPTH_8 = 84998978956
TIMES_STOCKFISH = {"avx512": 24.0, "avx2": 24.0, "neon": None, "portable": 10.0}

# The kernel was not tuned on these.
OPENINGS = {
    "Ruy Lopez": "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7",
    "Najdorf": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
    "Winawer": "e4 e6 d4 d5 Nc3 Bb4 e5 c5",
    "Queen's Gambit": "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3",
    "King's Indian": "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O",
    "Scandinavian": "e4 d5 exd5 Qxd5 Nc3 Qe5+ Be2",
}


@dataclass(frozen=True)
class Count:
    name: str
    fen: str
    depth: int
    nodes: int
    beside_stockfish: bool  # which takes most of a minute for one


COUNTS = [
    Count("start", START, 7, 3195901860, True),
    Count("Kiwipete", KIWIPETE, 6, 8031647685, True),
    Count("middlegame", MIDDLEGAME, 6, 6923051137, False),
    Count("rook ending", ENDING, 8, 3009794393, False),
]


def can_run(bench: Bench, path: str) -> bool:
    command = [str(bench.build / "chiptest"), "perft", "--depth", "1"]
    environment = os.environ | {"CHIPTEST_SIMD": path}
    return subprocess.run(command, env=environment, capture_output=True).returncode == 0


def perft(bench: Bench, fen: str, depth: int, nodes: int, *options: object, path: str = "") -> Run:
    run = bench.chiptest(
        "perft", "--fen", fen, "--depth", depth, *options, env={"CHIPTEST_SIMD": path}
    )
    if run.json["nodes"] != nodes:
        raise SystemExit(f"{run.json['nodes']} nodes, not {nodes}, at depth {depth} of {fen}")
    return run


def time_peer(program: Path, fen: str, depth: int, nodes: int) -> float:
    """The file's name says whose command line it has."""
    if "gigantua" in program.name.lower():
        return timed(program, fen, depth, nodes).seconds  # it fails unless it counts `nodes`
    if "mperft" not in program.name.lower():
        raise SystemExit(f"PEERS: the name of {program} holds neither 'mperft' nor 'gigantua'")
    run = timed(program, "--fen", fen, "--depth", depth, "--bulk")
    if str(nodes) not in run.output.split():
        raise SystemExit(f"{program} did not count {nodes} nodes")
    return run.seconds


def best_seconds(bench: Bench, count: Count, path: str = "") -> float:
    return min(
        perft(bench, count.fen, count.depth, count.nodes, path=path).seconds for _ in range(3)
    )


def measure_count(bench: Bench, count: Count, paths: list[str]) -> None:
    label = f"{count.name}, depth {count.depth}"
    seconds = {path: best_seconds(bench, count, path) for path in paths}
    for path in paths:
        bench.report(f"{label}: {path}", count.nodes / seconds[path] / 1e6, "M leaves/s")
        if count.beside_stockfish:
            times = bench.stockfish(count.fen, count.depth).seconds / seconds[path]
            bench.report(f"{label}: {path}", times, "x Stockfish", at_least=TIMES_STOCKFISH[path])
    for peer in map(Path, os.environ.get("PEERS", "").split()):
        theirs = time_peer(peer.expanduser().resolve(), count.fen, count.depth, count.nodes)
        bench.report(
            f"{label}: {paths[0]}", theirs / seconds[paths[0]], f"x {peer.name}", at_least=3
        )


def measure_openings(bench: Bench, paths: list[str]) -> None:
    baseline = bench.baseline("openings, depth 6")
    if not baseline:
        return
    for path in (path for path in paths if path != "portable" and can_run(baseline, path)):
        for name, moves in OPENINGS.items():
            job = ("perft", "--moves", moves, "--depth", 6)
            runs = [
                build.chiptest(*job, env={"CHIPTEST_SIMD": path})
                for _ in range(2)
                for build in (bench, baseline)
            ]
            if len({run.json["nodes"] for run in runs}) != 1:
                raise SystemExit(f"the baseline has another count after {moves}")
            ours, theirs = (min(run.seconds for run in runs[first::2]) for first in (0, 1))
            bench.report(f"{name}, depth 6: {path}", theirs / ours, "x baseline", at_least=1.4)


def measure_threads(bench: Bench) -> None:
    figure = "start, depth 8: two threads"
    if len(os.sched_getaffinity(0)) < 2:
        bench.skip(figure, "there is one core")
        return
    one, two = (
        perft(bench, START, 8, START_AT_DEPTH_8, "--threads", threads).seconds for threads in (1, 2)
    )
    bench.report(figure, one / two, "x one thread", at_least=1.8)


def measure_ranks(bench: Bench) -> None:
    """By the command's own clock, which leaves out the launcher's start."""
    figure = "start, depth 8: two ranks"
    if len(os.sched_getaffinity(0)) < 2:
        bench.skip(figure, "there is one core")
        return
    if not (bench.build / "chiptest-mpi").exists() or not shutil.which("mpirun"):
        bench.skip(figure, "Open MPI is missing")
        return
    launcher = ["mpirun", "--host", "localhost", "--oversubscribe", "--bind-to", "none"]
    launcher += ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
    launcher += ["--mca", "oob_tcp_if_include", "lo"]
    launcher += ["--allow-run-as-root"] if os.geteuid() == 0 else []

    def seconds(ranks: int) -> float:
        run = timed(
            *launcher, "-n", ranks, bench.build / "chiptest", "perft", "--depth", 8, "--json"
        )
        if run.json["nodes"] != START_AT_DEPTH_8:
            raise SystemExit(f"{ranks} ranks counted {run.json['nodes']} nodes")
        return float(run.json["seconds"])

    one, two = (seconds(ranks) for ranks in (1, 2))
    bench.report(figure, one / two, "x one process", at_least=1.8)


def measure(bench: Bench) -> None:
    paths = [path for path in TIMES_STOCKFISH if can_run(bench, path)]
    for path in (path for path in TIMES_STOCKFISH if path not in paths):
        bench.skip(path, "this processor lacks it")
    for count in COUNTS:
        measure_count(bench, count, paths)
    measure_openings(bench, paths)
    measure_threads(bench)
    measure_ranks(bench)
    hashed = perft(bench, START, 8, START_AT_DEPTH_8, "--hash", 256)
    share = hashed.seconds / bench.stockfish().seconds
    bench.report("start, depth 8: 256 MB hash", share, "x Stockfish's depth 7", at_most=0.25)
    look_up = timed(bench.build / "time-lookup").json
    bench.report("piece look-up: three planes", look_up["planes"], "ns")
    bench.report("piece look-up: Calculon's rotations", look_up["rotation"], "ns")
