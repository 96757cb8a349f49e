"""What the tests of the Python package share."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
MATED = "R6k/8/6K1/8/8/8/8/8 b - - 0 1"


def command_line(*words):
    result = subprocess.run(["chiptest", *map(str, words), "--json"], stdout=subprocess.PIPE)
    return json.loads(result.stdout)


def run_script(source, *arguments):
    """In an interpreter and a process group of its own. It must end well, and say nothing."""
    command = [sys.executable, "-B", "-W", "error", "-c", textwrap.dedent(source), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, process_group=0, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def children(process="self"):
    lists = Path(f"/proc/{process}/task").glob("*/children")
    return {int(child) for listed in lists for child in listed.read_text().split()}
