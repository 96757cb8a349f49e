"""Position sets from the start position"""

import ctypes
import filecmp
import mmap
import os
import random
import subprocess
from pathlib import Path

from harness import Bench, Run

KNOWN_POSITIONS = {4: 72078, 6: 9417681, 7: 96400068}
LOOK_UPS = 40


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
    bench.report(figure, pages / LOOK_UPS, "with the header", at_most=3)


def measure(bench: Bench) -> None:
    paths = {depth: bench.scratch / f"ply{depth}.set" for depth in KNOWN_POSITIONS}
    runs = {depth: build(bench, depth, path) for depth, path in paths.items()}
    each = {depth: run.seconds / KNOWN_POSITIONS[depth] for depth, run in runs.items()}
    count = KNOWN_POSITIONS[6]
    bench.report("Ply 6 on disk", runs[6].json["bytes"] / count, "bytes a position", at_most=30)
    bench.report("Ply 6 in memory", runs[6].peak_bytes / count, "bytes a position", at_most=64)
    bench.report("Ply 7, written, two threads", runs[7].seconds, "s")
    ratio = runs[7].seconds / bench.stockfish().seconds
    bench.report("  against Stockfish's perft 7", ratio, "of its time", at_most=1.5)
    bench.report("  for each position, against ply 6", each[7] / each[6], "x", at_most=1.5)

    tight_path = bench.scratch / "tight.set"
    tight = build(bench, 7, tight_path, "--memory", 512)
    if not filecmp.cmp(tight_path, paths[7], shallow=False):
        raise SystemExit("--memory 512 gave other bytes")
    tight_path.unlink()
    ratio = tight.seconds / runs[7].seconds
    bench.report("The same bytes with --memory 512", ratio, "x the time", at_most=3)
    bench.report("  resident", tight.peak_bytes / 1e6, "MB", at_most=600)

    for depth, path in paths.items():
        report_pages(bench, path, depth)
        path.unlink()
