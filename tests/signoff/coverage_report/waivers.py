"""Sets apart the points that cannot be reached: constant bits, and those in waivers.toml."""

import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

from .constants import is_constant
from .points import Point

CONSTANT = "wired to a constant"


def names_point(item: str, point: Point, masks: dict[str, str]) -> bool:
    if item.startswith("line ") != (point.kind == "line"):
        return False
    if point.kind == "line":
        lines = Path(point.group).read_text().splitlines()
        text = item.removeprefix("line ")
        return [point.line] == [number for number, line in enumerate(lines, 1) if text in line]
    signal, _, index = point.name.rstrip("]").rpartition("[")
    signal, bit = (signal, int(index)) if signal else (index, 0)
    if span := re.fullmatch(r"(.*)\[(\d+):(\d+)\]", item):
        return fnmatchcase(signal, span[1]) and int(span[3]) <= bit <= int(span[2])
    pattern, _, mask = item.partition(" & ")
    mask = masks.get(mask, mask)
    return fnmatchcase(signal, pattern) and (not mask or bool(int(mask, 16) >> bit & 1))


def apply_waivers(points: list[Point], path: Path) -> list[str]:
    """Gives the stale items: those whose points are all covered, constant or gone."""
    missed = [point for point in points if point.kind != "functional" and not point.covered]
    for point in missed:
        if point.kind == "toggle" and all(is_constant(each, point.name) for each in point.hits):
            point.waiver = CONSTANT
    missed = [point for point in missed if not point.waiver]
    table = tomllib.loads(path.read_text())
    stale = []
    for reason, files in table["waivers"].items():
        for file, items in files.items():
            own = [point for point in missed if point.group == f"rtl/{file}"]
            for item in items:
                named = [point for point in own if names_point(item, point, table["masks"])]
                for point in named:
                    point.waiver = reason
                if not named:
                    stale.append(f"{path}: '{item}' waives nothing in rtl/{file}")
    return stale
