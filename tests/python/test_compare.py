import shutil
from pathlib import Path

import chiptest
import pytest
from support import KIWIPETE

NO_KNIGHT_PROMOTIONS = """#!/bin/sh
chiptest-perftree "$@" | awk 'NF == 2 && !/n / { print; sum += $2 } END { print "\\n" sum + 0 }'
"""


def test_a_right_engine_passes():
    result = chiptest.compare(engine="stockfish", fen=KIWIPETE, depth=2)
    assert result and result.positions == 1


def test_a_fault_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("perft.sh").write_text(NO_KNIGHT_PROMOTIONS)
    result = chiptest.compare(script="sh perft.sh", fen="8/P7/8/8/8/8/8/k1K5 w", depth=1)
    assert not result
    (finding,) = result.findings
    assert (finding.kind, finding.omitted) == ("generate", ("a7a8n",)) and "knight" in finding.why


def test_what_cannot_be_compared_is_an_exception(tmp_path):
    with pytest.raises(chiptest.MachineError, match="exit status 7"):
        chiptest.compare(engine="exit 7")
    with pytest.raises(ValueError, match="sw"):
        chiptest.compare()
    with pytest.raises(ValueError, match="missing.epd"):
        chiptest.compare("rtl", suite=tmp_path / "missing.epd")


def test_a_users_design_is_a_backend_only_to_be_checked(tmp_path):
    design = f"design:{Path(shutil.which('chiptest')).parent / 'faulty/design'}"
    assert sorted(chiptest.moves(KIWIPETE, design)) == sorted(chiptest.moves(KIWIPETE))
    assert chiptest.perft(KIWIPETE, 2, design) == 2039
    assert chiptest.compare(design, random=10, depth=1)
    assert chiptest.compare(design, fen=KIWIPETE, ordered=True).findings[0].kind == "order"
    with pytest.raises(ValueError, match="moves, perft and compare only"):
        chiptest.search(KIWIPETE, depth=1, backend=design)
    with pytest.raises(ValueError, match="moves, perft and compare only"):
        chiptest.Set.build(tmp_path / "a.set", 1, backend=design)
    with pytest.raises(ValueError, match="moves, perft and compare only"):
        chiptest.Set.from_positions(tmp_path / "a.set", [KIWIPETE], 1, design)
