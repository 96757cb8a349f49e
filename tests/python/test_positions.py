import random

import chess
import chess.polyglot
import chess.variant
import chiptest
import pytest
from chiptest import START_FEN
from support import KIWIPETE, MATED, command_line


def random_boards():
    choices = random.Random(1)
    for start in (
        chess.Board(),
        chess.Board(KIWIPETE),
        *map(chess.Board.from_chess960_pos, (3, 518)),
    ):
        while len(start.move_stack) < 80 and not start.is_game_over():
            yield start
            start.push(choices.choice(list(start.legal_moves)))


def test_boards_agree_with_python_chess():
    for board in random_boards():
        moves = chiptest.moves(board)
        assert sorted(moves) == sorted(move.uci() for move in board.legal_moves)
        assert chiptest.status(board).check == board.is_check()
        assert chiptest.key(board, "polyglot") == chess.polyglot.zobrist_hash(board)
        move = chess.Move.from_uci(moves[-1])
        assert chiptest.san(board, move) == board.san(move)
        after = board.copy(stack=False)
        after.push(move)
        assert chiptest.play(board, [move]) == after.fen()


def test_every_backend_answers_as_the_command_line(backend):
    listed = command_line("moves", "--fen", KIWIPETE)["moves"]
    assert chiptest.moves(KIWIPETE, backend=backend) == listed
    assert chiptest.moves(KIWIPETE, backend, after=listed[9]) == listed[10:]
    assert chiptest.status(MATED, backend) == (True, True, False, False)


@pytest.mark.parametrize("name", ["sw", "rtl"])
def test_the_score_is_the_command_lines(name):
    assert chiptest.evaluate(KIWIPETE, name) == command_line("eval", "--fen", KIWIPETE)["score"]


def test_the_compact_core_is_the_one_that_answers():
    compact = chiptest.Backend("rtl", compact=True)
    assert chiptest.perft(KIWIPETE, 2, compact) == 2039
    with pytest.raises(ValueError, match="evaluat"):
        chiptest.evaluate(KIWIPETE, compact)


def test_castling_is_spelled_as_asked():
    assert "e1g1" in chiptest.moves(KIWIPETE)
    assert "e1h1" in chiptest.moves(KIWIPETE, chess960=True)
    assert "e1h1" in chiptest.divide(KIWIPETE, 1, chess960=True)


def test_keys_codes_and_classes_are_the_command_lines():
    assert f"{chiptest.key(KIWIPETE):016x}" == command_line("key", "--fen", KIWIPETE)["key"]
    assert chiptest.canonical(MATED) == command_line("canon", "--fen", MATED)["fen"]
    for scheme in "huffman", "list", "compact":
        code = chiptest.encode(KIWIPETE, scheme)
        assert code.hex() == command_line("encode", "--fen", KIWIPETE, "--scheme", scheme)["hex"]
        assert chiptest.decode(code, scheme) == KIWIPETE


def test_a_line_from_a_windows_file_is_a_fen():
    assert chiptest.moves(f"\ufeff{KIWIPETE}\r\n") == chiptest.moves(KIWIPETE)


def test_a_dropped_right_is_a_warning_at_the_callers_line():
    with pytest.warns(chiptest.InputWarning, match="castl") as warned:
        assert chiptest.perft("4k3/8/8/8/8/8/8/B3K2N w KQ - 0 1", 2) == 67
    assert [warning.filename for warning in warned] == [__file__]


BAD_INPUTS = {
    "the board is missing": lambda: chiptest.moves(""),
    "in check": lambda: chiptest.moves("6k1/8/8/8/8/8/8/1K4R1 w - - 0 1"),
    "0 kings": lambda: chiptest.moves(chess.Board(None)),
    "NUL": lambda: chiptest.moves(START_FEN + "\0junk"),
    "not text": lambda: chiptest.moves("\ud800"),
    "atomic": lambda: chiptest.moves(chess.variant.AtomicBoard()),
    "did you mean 'rtl'": lambda: chiptest.moves(START_FEN, "rlt"),
    "e2e5": lambda: chiptest.moves(after="e2e5"),
    "Ke7": lambda: chiptest.play(START_FEN, "e4 Ke7"),
    "depth must be from 0 to 31, not -1": lambda: chiptest.perft(START_FEN, -1),
    "depth must be from 0 to 31, not 4294967297": lambda: chiptest.perft(START_FEN, 2**32 + 1),
    "threads": lambda: chiptest.perft(START_FEN, 1, threads=0),
    "choice of core": lambda: chiptest.perft(START_FEN, 1, chiptest.Backend(compact=True)),
    "no file's name": lambda: chiptest.perft(START_FEN, 1, checkpoint="a\0b"),
    "one of edwards, polyglot": lambda: chiptest.key(START_FEN, "zobrist"),
    "code": lambda: chiptest.decode(b"\xff" * 1000, "huffman"),
    "needs depth": lambda: chiptest.search(START_FEN),
    "seconds": lambda: chiptest.search(START_FEN, seconds=float("nan")),
    "unknown backend": lambda: chiptest.Engine("nothing"),
}


@pytest.mark.parametrize("cause", BAD_INPUTS)
def test_bad_input_is_a_value_error_with_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        BAD_INPUTS[cause]()


def test_wrong_types_are_type_errors():
    for call in (
        lambda: chiptest.moves(None),
        lambda: chiptest.moves(START_FEN, None),
        lambda: chiptest.perft(START_FEN, 1.5),
        lambda: chiptest.perft(START_FEN, 1, thread=2),
        lambda: chiptest.decode(12, "list"),
        lambda: chiptest.play(START_FEN, [12]),
        lambda: chiptest.Batch(START_FEN),
    ):
        with pytest.raises(TypeError):
            call()


def test_damaged_fens_and_codes_are_read_or_refused():
    choices, refused = random.Random(1), 0
    for _ in range(1000):
        at = choices.randrange(56)
        try:
            chiptest.moves(MATED[:at] + chr(choices.randrange(300)) + MATED[at + 1 :], "rtl")
            chiptest.decode(choices.randbytes(choices.randrange(70)), "compact")
        except (ValueError, chiptest.InputWarning):
            refused += 1
    assert refused > 900
