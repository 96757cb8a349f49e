"""Position sets: building, size and look-ups"""

import ctypes
import filecmp
import mmap
import os
import random
import subprocess
from pathlib import Path

from harness import Bench, Run, timed

KNOWN_POSITIONS = {6: 9417681, 7: 96400068}
LOOK_UPS = 40
TIGHT_MB = 128


def build(bench: Bench, depth: int, path: Path, *options: object) -> Run:
    run = bench.chiptest("set", "build", "--depth", depth, "--out", path, "--threads", 2, *options)
    if run.json["positions"] != KNOWN_POSITIONS[depth]:
        raise SystemExit(f"ply {depth} has {run.json['positions']} positions")
    return run


def cached_pages(descriptor: int) -> int:
    """How many of a file's pages are in memory."""
    with mmap.mmap(descriptor, 0, access=mmap.ACCESS_COPY) as mapped:
        start = ctypes.c_void_p(ctypes.addressof(ctypes.c_char.from_buffer(mapped)))
        pages = ctypes.create_string_buffer(-(-len(mapped) // mmap.PAGESIZE))
        if ctypes.CDLL(None).mincore(start, ctypes.c_size_t(len(mapped)), pages):
            raise SystemExit("mincore failed")
        return len(pages.raw) - pages.raw.count(0)


def random_line(bench: Bench, chooser: random.Random, plies: int) -> str:
    line = ""
    for _ in range(plies):
        moves = bench.chiptest("moves", "--moves", line).json["moves"]
        line += f" {chooser.choice(moves)}" if moves else ""
    return line


def report_pages(bench: Bench, path: Path, depth: int) -> None:
    """Empties the page cache of the set, runs `set has`, and counts the pages that came back."""
    figure = f"Pages that a cold look-up reads, ply {depth}"
    chooser = random.Random(depth)
    pages = 0
    with path.open("rb") as file:
        for look_up in range(LOOK_UPS):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            if cached_pages(file.fileno()):
                bench.skip(figure, "this file system keeps its pages")
                return
            # Every other line is a ply short, and so is not in the set.
            line = random_line(bench, chooser, depth - look_up % 2)
            command = [str(bench.build / "chiptest"), "set", "has", str(path), "--moves", line]
            if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode > 1:
                raise SystemExit(f"set has failed after {line}")
            pages += cached_pages(file.fileno())
    bench.report(figure, pages / LOOK_UPS, "with the header", at_most=6)


def time_look_ups(bench: Bench, path: Path, depth: int) -> dict[str, float]:
    times = timed(bench.build / "time-find", path, depth).json
    if times["found"] < 0.99:
        raise SystemExit(f"{path} holds {times['found']:.0%} of the random lines")
    return times


def report_look_ups(bench: Bench, paths: dict[int, Path]) -> None:
    times = {depth: time_look_ups(bench, path, depth) for depth, path in paths.items()}
    for depth, each in times.items():
        bench.report(f"One look-up, ply {depth}", each["one"], "ns")
        bench.report("  in bulk, random order, one thread", 1e3 / each["many"], "M positions/s")
    figure = "One look-up, against the baseline's file of ply 6"
    if baseline := bench.baseline(figure):
        old_path = bench.scratch / "baseline.set"
        build(baseline, 6, old_path)
        ratio = times[6]["one"] / time_look_ups(bench, old_path, 6)["one"]
        bench.report(figure, ratio, "x the time", at_most=2)
        old_path.unlink()


def report_games(bench: Bench) -> None:
    figure = "The masters' first 50 plies on disk"
    games = bench.public_data("games")
    if not games:
        bench.skip(figure, "the public data is absent")
        return
    path = bench.scratch / "masters.set"
    sources = sorted(games.glob("masters-*.pgn.zst"))
    result = bench.chiptest("set", "build", "--from", *sources, "--plies", "..50", "--out", path)
    each = result.json["bytes"] / result.json["positions"]
    bench.report(figure, each, "bytes a position", at_most=12)
    path.unlink()


def measure(bench: Bench) -> None:
    paths = {depth: bench.scratch / f"ply{depth}.set" for depth in KNOWN_POSITIONS}
    runs = {depth: build(bench, depth, path) for depth, path in paths.items()}
    for depth, run in runs.items():
        each = run.json["bytes"] / KNOWN_POSITIONS[depth]
        bench.report(f"Ply {depth} on disk", each, "bytes a position", at_most=6)
    report_games(bench)

    bench.report("Ply 7, written, two threads", runs[7].seconds, "s")
    ratio = runs[7].seconds / bench.stockfish().seconds
    bench.report("  against Stockfish's perft 7", ratio, "of its time", at_most=0.5)
    growth = runs[7].seconds / KNOWN_POSITIONS[7] / (runs[6].seconds / KNOWN_POSITIONS[6])
    bench.report("  for each position, against ply 6", growth, "x", at_most=1.5)
    bench.report("  resident", runs[7].peak_bytes / 1e6, "MB", at_most=400)

    tight_path = bench.scratch / "tight.set"
    tight = build(bench, 7, tight_path, "--memory", TIGHT_MB)
    if not filecmp.cmp(tight_path, paths[7], shallow=False):
        raise SystemExit(f"--memory {TIGHT_MB} gave other bytes")
    tight_path.unlink()
    ratio = tight.seconds / runs[7].seconds
    bench.report(f"The same bytes with --memory {TIGHT_MB}", ratio, "x the time", at_most=3)
    bench.report("  resident", tight.peak_bytes / 2**20, "MB", at_most=TIGHT_MB)

    report_look_ups(bench, paths)
    for depth, path in paths.items():
        report_pages(bench, path, depth)
        path.unlink()
