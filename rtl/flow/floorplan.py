"""Gives each block RAM of an ECP5 design its site.

Left to itself, nextpnr's static placer often never gets the RAMs apart. When it does, it moves them
to their sites only after the logic has settled around them.
"""

import json
import re
from collections import defaultdict
from typing import NamedTuple

RAM = "DP16KD"
# Along a core's sites, so that memories which share signals are neighbours. Any other comes last.
MEMORIES = ["u_stack", "u_tree", "killers", "entries", "u_history", "u_key", "u_sums"]


class Site(NamedTuple):
    x: int
    y: int
    name: str


def only_rams(count: int) -> str:
    """A netlist that fills every site, for `read_sites` once it is placed."""
    cells = {f"ram{index}": {"type": RAM} for index in range(count)}
    return json.dumps({"modules": {"top": {"attributes": {"top": 1}, "cells": cells}}})


def read_sites(placed: str) -> list[Site]:
    cells = json.loads(placed)["modules"]["top"]["cells"].values()
    names = [cell["attributes"]["NEXTPNR_BEL"] for cell in cells if cell["type"] == RAM]
    numbers = {name: re.findall(r"\d+", name) for name in names}
    return sorted(Site(int(x), int(y), name) for name, (x, y, _) in numbers.items())


def _regions(sites: list[Site], cores: int) -> list[list[Site]]:
    """Equal shares, cut across the longer side. Every other is turned, to keep a chain short."""
    if cores == 1:
        return [sites]
    xs, ys = [site.x for site in sites], [site.y for site in sites]
    wide = max(xs) - min(xs) > max(ys) - min(ys)
    ordered = sorted(sites, key=lambda site: (site.x, site.y) if wide else (site.y, site.x))
    cut = len(sites) * (cores // 2) // cores
    later = _regions(ordered[cut:], cores - cores // 2)
    return _regions(ordered[:cut], cores // 2) + later[::-1]


def _path(region: list[Site], needed: int, middle: float) -> list[Site]:
    """Out to the die's edge along one row and back along the next, leaving the middle to logic."""
    by_row: dict[int, list[Site]] = defaultdict(list)
    right = sum(site.x for site in region) > middle * len(region)
    for site in sorted(region, reverse=right):
        by_row[site.y].append(site)
    rows = [by_row[y] for y in sorted(by_row)]
    if sum(map(len, rows[:2])) >= needed:
        rows = rows[:2]
    width = 1
    while sum(len(row[:width]) for row in rows) < needed:
        width += 1
    return [site for turn, row in enumerate(rows) for site in row[:width][:: 1 if turn % 2 else -1]]


def _rank(name: str) -> tuple[int, list[int], str]:
    kind = next((index for index, part in enumerate(MEMORIES) if part in name), len(MEMORIES))
    return kind, [int(number) for number in re.findall(r"\d+", name)], name


def with_rams_placed(netlist: str, top: str, sites: list[Site]) -> str:
    design = json.loads(netlist)
    cells = design["modules"][top]["cells"]
    by_core: dict[int, list[str]] = defaultdict(list)
    for name in sorted((name for name in cells if cells[name]["type"] == RAM), key=_rank):
        owner = re.search(r"g_core\[(\d+)\]", name)
        by_core[int(owner[1]) if owner else 0].append(name)

    middle = (sites[0].x + sites[-1].x) / 2
    left_over = []
    for core, region in enumerate(_regions(sites, max(by_core, default=0) + 1)):
        names = by_core[core]
        path = _path(region, min(len(names), len(region)), middle)
        left_over += names[len(path) :]
        for name, site in zip(names, path, strict=False):
            cells[name]["attributes"]["BEL"] = site.name
            sites = [other for other in sites if other != site]
    for name, site in zip(left_over, sites, strict=False):
        cells[name]["attributes"]["BEL"] = site.name
    return json.dumps(design)
