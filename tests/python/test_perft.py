import chiptest
import pytest
from chiptest import START_FEN
from support import KIWIPETE, command_line


def test_every_backend_counts(backend):
    assert [chiptest.perft(START_FEN, depth, backend) for depth in range(4)] == [1, 20, 400, 8902]


def test_the_options_keep_the_count():
    assert chiptest.perft(KIWIPETE, 4, threads=2, hash_mb=1) == 4085603
    assert chiptest.perft(KIWIPETE, 3, "model", bulk=False) == 97862


def test_divide_is_in_the_chips_order():
    below = chiptest.divide(KIWIPETE, 3, "rtl")
    assert below == command_line("perft", "--fen", KIWIPETE, "--depth", 3, "--divide")["divide"]
    assert list(below) == chiptest.moves(KIWIPETE)


def test_the_counts_are_the_published_ones():
    assert chiptest.perft_counts(KIWIPETE, 3)[:7] == (97862, 17102, 45, 3162, 0, 993, 1)


def test_progress_rises_to_one():
    shares = []
    chiptest.perft(START_FEN, 5, progress=shares.append)
    assert shares == sorted(shares) and shares[0] < 1 and shares[-1] == 1


def test_a_checkpoint_is_kept_where_the_program_now_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert chiptest.perft(START_FEN, 4, checkpoint="job.ckpt") == 197281
    with pytest.raises(ValueError, match="job.ckpt"):
        chiptest.perft(KIWIPETE, 4, checkpoint=tmp_path / "job.ckpt")
