"""The FPGA flow's own decisions, with made-up results in place of the tools."""

import contextlib
import io
import re
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from flow.bitstream import write_bitstream
from flow.boards import RTL, FlowError, find_board, read_boards
from flow.designs import read_design
from flow.flow import MOST_PLACER_STEPS, Build, Result, run_tool
from flow.load import load, read_offset


class Settings(unittest.TestCase):
    def test_a_design_is_named_by_what_differs(self) -> None:
        self.assertEqual(read_design("ulx3s", ["COUNT=1", "CORES=2"]).name, "ulx3s-25f-cores2")

    def test_every_board_has_sound_defaults_and_a_row_in_the_manual(self) -> None:
        manual = (RTL.parent / "docs/fpga.md").read_text()
        for board in read_boards():
            self.assertEqual(read_design(board.name, []).name, board.name)
            self.assertRegex(manual, rf"\n\| [^|]*`{board.name}`")

    def test_a_default_gives_way_to_a_setting(self) -> None:
        for setting, expected in [
            ("COMPACT=1", {"EVAL": 0, "SEARCH": 0, "CORES": 1}),
            ("COUNT=0", {"PERFT": 0, "CORES": 1}),
        ]:
            chosen = read_design("ulx3s-85f", [setting]).parameters
            self.assertEqual(chosen, chosen | expected)

    def test_bad_settings_are_refused_with_their_cause(self) -> None:
        for board, setting, cause in [
            ("arty", "EVAL=0", "ulx3s-85f"),
            ("hx8k", "CLOCK=30", "not CLOCK"),
            ("hx8k", "MHZ=16", "nearest is MHZ=17"),
            ("hx8k", "SEARCH=1", "needs the fast core"),
            ("ulx3s", "CORES=17", "from 1 to 16"),
            ("ulx3s", "BAUD=fast", "'fast'"),
            ("ulx3s", "BAUD=250000", "230400, 460800"),
            ("ulx3s", "BAUD=2500000", "1500000, 2000000, 3000000$"),
            ("ulx3s", "BAUD=4000000 MHZ=40", "1500000, 2000000, 3000000$"),
            ("ulx3s", "MHZ=5", "of 5 MHz .* 576000$"),
            ("hx8k", "BAUD=2000000 MHZ=12", "of 12 MHz .* 1500000$"),
            ("ulx3s", "COUNT=0 PERFT=1", "PERFT needs COUNT"),
        ]:
            with self.assertRaisesRegex(FlowError, cause):
                read_design(board, setting.split())


class Bitstreams(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.redirect_stderr(io.StringIO()))

    def write(self, words: str, fmax: float, luts: int = 1) -> tuple[str, float | None]:
        """Gives the packer's command, which stands in for the bitstream, and the clock."""

        def route(build: Build, depth: str) -> Result:
            build.directory.mkdir(parents=True, exist_ok=True)
            return Result(luts, 0, 0, 0, build.design.settings["MHZ"], fmax, {"LUT": (luts, 7680)})

        def pack(command: list[str], directory: Path) -> None:
            (directory / "chiptest.bit").write_text(f"{directory.name}: {' '.join(command)}")

        board, *settings = words.split()
        with mock.patch.object(Build, "run", route), mock.patch("flow.bitstream.run_tool", pack):
            path, result = write_bitstream(read_design(board, settings), self.root)
        return path.read_text(), result.mhz

    def test_the_recorded_clock_is_kept_if_it_has_its_margin_and_else_slowed(self) -> None:
        recorded = read_design("ulx3s", []).settings["MHZ"]
        self.assertEqual(self.write("ulx3s", recorded * 1.04)[1], recorded)
        self.assertLess(self.write("ulx3s", recorded * 1.01)[1], recorded)
        self.assertEqual(self.write("ulx3s CORES=2", 20)[1], 18)

    def test_a_chosen_clock_is_kept_or_leaves_no_bitstream(self) -> None:
        self.assertEqual(self.write("ulx3s MHZ=25", 25.1)[1], 25)
        with self.assertRaisesRegex(FlowError, "reaches 24.9 MHz"):
            self.write("ulx3s MHZ=25", 24.9)
        self.assertEqual(list(self.root.rglob("*.bit")), [])

    def test_each_refusal_gives_its_cause(self) -> None:
        for words, fmax, luts, cause in [
            ("ulx3s", 99, 9000, "1,320 LUT more"),
            ("ulx3s", 4, 1, "leave out a part"),
            ("ulx3s BAUD=3000000", 20, 1, "clock of 18 MHz"),
            ("arty-a7 CORES=2", 99, 1, "vivado .*vivado.tcl -tclargs xc7a100t.* CORES=2 "),
        ]:
            with self.assertRaisesRegex(FlowError, cause):
                self.write(words, fmax, luts)

    def test_the_12f_takes_the_layout_of_the_25f(self) -> None:
        larger = self.write("ulx3s-25f", 999)[0]
        self.assertEqual(self.write("ulx3s-12f", 999)[0], f"{larger} --idcode 0x21111043")


