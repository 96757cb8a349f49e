"""cocotb tests of both wrappers, through other people's bus masters and the real C driver."""

import ctypes
import logging
import os
import random
import tomllib
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from cocotbext.wishbone.driver import WBOp, WishboneMaster

REGISTERS = tomllib.loads((Path(__file__).parents[2] / "rtl/bus/registers.toml").read_text())
INFO, COUNT, LIST, MAKE, UNMAKE, PERFT = 0, 2, 4, 6, 7, 9
OK, ILLEGAL, STOPPED, NOT_FOUND = 0, 2, 4, -1
E2E4, E2E5 = 12 | 28 << 6, 12 | 36 << 6
# White has a king on a1 and a pawn on b7, black a king on h1.
PROMOTION = [1 << 49, 0x81, 0x81, 1 << 49 | 1, 0]


class BusError(Exception):
    pass


class Axi:
    def __init__(self, dut):
        logging.getLogger(f"cocotb.{dut._name}.s_axil").setLevel(logging.WARNING)
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk_i, dut.rst_i)
        writer, reader = self.master.write_if, self.master.read_if
        channels = writer.aw_channel, writer.w_channel, writer.b_channel
        for channel in *channels, reader.ar_channel, reader.r_channel:
            channel.set_pause_generator(iter(lambda: random.random() < 0.3, None))

    async def access(self, offset, value=None, size=4):
        if value is None:
            reply = await self.master.read(offset, size)
        else:
            reply = await self.master.write(offset, value.to_bytes(size, "little"))
        if reply.resp != AxiResp.OKAY:
            raise BusError
        return int.from_bytes(reply.data, "little") if value is None else None


class Wishbone:
    def __init__(self, dut):
        inputs = {name: f"{name}_i" for name in ("cyc", "stb", "we", "adr", "sel")}
        outputs = {name: f"{name}_o" for name in ("ack", "err")}
        pipelined = {"stall": "stall_o"} if os.environ["BUS"] == "pipelined" else {}
        signals = inputs | outputs | pipelined | {"datwr": "dat_i", "datrd": "dat_o"}
        self.master = WishboneMaster(dut, "wb", dut.clk_i, timeout=10, signals_dict=signals)

    async def access(self, offset, value=None, size=4):
        operation = WBOp(offset // 4, value, idle=random.randrange(2), sel=(1 << size) - 1)
        [reply] = await self.master.send_cycle([operation])
        if reply.ack != 1:
            raise BusError
        return int(reply.datrd) if value is None else None


class Chip:
    """A reset chip, with its registers by name and the driver's calls."""

    READ = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_void_p, ctypes.c_uint32)
    WRITE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32)

    @classmethod
    async def start(cls, dut):
        self = cls()
        cocotb.start_soon(Clock(dut.clk_i, 2, "step").start())
        self.bus = (Axi if os.environ["BUS"] == "axil" else Wishbone)(dut)
        self.driver = ctypes.CDLL(os.environ["DRIVER"])
        dut.rst_i.value = 1
        await ClockCycles(dut.clk_i, 2)
        dut.rst_i.value = 0
        return self

    async def read(self, name):
        return await self.bus.access(REGISTERS[name]["offset"])

    async def write(self, name, value):
        await self.bus.access(REGISTERS[name]["offset"], value)

    async def call(self, name, *arguments, base=0):
        @cocotb.function
        async def access(offset, value=None):
            return await self.bus.access(base + offset, value)

        read = self.READ(lambda _, offset: access(offset))
        write = self.WRITE(lambda _, offset, value: access(offset, value))
        bus = (ctypes.c_void_p * 3)(*(ctypes.cast(each, ctypes.c_void_p) for each in (read, write)))

        def call_driver():
            return getattr(self.driver, f"chiptest_{name}")(bus, *arguments)

        return await cocotb.external(call_driver)()

    async def run(self, op, operand=0):
        result = ctypes.c_uint64()
        code = await self.call("run", op, ctypes.c_uint64(operand), ctypes.byref(result))
        return code, result.value

    async def board(self):
        words = (ctypes.c_uint64 * 5)()
        assert await self.call("read_back", words) == OK
        return list(words)


