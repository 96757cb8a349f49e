import os
import shutil
import subprocess
import sys

import chiptest
import pytest
from chiptest import pins
from support import KIWIPETE, ROOT


def answer(model, op, data=0):
    out = model.clock(cmd_valid=True, cmd_op=op, cmd_data=data)
    while not out.rsp_valid:
        out = model.clock()
    return out


def test_the_parameters_reach_the_model():
    with pins.Model(chess960=False, eval=False, search=False, cores=3) as model:
        model.clock(rst=True)
        assert answer(model, pins.OP_INFO).rsp_data & 0xFFFF == 3 << pins.INFO_CORES | 0b00011
        for op, data in pins.load_commands(KIWIPETE):
            assert answer(model, op, data).rsp_code == pins.RSP_OK
        assert answer(model, pins.OP_COUNT).rsp_data == 48
        first = pins.move_uci(KIWIPETE, answer(model, pins.OP_NEXT).rsp_data)
        assert first == chiptest.moves(KIWIPETE)[0]
    with pytest.raises(ValueError, match="closed"):
        model.clock()


def test_bad_input():
    for call in (
        lambda: pins.Model(count=False),
        lambda: pins.Model(cores=17),
        lambda: pins.Model().clock(cmd_op=32),
        lambda: pins.Model().clock(cmd_data=-1),
        lambda: pins.move_uci(KIWIPETE, 0xFFFF),
    ):
        with pytest.raises(ValueError):
            call()
    assert "OP_LIST" in dir(pins) and not hasattr(pins, "OP_NOTHING")


def run_scoreboard(rtl, folder):
    command = [sys.executable, "-B", ROOT / "docs/examples/cocotb/scoreboard.py", rtl]
    environment = {**os.environ, "RANDOM_SEED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    del environment["PYTEST_CURRENT_TEST"]  # cocotb would take the example for a pytest test
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_scoreboard_passes_the_rtl(tmp_path):
    result = run_scoreboard(ROOT / "rtl", tmp_path)
    assert result.returncode == 0 and "PASS=1 FAIL=0" in result.stdout, result.stdout


def test_the_scoreboard_finds_a_planted_fault(tmp_path):
    definitions = shutil.copytree(ROOT / "rtl", tmp_path / "rtl") / "chiptest_defs.vh"
    source = definitions.read_text()
    assert "PROMOTION_QUEEN = 4'd4" in source
    definitions.write_text(source.replace("PROMOTION_QUEEN = 4'd4", "PROMOTION_QUEEN = 4'd5"))
    result = run_scoreboard(definitions.parent, tmp_path)
    assert result.returncode == 1 and "rsp_data_o is" in result.stdout, result.stdout
