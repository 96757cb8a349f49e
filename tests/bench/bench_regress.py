"""What stimulus, the reference and coverage cost beside bare lock-step, and what threads give."""

from harness import KIWIPETE, Bench

CYCLES, RUNS = 10_000_000, 3


def rate(bench: Bench, seed: int, threads: int = 1) -> float:
    run = bench.chiptest("regress", "--seed", seed, "--cycles", CYCLES, "--threads", threads)
    return CYCLES / run.seconds


def measure(bench: Bench) -> None:
    perft = bench.chiptest("perft", "--backend", "lockstep", "--fen", KIWIPETE, "--depth", 5).json
    lockstep = perft["cycles"] / perft["seconds"]
    baseline = bench.baseline("regress, against the baseline")
    pairs = [(rate(bench, seed), rate(baseline, seed) if baseline else 0) for seed in range(RUNS)]
    one, before = (max(rates) for rates in zip(*pairs, strict=True))
    bench.report("regress, one thread", one / 1e6, "M cycles/s")
    bench.report("lock-step perft", lockstep / 1e6, "M cycles/s")
    bench.report("regress, one thread", one / lockstep, "x lock-step", at_least=0.5)
    bench.report("regress, two threads", rate(bench, 0, 2) / one, "x one thread", at_least=1.7)
    if baseline:
        bench.report("regress, against the baseline", one / before, "x baseline", at_least=1.5)
