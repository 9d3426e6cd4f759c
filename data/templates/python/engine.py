"""Wins if it can, blocks if it must, and likes the centre

An opponent for In a Row. It scores every legal move and plays the best, so to make it stronger,
start with `score`. inarow.py describes the board, and what else an engine can offer.
"""

import random

from inarow import Board, Cell, Request

NAME = "Plugin Name"
VERSION = "0.1.0"


def choose_move(request: Request) -> Cell:
    """A search should ask `request.should_stop()` often. What it prints goes to its log."""
    board = request.board
    moves = board.legal_moves()
    # `random` is seeded for each move, so that any game can be played again.
    random.shuffle(moves)
    return max(moves, key=lambda cell: score(board, cell))


def score(board: Board, cell: Cell) -> float:
    """How good `cell` is for the side to move."""
    me = board.to_move
    if board.would_win(cell, me):
        return 1_000_000
    if board.would_win(cell, me.other):
        return 100_000
    across = cell.column - (board.rules.width - 1) / 2
    up = cell.row - (board.rules.height - 1) / 2
    return -(across**2 + up**2)
