"""Writes the bus wrappers and the link with their mutants in them, or runs their bench on each."""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .mutants import INTERFACES, Mutant, choose, with_all

COUNT, SEED = 250, 1
LEAST_PERCENT = 95
SURVIVORS = Path(__file__).parents[1] / "interfaces/survivors.toml"


def is_caught(program: Path, number: int) -> bool:
    environment = os.environ | {"CHIPTEST_MUTANT": str(number)}
    run = subprocess.run([program], env=environment, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"mutant {number}: exit {run.returncode} from {program}\n{run.stderr}")
    return run.returncode == 1


def reason_for(mutant: Mutant) -> str:
    """Why no host can tell it from the design, or nothing."""
    change = re.sub(r"\s+", " ", str(mutant))
    reasons = tomllib.loads(SURVIVORS.read_text())
    return next((why for why, texts in reasons.items() if any(t in change for t in texts)), "")


def judge(program: Path, mutants: dict[int, Mutant], listing: Path) -> str:
    if is_caught(program, 0):
        sys.exit(f"{program} fails without any mutant")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda number: is_caught(program, number), mutants))
    fates = [
        "caught" if caught else reason_for(mutant) or "SURVIVES"
        for mutant, caught in zip(mutants.values(), verdicts, strict=True)
    ]
    lines = (f"{number}\t{fates[number - 1]}\t{mutant}\n" for number, mutant in mutants.items())
    listing.write_text("".join(lines))
    caught, unexplained = sum(verdicts), fates.count("SURVIVES")
    left = len(fates) - caught
    enough = 100 * caught >= LEAST_PERCENT * len(fates)
    return (
        f"Buses and link: mutants caught\t{caught} of {len(fates)}\t"
        f"{'pass' if enough else 'FAIL'}\n"
        f"Buses and link: survivors with a reason\t{left - unexplained} of {left}\t"
        f"{'FAIL' if unexplained else 'pass'}\n"
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="mutation.interfaces", description=__doc__)
    parser.add_argument("folder", type=Path, help="for mutants.v and fates.txt")
    parser.add_argument("--program", type=Path, help="the bench, built from mutants.v")
    parser.add_argument("--rows", type=Path, help="write the sign-off's rows here")
    options = parser.parse_args()

    mutants = dict(enumerate(choose(COUNT, SEED, "", INTERFACES), 1))
    if not options.program:
        (options.folder / "mutants.v").write_text(with_all(mutants, INTERFACES))
        return 0
    listing = options.folder / "fates.txt"
    rows = judge(options.program, mutants, listing)
    if options.rows:
        options.rows.write_text(rows)
    print(f"{rows}Every mutant is in {listing}")
    return int("FAIL" in rows)


if __name__ == "__main__":
    sys.exit(main())
