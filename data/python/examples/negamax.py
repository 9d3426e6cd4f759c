"""Looks a few moves ahead for wins, and shows its search."""

import random
from math import inf

from inarow import Board, Cell, Request

NAME = "Negamax"
SHOWS_SEARCH = True
DEPTH = 3


def choose_move(request: Request) -> Cell:
    _, best_moves, _ = search(request, request.board, [])
    return random.choice(best_moves)


def search(request: Request, board: Board, line: list[Cell]) -> tuple[float, list[Cell], int]:
    """The value for the side to move, the moves that reach it, and the positions visited."""
    best = -inf if board.winner else 0.0
    best_moves: list[Cell] = []
    visits = 1
    if not board.is_over and len(line) < DEPTH:
        request.show(line)
        for cell in board.legal_moves():
            board.play(cell)
            reply, _, visits_below = search(request, board, [*line, cell])
            board.undo()
            visits += visits_below
            if not best_moves or -reply > best:
                best, best_moves = -reply, []
            if -reply == best:
                best_moves.append(cell)
    request.show(line, -best if len(line) % 2 else best, visits)
    return best, best_moves, visits
