import os
import pickle
import random
import shutil
import subprocess

import chess
import chiptest
import numpy
import pytest
from chiptest import START_FEN, Batch, Set
from support import KIWIPETE, ROOT, command_line, run_script


def dump(path):
    return subprocess.check_output(["chiptest", "set", "dump", path], text=True).splitlines()


def test_a_set_has_len_in_and_iteration(ply3):
    board = chess.Board(chiptest.play(START_FEN, "e4 e5 Nf3"))
    assert len(ply3) == 5362 and list(ply3) == dump(ply3.path)
    assert board in ply3 and START_FEN not in ply3
    assert ply3.paths_of_each([board, KIWIPETE]) == [ply3.paths(board), 0] == [2, 0]
    assert sum(paths for _, paths in ply3.items()) == sum(ply3.paths_of_each(ply3)) == 8902
    ply3.check()


@pytest.mark.parametrize("name", ["plain.set", "classes.set"])
def test_the_releases_sets_open(name):
    released = Set(ROOT / "tests/sets/released" / name)
    assert list(released) == dump(released.path) and released[-1] in released
    assert released.symmetry == (name == "classes.set")


def test_indices_and_batches_follow_the_files_order(ply3):
    fens = list(ply3)
    indices = random.Random(1).choices(range(-len(fens), len(fens)), k=50)
    assert ply3.take(indices).fens() == [fens[index] for index in indices]
    assert [batch.fens() for batch in ply3.batches(7, 10, 20)] == [fens[10:17], fens[17:20]]
    assert [batch.fens() for batch in ply3.batches(9999)] == [fens]
    assert ply3[-9::2] == fens[-9::2]
    assert not list(ply3.batches(start=9999)) and not ply3.take([])
    with pytest.raises(IndexError):
        ply3[len(fens)]


def test_every_way_to_build_gives_one_file(ply3, tmp_path):
    one = Set.build(tmp_path / "one.set", 1)
    for built in (
        Set.build(tmp_path / "rtl.set", 3, START_FEN, "rtl", threads=2),
        Set.from_positions(tmp_path / "roots.set", one, 2),
        Set.from_positions(tmp_path / "listed.set", (f for f, n in ply3.items() for _ in range(n))),
    ):
        assert built.path.read_bytes() == ply3.path.read_bytes()
    assert len(Set.build(tmp_path / "all.set", 2, cumulative=True)) == 421


def test_algebra(ply3, tmp_path):
    fens, out = list(ply3), tmp_path / "out.set"
    a, b = (Set.from_positions(tmp_path / f"{at}.set", fens[at : at + 30]) for at in (0, 20))
    assert set(a.union(b, out=out)) == set(fens[:50])
    assert set(ply3.intersection(a, b, out=out)) == set(fens[20:30])
    assert set(ply3.difference(a, b, out=out)) == set(fens[50:])


def test_games_are_a_source_and_a_bad_one_is_a_warning(tmp_path):
    games = tmp_path / "games.pgn"
    games.write_text('[Result "*"]\n\n1. e4 e5 2. Nf3 *\n\n[Result "*"]\n\n1. e5 *\n')
    with pytest.warns(chiptest.InputWarning, match="games.pgn"):
        built = Set.from_files(tmp_path / "games.set", games, plies=(2, None))
    assert len(built) == 2 and chiptest.play(START_FEN, "e4 e5") in built


def test_sample_filter_and_dump_are_the_command_lines(ply3, tmp_path):
    ours, theirs = tmp_path / "ours.set", tmp_path / "theirs.set"
    ply3.filter(out=ours, side="black", check=False, legal_moves=(None, 25), score=(-20, 20))
    conditions = ["--side", "black", "--no-check", "--legal-moves", "..25", "--score=-20..20"]
    assert command_line("set", "filter", ply3.path, *conditions, "--out", theirs)["positions"] > 9
    assert ours.read_bytes() == theirs.read_bytes()

    ply3.sample(9, out=ours, seed=5).dump(tmp_path / "ours.csv", paths=True, perft_depth=2)
    command_line("set", "sample", ply3.path, "--count", 9, "--seed", 5, "--out", theirs)
    command_line("set", "dump", theirs, "--paths", "--perft", 2, "--out", tmp_path / "theirs.csv")
    assert (tmp_path / "ours.csv").read_text() == (tmp_path / "theirs.csv").read_text()


def test_bad_conditions_and_outputs_are_refused(ply3, tmp_path):
    for cause, conditions in ("KXK", {"material": "KXK"}), ("wrong way", {"men": (5, 4)}):
        with pytest.raises(ValueError, match=cause):
            ply3.filter(out=tmp_path / "a.set", **conditions)
    copy = Set(shutil.copy(ply3.path, tmp_path / "copy"))
    with pytest.raises(ValueError, match="copy"):
        copy.dump(copy.path, force=True)
    Set(copy.path).check()


