"""Compares the 3-man endings with Gaviota's tables, read through python-chess.

Usage: gaviota.py CHIPTEST DIR

Every position's legality and result is compared, for both colours. With a queen or a rook the
winner's only conversion is mate, so a seeded sample of distances is compared as well.
"""

import json
import random
import subprocess
import sys
from typing import Any

import chess
import chess.gaviota

GAVIOTA = "/usr/share/gaviotatb/gtb4"
SAMPLES_A_PLACEMENT = 4


def ask(command: str, board: chess.Board) -> dict[str, Any]:
    chiptest, folder = sys.argv[1:]
    words = [chiptest, "ending", command, "--fen", board.fen(), "--dir", folder, "--json"]
    return dict(json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout))


def legal_boards(man: chess.Piece, square: int, turn: bool) -> dict[tuple[int, int], chess.Board]:
    boards = {}
    for white in chess.SQUARES:
        for black in chess.SQUARES:
            if len({white, black, square}) < 3:
                continue
            board = chess.Board(None)
            board.turn = turn
            board.set_piece_at(square, man)
            board.set_piece_at(white, chess.Piece(chess.KING, chess.WHITE))
            board.set_piece_at(black, chess.Piece(chess.KING, chess.BLACK))
            if not board.was_into_check():
                boards[white, black] = board
    return boards


def members(sets: dict[str, Any], name: str) -> set[tuple[int, int]]:
    rows = enumerate(sets[name]["rows"])
    return {(white, black) for white, row in rows for black in chess.SquareSet(int(row, 16))}


def compare(tables: Any, man: chess.Piece, square: int, turn: bool) -> int:
    """Checks one placement of the man, and returns how many positions it has."""
    boards = legal_boards(man, square, turn)
    some_board = next(iter(boards.values()))
    sets = ask("map", some_board)
    if members(sets, "legal") != boards.keys():
        sys.exit(f"the legal positions differ for the men of {some_board.fen()}")
    white_wins, black_wins = members(sets, "white_wins"), members(sets, "black_wins")
    for kings, board in boards.items():
        for_white = (kings in white_wins) - (kings in black_wins)
        if tables.probe_wdl(board) != (for_white if turn == chess.WHITE else -for_white):
            sys.exit(f"the results differ for {board.fen()}")
    if man.piece_type in (chess.ROOK, chess.QUEEN):
        for board in random.Random(square).sample(list(boards.values()), SAMPLES_A_PLACEMENT):
            if ask("probe", board)["distance"] != abs(tables.probe_dtm(board)):
                sys.exit(f"the distances differ for {board.fen()}")
    return len(boards)


def main() -> None:
    tables = chess.gaviota.PythonTablebase()
    tables.add_directory(GAVIOTA)
    for letter in "PNBRQpnbrq":
        man = chess.Piece.from_symbol(letter)
        squares = range(chess.A2, chess.A8) if man.piece_type == chess.PAWN else chess.SQUARES
        count = sum(compare(tables, man, at, turn) for at in squares for turn in chess.COLORS)
        name = f"K{letter}K" if man.color == chess.WHITE else f"KK{letter.upper()}"
        print(f"{name}: {count} positions agree", flush=True)


if __name__ == "__main__":
    main()