def image(control: int) -> bytes:
    """An ECP5 image's first commands: reset the CRC, check the part, set control register 0."""
    return bytes.fromhex(f"ffffffbdb3 ffffffff 3b000000 e2000000 41111043 22000000 {control:08x}")


PLAIN, BOOTLOADER = image(0x4000_0000), b"\xff" * 256 + image(0x4010_0038)


class Loading(unittest.TestCase):
    def setUp(self) -> None:
        self.writes: list[str] = []

    def load(self, board: str, head: bytes | None, keep: bool, offset: int | None = None) -> str:
        """On a made-up board whose flash starts with `head`; gives the loader's options."""

        def loader(command: list[str], check: bool) -> mock.Mock:
            if "--dump-flash" not in command:
                self.writes.append(" ".join(command[3:-1]))
            elif head is not None:
                Path(command[-1]).write_bytes(head.ljust(int(command[-2]), b"\xff"))
            return mock.Mock(returncode=0)

        with (
            mock.patch("flow.load.find_tool"),
            mock.patch("subprocess.run", loader),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            load(find_board(board), Path("chiptest.bit"), keep, offset)
        return self.writes.pop()

    def test_the_image_goes_where_it_boots_and_spares_a_bootloader(self) -> None:
        for head, given, offset in [
            (BOOTLOADER, None, 0x200000),
            (PLAIN, None, 0),
            (b"", None, 0),
            (BOOTLOADER, 0, 0),
        ]:
            options = self.load("ulx3s", head, True, given)
            self.assertEqual(options, f"--write-flash --verify --offset {offset}")

    def test_flash_that_is_unread_or_unknown_is_left_alone(self) -> None:
        for head, cause in (None, "cannot be read"), (bytes(4096), "OFFSET=0x200000"):
            with self.assertRaisesRegex(FlowError, cause):
                self.load("ulx3s", head, True)
        self.assertEqual(self.writes, [])

    def test_without_keep_no_flash_is_written(self) -> None:
        for board in "ulx3s", "hx8k":
            self.assertEqual(self.load(board, PLAIN, False), "--write-sram")

    def test_an_offset_is_a_whole_sector_of_the_flash(self) -> None:
        ulx3s = find_board("ulx3s")
        self.assertEqual(read_offset(ulx3s, "0x200000", True), 0x200000)
        for text, keep in ("200000", True), ("2M", True), ("0", False):
            self.assertRaises(FlowError, read_offset, ulx3s, text, keep)
        self.assertRaises(FlowError, read_offset, find_board("tangnano9k"), "0x10000", True)

    def test_a_flash_memory_is_never_replaced_unasked(self) -> None:
        self.assertRaisesRegex(FlowError, "KEEP=1", read_offset, find_board("icebreaker"), None, False)


class Watching(unittest.TestCase):
    def test_a_placer_that_never_settles_is_stopped(self) -> None:
        with tempfile.TemporaryDirectory() as folder, mock.patch("flow.flow.WATCH_SECONDS", 0.05):
            log = Path(folder) / "routed.log"
            script = "echo 'Info: iter={} steplen=1' >routed.log; exec sleep {}"
            run_tool(["sh", "-c", script.format(520, 0.2)], log.parent, log)
            with self.assertRaisesRegex(FlowError, "does not settle"):
                run_tool(["sh", "-c", script.format(MOST_PLACER_STEPS, 30)], log.parent, log)


class CoreFile(unittest.TestCase):
    def test_it_lists_the_rtl_that_there_is(self) -> None:
        core = (RTL.parent / "chiptest.core").read_text()
        patterns = "*.v*", "link/*.v*", "bus/*.v*", "boards/ulx3s/*.v", "boards/pll/*ecp5*"
        found = [str(path.relative_to(RTL.parent)) for each in patterns for path in RTL.glob(each)]
        self.assertCountEqual(re.findall(r"- (rtl/[\w/]+\.vh?)\b", core), found)
