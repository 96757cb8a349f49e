"""Prints the Python package's rates a second, as JSON. Usage: python_rates.py SET"""

import json
import random
import sys
import timeit
from collections.abc import Callable

import chiptest
from chiptest import START_FEN


def rate(job: Callable[[], object], calls: int = 1) -> float:
    return calls / min(timeit.repeat(job, number=calls, repeat=3))


def main(path: str) -> None:
    positions = chiptest.Set(path)
    count = len(positions)
    indices = random.Random(1).sample(range(count), 4096)
    rates = {
        "planes": count * rate(lambda: sum(len(batch.planes()) for batch in positions.batches())),
        "shuffled": len(indices) * rate(lambda: positions.take(indices).planes()),
        "fens": count * rate(lambda: sum(1 for _ in positions)),
        "sw": rate(lambda: chiptest.moves(START_FEN), 1000),
        "rtl": rate(lambda: chiptest.moves(START_FEN, "rtl"), 300),
        "worker": rate(lambda: chiptest.perft(START_FEN, 0, progress=lambda done: None), 300),
    }
    print(json.dumps(rates))


if __name__ == "__main__":
    main(*sys.argv[1:])
