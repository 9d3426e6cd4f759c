"""Boards and moves as arrays and numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from inarow import PASS, Board, Cell, Rules, Side

Array = NDArray[np.int8]


def action_count(rules: Rules) -> int:
    return rules.width if rules.gravity else rules.width * rules.height + rules.renju


def action_of(rules: Rules, cell: Cell) -> int:
    if cell == PASS:
        return rules.width * rules.height
    return cell.column if rules.gravity else cell.row * rules.width + cell.column


def moves_by_action(board: Board) -> dict[int, Cell]:
    return {action_of(board.rules, cell): cell for cell in board.legal_moves()}


def action_mask(board: Board) -> Array:
    mask = np.zeros(action_count(board.rules), np.int8)
    mask[list(moves_by_action(board))] = 1
    return mask


def observation_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (rules.height, rules.width, 2), np.int8)


def observation(board: Board, side: Side) -> Array:
    return np.array(board.planes(side), np.int8)


def reward(winner: Side | None, side: Side) -> float:
    if winner is None:
        return 0.0
    return 1.0 if winner == side else -1.0
