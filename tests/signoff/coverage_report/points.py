"""Reads the runs' counts."""

import re
import sys
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

BINS_WITHOUT_CHECKSUM = 2328  # ChipTest 0.1.0 wrote no checksum, and always this many


class Instance(NamedTuple):
    setting: str = ""  # the name of its run's folder, which gives any parameters
    scope: str = ""


@dataclass
class Point:
    """A block, a branch, a signal's bit or a functional bin, for all its instances."""

    kind: str  # "line", "toggle" or "functional"
    group: str  # the source file, or the plan's group
    line: int
    name: str
    hits: Counter[Instance] = field(default_factory=Counter)
    waiver: str = ""

    @property
    def covered(self) -> bool:
        # Verilator counts a bit's changes, so two in one run are a rise and a fall.
        return max(self.hits.values()) >= (2 if self.kind == "toggle" else 1)


Points = dict[tuple[str, ...], Point]


def count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(text)
    return int(text)


def read_bin(line: str, points: Points) -> None:
    group, name, hits = line.split("\t")
    point = points.setdefault((group, name), Point("functional", group, 0, name))
    point.hits[Instance()] += count(hits)


def read_verilator(line: str, setting: str, points: Points) -> None:
    packed, _, hits = line[len("C '\x01") :].rpartition("' ")
    fields = dict(pair.split("\x02", 1) for pair in packed.split("\x01"))
    if fields["f"].startswith(("rtl/sim/", "tests/")):
        return
    kind = "toggle" if fields["page"].startswith("v_toggle") else "line"
    key = (fields["f"], fields["l"], fields.get("n", ""), fields["o"])
    point = points.setdefault(key, Point(kind, fields["f"], int(fields["l"]), fields["o"]))
    # Every run starts from zeros, so a bit that is stuck at 1 changes once in each.
    instance = Instance(setting, fields["h"])
    before, now = point.hits[instance], count(hits)
    point.hits[instance] = max(before, now) if kind == "toggle" else before + now


def check_bins(path: Path, first: str, body: str) -> None:
    """A file that has lost its unhit bins would otherwise show full coverage."""
    mark = re.fullmatch(r"chiptest-coverage (\d+)( .*)?", first)
    if not mark or mark[1] != "1":
        sys.exit(f"{path}:1: damaged, or not a coverage file of a known version")
    if mark[2] and mark[2] != f" crc32 {zlib.crc32(body.encode()):08x}":
        sys.exit(f"{path} is damaged: its checksum is wrong")
    if not mark[2] and body.count("\n") != BINS_WITHOUT_CHECKSUM:
        sys.exit(f"{path} is damaged: it should have {BINS_WITHOUT_CHECKSUM} bins")


def read_runs(paths: list[Path]) -> list[Point]:
    points: Points = {}
    verilator_sizes = {}
    for path in paths:
        try:
            first, _, body = path.read_text("utf-8-sig", "replace").partition("\n")
        except OSError as cause:
            sys.exit(f"cannot read {path}: {cause.strerror}")
        from_verilator = first == "# SystemC::Coverage-3"
        body = body.rstrip("\n") + "\n"
        if from_verilator:
            verilator_sizes[path] = body.count("\n")
        else:
            check_bins(path, first, body)
        for number, line in enumerate(body.split("\n")[:-1], 2):
            try:
                if from_verilator:
                    read_verilator(line, path.parent.name, points)
                else:
                    read_bin(line, points)
            except (KeyError, ValueError):
                sys.exit(f"{path}:{number}: the file is damaged: this line cannot be read")
    for path, size in verilator_sizes.items():
        if any(
            size < most for other, most in verilator_sizes.items() if other.parent == path.parent
        ):
            sys.exit(f"{path} is damaged, or from other RTL: it has fewer points than another run")
    return list(points.values())
