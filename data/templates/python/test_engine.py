"""`make test` runs these."""

import importlib
import unittest

from inarow import FOUR_IN_A_ROW, Board, Request

engine = importlib.import_module("plugin-id")


def move_after(moves: str) -> str:
    return str(engine.choose_move(Request(Board(FOUR_IN_A_ROW, moves))))


class Tactics(unittest.TestCase):
    def test_it_wins_if_it_can(self) -> None:
        self.assertEqual(move_after("a1 g1 a2 g2 a3 g3"), "a4")

    def test_it_blocks_if_it_must(self) -> None:
        self.assertEqual(move_after("a1 g1 a2 g2 a3"), "a4")
