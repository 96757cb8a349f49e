"""The game database, on the masters' games"""

import json
import os
import random
import re
import subprocess
from pathlib import Path

from harness import Bench, find_program, timed

# wrk asks for the paths in a file, in turn.
WRK_SCRIPT = """
local requests, at = {}, 0
function init(args)
  for path in io.lines(args[1]) do requests[#requests + 1] = wrk.format(nil, path) end
end
function request() at = at % #requests + 1; return requests[at] end
"""


def seconds_a_request(bench: Bench, url: str, paths: list[str]) -> float:
    script, listed = bench.scratch / "paths.lua", bench.scratch / "paths.txt"
    script.write_text(WRK_SCRIPT)
    listed.write_text("\n".join(paths))
    run = timed(find_program("wrk"), "-t1", "-c32", "-d2s", "-s", script, url, "--", listed)
    if "Non-2xx" in run.output or "Socket errors" in run.output:
        raise SystemExit(f"the server refused or dropped requests such as {paths[0]}")
    return 1 / float(re.findall(r"Requests/sec:\s*([\d.]+)", run.output)[0])


def sampled_lines(pgn: Path) -> list[str]:
    """10,000 games, each cut at a random one of its first 50 plies."""
    chance = random.Random(1)
    with pgn.open(encoding="latin-1") as file:
        games = chance.sample(re.findall(r"^1\.[^\[]*", file.read(20_000_000), re.M), 10_000)
    moves = (re.findall(r"[a-hKQRBNO][\w=-]+", game) for game in games)
    return [",".join(line[: chance.randrange(51)]) for line in moves]


def measure_server(bench: Bench, database: Path, lines: list[str]) -> None:
    command = [str(bench.build / "chiptest"), "db", "serve", str(database), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            static = seconds_a_request(bench, url, ["/index.html"])
            bench.report("A static file, 32 clients", 1 / static, "requests/s")
            for route in ("/masters", "/api/position"):
                query = seconds_a_request(bench, url, [f"{route}?play={line}" for line in lines])
                bench.report(f"A query of {route}", query / static, "x a static file", at_most=3)
        finally:
            server.terminate()


def measure_million(bench: Bench, masters: Path) -> None:
    """Both imports read packed games."""
    million = bench.scratch / "million.games"
    timed(bench.build / "play-games", million, 1_000_000, masters)
    small, large = (
        bench.chiptest("db", "import", f"{games}.db", games, "--threads", 2, "--memory", 4000)
        for games in (masters, million)
    )
    ratio = large.seconds / large.json["games"] / (small.seconds / small.json["games"])
    bench.report("A million games: time for each", ratio, "x the masters'", at_most=1.5)
    bench.report("A million games: peak memory", large.peak_bytes / 1e9, "GB", at_most=4)
    bench.report("A million games: the database", large.json["bytes"] / 1e9, "GB", at_most=4)


def measure(bench: Bench) -> None:
    folder = bench.public_data("games")
    if not folder or not (bench.build / "chiptest-db").exists():
        bench.skip("The game database", "it needs chiptest-db and the masters' games")
        return
    pgn, packed, database = (bench.scratch / f"masters.{end}" for end in ("pgn", "games", "db"))
    timed(find_program("zstd"), "-dqf", *sorted(folder.glob("masters-*.pgn.zst")), "-o", pgn)
    os.sync()
    pack = bench.chiptest("db", "pack", pgn, "--out", packed)
    graph = bench.chiptest("db", "import", database, pgn, "--threads", 2)
    peer = timed(find_program("pgn-extract"), "-r", "-s", "--quiet", "-l", os.devnull, pgn).seconds
    bench.report("db pack, one thread", peer / pack.seconds, "x pgn-extract", at_least=8)
    bench.report("db import, two threads", peer / graph.seconds, "x pgn-extract", at_least=3)
    bench.report("A packed game", pack.json["bytes"] / pack.json["games"], "bytes", at_most=80)
    size = graph.json["bytes"] / graph.json["positions"]
    bench.report("The database", size, "bytes a position", at_most=60)
    measure_server(bench, database, sampled_lines(pgn))
    if os.environ.get("CHIPTEST_MILLION"):
        measure_million(bench, packed)
    else:
        bench.skip("A million games", "run 'make million-games'")