async def is_refused(access):
    try:
        await access
    except BusError:
        return True
    return False


@cocotb.test()
async def identifies_itself(dut):
    chip = await Chip.start(dut)
    assert (await chip.read("ID")).to_bytes(4, "big") == b"CHIP"
    assert await chip.call("init") == OK
    assert await chip.call("init", base=4) == NOT_FOUND
    assert await chip.run(INFO) == (OK, await chip.read("CAPABILITIES"))


@cocotb.test()
async def allows_just_what_the_description_allows(dut):
    chip = await Chip.start(dut)
    rights = {register["offset"]: register["access"] for register in REGISTERS.values()}
    for offset in range(0, 256, 4):
        assert await is_refused(chip.bus.access(offset)) == ("r" not in rights.get(offset, ""))
        assert await is_refused(chip.bus.access(offset, 0)) == ("w" not in rights.get(offset, ""))


@cocotb.test()
async def refuses_part_of_a_word_and_keeps_the_register(dut):
    chip = await Chip.start(dut)
    await chip.write("OPERAND_HIGH", 0x12345678)
    assert await is_refused(chip.bus.access(REGISTERS["OPERAND_HIGH"]["offset"], 0xFF, size=1))
    assert await chip.read("OPERAND_HIGH") == 0x12345678


@cocotb.test()
async def makes_and_unmakes(dut):
    chip = await Chip.start(dut)
    start = await chip.board()
    assert await chip.run(MAKE, E2E5) == (ILLEGAL, 0)
    code, undo = await chip.run(MAKE, E2E4)
    assert code == OK and await chip.board() != start
    assert await chip.run(UNMAKE, undo) == (OK, 0)
    assert await chip.board() == start
    assert await chip.run(PERFT, 2) == (OK, 400)


@cocotb.test()
async def loads_a_board_and_lists_into_a_short_buffer(dut):
    chip = await Chip.start(dut)
    assert await chip.call("load", (ctypes.c_uint64 * 5)(*PROMOTION)) == OK
    assert await chip.board() == PROMOTION
    moves, count = (ctypes.c_uint16 * 6)(), ctypes.c_uint()
    assert await chip.call("list", 0, moves, 5, ctypes.byref(count)) == OK
    assert count.value == 7
    b7b8 = 49 | 57 << 6
    assert list(moves) == [1 << 6, 8 << 6, 9 << 6, b7b8 | 4 << 12, b7b8 | 3 << 12, 0]


@cocotb.test(timeout_time=20000, timeout_unit="step")
async def a_long_perft_shows_progress_stops_and_interrupts(dut):
    chip = await Chip.start(dut)
    start = await chip.board()
    await chip.write("IRQ_ENABLE", 2)
    assert await chip.call("start", PERFT, ctypes.c_uint64(9)) == OK
    await ClockCycles(dut.clk_i, 200)
    early = await chip.call("nodes")
    assert 0 < early < await chip.call("nodes")
    assert await is_refused(chip.write("COMMAND", COUNT))
    assert not dut.irq_o.value

    await chip.call("stop")
    while not dut.irq_o.value:
        await RisingEdge(dut.clk_i)
    assert await chip.call("take", None, None) == STOPPED
    await ClockCycles(dut.clk_i, 2)
    assert not dut.irq_o.value
    assert await chip.board() == start
    assert await chip.run(PERFT, 1) == (OK, 20)


@cocotb.test()
async def a_reset_drops_a_list_half_read(dut):
    chip = await Chip.start(dut)
    await chip.write("COMMAND", LIST)
    assert await chip.call("take", None, None) == OK
    assert await chip.call("init") == OK
    assert await chip.read("RESPONSE") == 0
    assert await chip.run(COUNT) == (OK, 20)
