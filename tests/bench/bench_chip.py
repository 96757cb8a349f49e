"""The simulated chip"""

import statistics

from harness import KIWIPETE, START, Bench

# Short runs take turns, so that a drifting machine treats all the backends alike.
ROUNDS = 5
LONG_LIST = 20


def cycle_rates(bench: Bench) -> dict[str, float]:
    rates: dict[str, list[float]] = {"model": [], "rtl": [], "lockstep": []}
    for _ in range(ROUNDS):
        for backend, samples in rates.items():
            run = bench.chiptest("perft", "--depth", 5, "--backend", backend).json
            samples.append(run["cycles"] / run["seconds"])
    return {backend: statistics.median(samples) for backend, samples in rates.items()}


def measure_streaming(bench: Bench) -> None:
    figure = "Streaming, standard.epd's lists of 20 or more"
    suite = bench.public_data("perft/standard.epd")
    if not suite:
        bench.skip(figure, "the public data is absent")
        return
    fens = [line.split(";")[0] for line in suite.read_text().splitlines() if line.strip()]
    lists = [bench.chiptest("moves", "--fen", fen, "--backend", "rtl").json for fen in fens]
    long_lists = [each for each in lists if len(each["moves"]) >= LONG_LIST]
    moves = sum(len(each["moves"]) for each in long_lists)
    cycles = sum(each["cycles"] for each in long_lists)
    bench.report(figure, moves / cycles, "moves a cycle", at_least=0.75)


def measure(bench: Bench) -> None:
    stockfish = bench.stockfish()
    rtl = bench.chiptest("perft", "--fen", START, "--depth", 6, "--backend", "rtl").json
    speed = rtl["nodes"] / rtl["seconds"]
    bench.report("rtl perft, start to depth 6", speed / 1e6, "M leaves/s")
    ratio = speed / (stockfish.nodes / stockfish.seconds)
    bench.report("  against Stockfish", ratio, "x", at_least=0.1)

    rates = cycle_rates(bench)
    for backend, rate in rates.items():
        bench.report(backend, rate / 1e6, "M cycles/s")
    bench.report("model against rtl", rates["model"] / rates["rtl"], "x", at_least=1)
    both = 1 / (1 / rates["model"] + 1 / rates["rtl"])
    bench.report(
        "lockstep against 1 / (1/model + 1/rtl)", rates["lockstep"] / both, "x", at_least=0.7
    )

    measure_streaming(bench)
    walk = bench.chiptest("perft", "--fen", KIWIPETE, "--depth", 4, "--backend", "rtl").json
    rate = walk["nodes"] / walk["cycles"]
    bench.report("Perft on the chip, Kiwipete to depth 4", rate, "leaves a cycle", at_least=16)
