"""Merges Verilator's coverage files and those of `regress --coverage` into one HTML report."""

import argparse
import re
import sys
from collections import defaultdict
from html import escape
from pathlib import Path

from .points import Point, read_runs
from .waivers import CONSTANT, apply_waivers

KINDS = ("line", "toggle", "functional")
MOST_SHOWN = 20  # of a group's missed rows, outside the report
STYLE = """body { font: 15px system-ui; margin: 2em auto; max-width: 62em; padding: 0 1em }
td { padding: .15em 1em .15em 0; vertical-align: top } .missed { color: #c22; font-weight: bold }"""


def missed(points: list[Point]) -> list[Point]:
    return [point for point in points if not point.covered and not point.waiver]


def summary(points: list[Point]) -> str:
    """The share is rounded down, so that 100 means every point."""
    hit = sum(point.covered for point in points)
    reachable = hit + len(missed(points))
    constant = sum(point.waiver == CONSTANT for point in points)
    notes = {"constant": constant, "waived": len(points) - reachable - constant}
    share = 10000 * hit // reachable / 100 if reachable else 100
    rest = "".join(f", {count} {note}" for note, count in notes.items() if count)
    return f"{share:g}% of {reachable}{rest}"


def table_rows(points: list[Point]) -> dict[tuple[str, str], list[str]]:
    """A signal's bits share a row when they share a fate."""
    rows: dict[tuple[str, str], list[str]] = defaultdict(list)
    for point in sorted(points, key=lambda point: point.line):
        fate = "covered" if point.covered else point.waiver or "MISSED"
        if point.kind == "toggle":
            signal, _, bit = point.name.rstrip("]").partition("[")
            rows[f"{point.line}: {signal}", fate].append(bit)
        else:
            name = f"{point.line}: {point.name}" if point.line else point.name
            rows[name, fate].append(f"{sum(point.hits.values())} hits")
    return rows


def section(group: str, points: list[Point]) -> str:
    rows = "".join(
        f"<tr{' class=missed' * (fate == 'MISSED')}><td>{escape(name)}<td>{escape(fate)}"
        f"<td>{escape(' '.join(details))}\n"
        for (name, fate), details in table_rows(points).items()
    )
    return (
        f"<details{' open' * bool(missed(points))}><summary>{escape(group)}: {summary(points)}"
        f"</summary><table>{rows}</table></details>\n"
    )


def page(by_kind: dict[str, list[Point]]) -> str:
    parts = [
        "<!doctype html><html lang=en><meta charset=utf-8><title>ChipTest coverage</title>"
        f"<style>{STYLE}</style><h1>ChipTest coverage</h1>\n"
    ]
    for kind, points in by_kind.items():
        parts.append(f"<h2>{kind.title()}: {summary(points)}</h2>\n")
        for group in sorted({point.group for point in points}):
            parts.append(section(group, [point for point in points if point.group == group]))
    return "".join(parts)


def main() -> int:
    parser = argparse.ArgumentParser(prog="coverage_report", description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True, help="the HTML file")
    parser.add_argument("--rows", type=Path, help="write the sign-off's rows here")
    parser.add_argument("--waivers", type=Path, default=Path(__file__).with_name("waivers.toml"))
    parser.add_argument("--label", help="what the rows are of, if not the fast core")
    parser.add_argument("--absent", help="a regular expression for the 'group: bin's that it lacks")
    parser.add_argument("--no-bins", action="store_true", help="it has no functional plan")
    options = parser.parse_args()

    points = read_runs(options.runs)
    if options.absent:
        points = [p for p in points if not re.search(options.absent, f"{p.group}: {p.name}")]
    has_rtl = any(point.kind != "functional" for point in points)
    stale = apply_waivers(points, options.waivers) if has_rtl else []
    by_kind = {kind: own for kind in KINDS if (own := [p for p in points if p.kind == kind])}
    needed = KINDS[:2] if options.no_bins else KINDS
    if options.rows and (absent := [kind for kind in needed if kind not in by_kind]):
        sys.exit(f"the runs hold no {' or '.join(absent)} coverage, which the sign-off needs")
    options.out.write_text(page(by_kind))
    rows = "".join(
        f"{kind.title()} coverage\t{summary(own)}\t{'FAIL' if missed(own) else 'pass'}\n"
        for kind, own in by_kind.items()
    )
    if has_rtl:
        rows += f"Coverage waivers\t{len(stale)} stale\t{'FAIL' if stale else 'pass'}\n"
    if options.label:
        rows = re.sub(r"(?m)^.", lambda first: f"{options.label}: {first[0].lower()}", rows)
    if options.rows:
        options.rows.write_text(rows)
    for line in stale:
        print(line, file=sys.stderr)
    for group in sorted({point.group for point in missed(points)}):
        own = [point for point in missed(points) if point.group == group]
        for (name, _), details in list(table_rows(own).items())[:MOST_SHOWN]:
            print(f"missed: {group}: {name} {' '.join(details)}", file=sys.stderr)
    print(f"{rows}The report is {options.out}")
    return 1 if missed(points) or stale else 0


sys.exit(main())
