"""python-chess, which the work done in process is held against."""

import io
from random import Random

import chess
import chess.pgn


def random_games(moves):
    """Whole games of random legal moves, with at least so many moves in all."""
    random = Random(0)
    while moves > 0:
        board = chess.Board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        moves -= board.ply()
        yield board


def pgn_reader(moves):
    """A function that reads games from PGN, and gives the count of their moves."""
    boards = list(random_games(moves))
    text = "\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards)
    count = sum(board.ply() for board in boards)

    def read():
        file = io.StringIO(text)
        for _ in boards:
            assert not chess.pgn.read_game(file).errors
        return count

    return read
