"""Random playouts a second, each undone again, on our board and on a plain bitboard.

Usage: benchmark.py [FILE]. FILE is another version of the module `inarow`, to be timed too.
"""

from __future__ import annotations

import random
import runpy
import statistics
import sys
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

import inarow

ROUNDS = 15
SECONDS_A_ROUND = 0.2


class Bitboard:
    """Four in a row as it is usually written: seven bits a column, and four shifts for a win."""

    def __init__(self) -> None:
        self.stones = [0, 0]
        self.heights = [0] * 7
        self.moves: list[int] = []
        self.is_over = False

    def legal_moves(self) -> list[int]:
        heights = self.heights
        return [column for column in range(7) if heights[column] < 6]

    def play(self, column: int) -> None:
        side = len(self.moves) & 1
        own = self.stones[side] = self.stones[side] | 1 << (7 * column + self.heights[column])
        self.heights[column] += 1
        self.moves.append(column)
        for step in 1, 6, 7, 8:
            pairs = own & own >> step
            if pairs & pairs >> 2 * step:
                self.is_over = True
                return
        self.is_over = len(self.moves) == 42

    def undo(self) -> None:
        column = self.moves.pop()
        self.heights[column] -= 1
        self.stones[len(self.moves) & 1] ^= 1 << (7 * column + self.heights[column])
        self.is_over = False


def playouts_a_second(board: Any) -> float:
    playouts = 0
    start = process_time()
    while (elapsed := process_time() - start) < SECONDS_A_ROUND:
        while not board.is_over:
            board.play(random.choice(board.legal_moves()))
        while board.moves:
            board.undo()
        playouts += 1
    return playouts / elapsed


def compare(game: str, boards: dict[str, Callable[[], Any]]) -> None:
    speeds: dict[str, list[float]] = {name: [] for name in boards}
    for _ in range(ROUNDS):
        for name, new_board in boards.items():
            speeds[name].append(playouts_a_second(new_board()))
    ours = statistics.median(speeds["ours"])
    for name, rounds in speeds.items():
        speed = statistics.median(rounds)
        print(f"{game}, {name}: {speed:.0f} a second; ours is {ours / speed:.2f} times that")


def main() -> None:
    makers = {"ours": inarow.Board}
    for file in sys.argv[1:]:
        makers[file] = runpy.run_path(file)["Board"]
    for game in "FOUR_IN_A_ROW", "GOMOKU", "RENJU":
        rules = getattr(inarow, game)
        boards: dict[str, Callable[[], Any]] = {
            name: partial(maker, rules) for name, maker in makers.items()
        }
        if rules.gravity:
            boards["a plain bitboard"] = Bitboard
        compare(game, boards)


if __name__ == "__main__":
    main()
