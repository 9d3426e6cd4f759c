"""Plays four in a row by the weights that train.py has learned."""

import json
from collections.abc import Sequence
from pathlib import Path

from inarow import Cell, Request, Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
REACH = 3
SPAN = 2 * REACH + 1
FEATURE_COUNT = 3 * SPAN * SPAN
WEIGHTS = json.loads(WEIGHTS_FILE.read_text()) if WEIGHTS_FILE.exists() else [0.0] * FEATURE_COUNT


def features(planes: Sequence[Sequence[Sequence[int]]], column: int) -> list[int]:
    """One number for each cell around the place where a disc would land: for where that cell lies,
    and for whether it is free, ours or the opponent's."""
    row = sum(any(cells[column]) for cells in planes)
    found = []
    for y in range(max(0, row - REACH), min(len(planes), row + REACH + 1)):
        for x in range(max(0, column - REACH), min(len(planes[y]), column + REACH + 1)):
            ours, theirs = planes[y][x]
            place = (y - row + REACH) * SPAN + (x - column + REACH)
            found.append(3 * place + ours + 2 * theirs)
    return found


def supports(rules: Rules) -> bool:
    return rules.gravity


def choose_move(request: Request) -> Cell:
    planes = request.board.planes(request.board.to_move)

    def preference(cell: Cell) -> float:
        return float(sum(WEIGHTS[feature] for feature in features(planes, cell.column)))

    return max(request.board.legal_moves(), key=preference)