def test_a_failed_job_loses_nothing(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    with pytest.raises(ValueError, match="notes"):
        Set.build(notes, 1)
    with pytest.raises(ValueError, match="at index 5000"):
        Set.from_positions(notes, [START_FEN] * 5000 + ["junk"], force=True)
    assert notes.read_text() == "mine" and list(tmp_path.iterdir()) == [notes]


def test_what_is_no_set_is_refused(ply3, tmp_path):
    whole = ply3.path.read_bytes()
    (tmp_path / "text").write_text(START_FEN)
    (tmp_path / "cut").write_bytes(whole[:-1])
    os.mkfifo(tmp_path / "pipe")
    os.symlink("loop", tmp_path / "loop")
    for name in "missing", "text", "cut", "pipe", "loop", "":
        with pytest.raises(ValueError, match=str(tmp_path / name)):
            Set(tmp_path / name)


def test_damage_is_found(ply3, tmp_path):
    data = bytearray(ply3.path.read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "damaged.set").write_bytes(data)
    for use in list, Set.check:
        with pytest.raises(ValueError, match="damaged"):
            use(Set(tmp_path / "damaged.set"))


def test_a_file_that_is_cut_short_or_closed_while_it_is_read(ply3, tmp_path):
    for cause, spoil in ("written to", lambda s: os.truncate(s.path, 0)), ("closed", Set.close):
        opened = Set(shutil.copy(ply3.path, tmp_path))
        batches = opened.batches(10)
        next(batches)
        spoil(opened)
        for use in batches.__next__, opened.check, lambda s=opened: START_FEN in s:
            with pytest.raises(ValueError, match=cause):
                use()


@pytest.mark.parametrize("released", [False, True])
def test_a_file_that_is_cut_short_within_a_call(ply3, tmp_path, released):
    source = """
        import os, sys, chiptest
        opened = chiptest.Set(sys.argv[1])
        fen = opened[-1]
        # As if another process struck just after the file was seen to be whole.
        chiptest._set_file.SetFile.check_unchanged = lambda file: os.truncate(file.name, 0)
        for use in lambda: fen in opened, lambda: opened.paths_of_each([fen]), lambda: opened[-1]:
            try:
                use()
            except chiptest.Error:
                print("raised")
    """
    path = ROOT / "tests/sets/released/plain.set" if released else ply3.path
    assert run_script(source, shutil.copy(path, tmp_path)).split() == ["raised"] * 3


def test_look_ups_in_a_set_of_many_blocks(tmp_path):
    ply5 = Set.build(tmp_path / "ply5.set", 5)
    some = ply5.take(range(0, len(ply5), 997))
    assert ply5.paths_of_each(some.fens()) == some.paths()
    assert not any(ply5.paths_of_each(Set.build(tmp_path / "ply2.set", 2)))


def test_a_line_of_moves_to_a_position(tmp_path):
    target = chiptest.play(START_FEN, "e4 e5 Nf3 Nc6")
    line = chiptest.line_to(target)
    assert line.result == "shortest" and len(line.moves) == 4
    assert chiptest.key(chiptest.play(START_FEN, line.moves)) == chiptest.key(target)
    assert chiptest.line_to(START_FEN) == ("shortest", ())
    assert chiptest.line_to(START_FEN, root=target) == ("impossible", None)
    detour = ("e2e3", "e7e6", "e3e4", "e6e5")
    fens = [chiptest.play(START_FEN, detour[:plies]) for plies in range(1, 5)]
    assert Set.from_positions(tmp_path / "game.set", fens).line_to(fens[-1]).moves == detour


def test_a_replaced_file_is_not_mistaken_for_the_open_one(tmp_path):
    old = Set.build(tmp_path / "a.set", 1)
    Set.build(old.path, 2)
    assert len(list(old)) == 20
    with pytest.raises(ValueError, match="has changed"):
        old.union(out=tmp_path / "b.set")


def test_sets_and_batches_can_be_pickled(ply3):
    batch = pickle.loads(pickle.dumps(ply3)).take([5, 6])
    copy = pickle.loads(pickle.dumps(batch))
    assert (copy.fens(), copy.paths()) == ([ply3[5], ply3[6]], batch.paths())


def planes_of(board, black_to_move):
    sets = [board.pieces_mask(kind, white) for white in (True, False) for kind in range(1, 7)]
    sets += [chess.BB_ALL * black_to_move, board.castling_rights]
    sets += [1 << board.ep_square if board.has_legal_en_passant() else 0]
    return [[word >> square & 1 for square in range(64)] for word in sets]


def test_planes_are_what_python_chess_sees(ply3):
    fens = [*ply3.take(range(50)).fens(), KIWIPETE, "2k5/8/8/8/3pP3/8/8/R3K3 b Q e3"]
    boards, batch = [chess.Board(fen) for fen in fens], Batch(fens)
    for relative in False, True:
        expected = [
            planes_of(board.mirror() if relative and not board.turn else board, not board.turn)
            for board in boards
        ]
        planes = batch.planes(relative=relative)
        assert planes.dtype == numpy.uint8
        assert numpy.array_equal(planes, numpy.reshape(expected, (-1, 15, 8, 8)))
    assert Batch([START_FEN]).bitboards()[0, 0] == 0xFF00
    assert Batch().planes().shape == (0, 15, 8, 8)


def test_only_planes_need_numpy(ply3):
    source = """
        import sys
        sys.modules["numpy"] = None
        import chiptest
        batch = next(chiptest.Set(sys.argv[1]).batches(3))
        try:
            batch.planes()
        except ImportError as cause:
            print(len(batch.fens()), cause)
    """
    assert run_script(source, ply3.path).startswith("3 planes and bitboards need NumPy")
