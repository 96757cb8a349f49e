"""A cocotb scoreboard: the C model gets the RTL's inputs, and their outputs must always agree.

    pip install cocotb==1.9.2    # and chiptest, and Icarus Verilog
    python scoreboard.py RTL     # the folder with chiptest.v

To check your own design, keep scoreboard() and replace the test.
"""

import random
import sys
from pathlib import Path
from typing import Any

import chiptest
import cocotb
from chiptest import pins
from cocotb.clock import Clock
from cocotb.runner import get_results, get_runner
from cocotb.triggers import FallingEdge, ReadOnly, RisingEdge

INPUTS = "rst", "cmd_valid", "cmd_op", "cmd_data", "rsp_ready", "stop"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PROMOTIONS = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"


async def scoreboard(dut: Any) -> None:
    """Start it before the first reset."""
    with pins.Model() as model:
        while True:
            await RisingEdge(dut.clk_i)
            expected = model.clock(
                **{name: int(getattr(dut, f"{name}_i").value) for name in INPUTS}
            )
            await ReadOnly()
            for name, value in expected._asdict().items():
                found = getattr(dut, f"{name}_o").value
                assert found == value, f"{name}_o is {found} in the RTL, {value:b} in the model"


async def command(dut: Any, op: int, data: int = 0) -> list[int]:
    """Gives the data of the command's responses, which it takes with random stalls."""
    dut.cmd_op_i.value, dut.cmd_data_i.value, dut.cmd_valid_i.value = op, data, 1
    taken = False
    while not taken:
        taken = bool(dut.cmd_ready_o.value)
        await FallingEdge(dut.clk_i)
    dut.cmd_valid_i.value = 0

    responses, done = [], False
    while not done:
        dut.rsp_ready_i.value = ready = random.random() < 0.7
        if ready and dut.rsp_valid_o.value:
            if dut.rsp_code_o.value == pins.RSP_OK:
                responses.append(int(dut.rsp_data_o.value))
            done = bool(dut.rsp_last_o.value)
        await FallingEdge(dut.clk_i)
    return responses


async def play_at_random(dut: Any) -> None:
    for name in INPUTS:
        getattr(dut, f"{name}_i").value = name == "rst"
    cocotb.start_soon(scoreboard(dut))
    cocotb.start_soon(Clock(dut.clk_i, 10, "ns").start(start_high=False))
    await RisingEdge(dut.clk_i)
    await FallingEdge(dut.clk_i)
    dut.rst_i.value = 0

    for fen in PROMOTIONS, KIWIPETE:
        for op, data in pins.load_commands(fen):
            await command(dut, op, data)
        for _ in range(3):
            moves = [pins.move_uci(fen, word) for word in await command(dut, pins.OP_LIST)]
            assert moves == chiptest.moves(fen), fen
            if moves:
                move = random.choice(moves)
                await command(dut, pins.OP_MAKE, pins.move_word(fen, move))
                fen = chiptest.play(fen, move)
        assert await command(dut, pins.OP_PERFT, 2) == [chiptest.perft(fen, 2)], fen


test_random_play = cocotb.test(timeout_time=1, timeout_unit="ms")(play_at_random)


def main(rtl: Path) -> None:
    runner = get_runner("icarus")
    runner.build(
        verilog_sources=sorted(rtl.glob("*.v")),
        includes=[rtl],
        hdl_toplevel="chiptest",
        timescale=("1ns", "1ns"),
        always=True,
    )
    tests, failures = get_results(runner.test(Path(__file__).stem, "chiptest"))
    sys.exit(failures > 0 or tests == 0)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "chiptest.v").is_file():
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
