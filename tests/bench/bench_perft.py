"""Software perft, one thread and no hash unless said

`make bench PEERS='/path/to/mperft /path/to/gigantua'` times those programs too.
"""

import os
import shutil
import subprocess
from pathlib import Path

from harness import KIWIPETE, START, Bench, Run, timed

ENDING = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
POSITIONS = [("start", START, 7), ("Kiwipete", KIWIPETE, 6), ("rook ending", ENDING, 8)]
TIMES_STOCKFISH = {"avx512": 12.0, "avx2": 5.5, "portable": 2.0}
START_AT_DEPTH_8 = 84998978956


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


def measure_position(bench: Bench, name: str, fen: str, depth: int) -> None:
    stockfish = bench.stockfish(fen, depth)
    label = f"{name}, depth {depth}"
    bench.report(f"{label}: Stockfish", stockfish.nodes / stockfish.seconds / 1e6, "M leaves/s")
    for path, target in TIMES_STOCKFISH.items():
        if not can_run(bench, path):
            bench.skip(f"{label}: {path}", "this processor lacks it")
            continue
        seconds = perft(bench, fen, depth, stockfish.nodes, path=path).seconds
        bench.report(
            f"{label}: {path}", stockfish.seconds / seconds, "x Stockfish", at_least=target
        )
    for peer in map(Path, os.environ.get("PEERS", "").split()):
        seconds = time_peer(peer.expanduser().resolve(), fen, depth, stockfish.nodes)
        bench.report(f"{label}: {peer.name}", stockfish.seconds / seconds, "x Stockfish")


def measure_threads(bench: Bench) -> None:
    figure = "start, depth 7: two threads"
    if len(os.sched_getaffinity(0)) < 2:
        bench.skip(figure, "there is one core")
        return
    nodes = bench.stockfish().nodes
    one, two = (
        min(perft(bench, START, 7, nodes, "--threads", threads).seconds for _ in range(2))
        for threads in (1, 2)
    )
    bench.report(figure, one / two, "x one thread", at_least=1.8)


def measure_ranks(bench: Bench) -> None:
    """By the command's own clock, which leaves out the launcher's start."""
    figure = "start, depth 7: two ranks"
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
            *launcher, "-n", ranks, bench.build / "chiptest", "perft", "--depth", 7, "--json"
        )
        if run.json["nodes"] != bench.stockfish().nodes:
            raise SystemExit(f"{ranks} ranks counted {run.json['nodes']} nodes")
        return float(run.json["seconds"])

    one, two = (min(seconds(ranks) for _ in range(2)) for ranks in (1, 2))
    bench.report(figure, one / two, "x one process", at_least=1.8)


def measure(bench: Bench) -> None:
    for name, fen, depth in POSITIONS:
        measure_position(bench, name, fen, depth)
    measure_threads(bench)
    measure_ranks(bench)
    hashed = perft(bench, START, 8, START_AT_DEPTH_8, "--hash", 256)
    share = hashed.seconds / bench.stockfish().seconds
    bench.report("start, depth 8: 256 MB hash", share, "x Stockfish's depth 7", at_most=0.4)
    look_up = timed(bench.build / "time-lookup").json
    bench.report("piece look-up: three planes", look_up["planes"], "ns")
    bench.report("piece look-up: Calculon's rotations", look_up["rotation"], "ns")
