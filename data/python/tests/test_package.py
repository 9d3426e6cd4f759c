"""The installed package. The `inarow` program must be on the path."""

import copy
import json
import pickle
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import gymnasium
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from inarow import FOUR_IN_A_ROW, PASS, RENJU, TIC_TAC_TOE, Board, Cell, Rules, Side
from inarow_envs.gymnasium import AgainstEngine
from inarow_envs.opponent import EngineError
from inarow_envs.pettingzoo import TwoPlayers

GAMES = [TIC_TAC_TOE, FOUR_IN_A_ROW, Rules(11, 5, 4, gravity=True), Rules(9, 9, 5, renju=True)]


class Boards(unittest.TestCase):
    def test_copies_are_whole_and_apart(self):
        board = Board(FOUR_IN_A_ROW, "a1 b1 a2 b2 a3 b3")
        for twin in board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board)):
            twin.play(Cell(0, 3))
            self.assertEqual((twin.winner, board.winner), (Side.FIRST, None))
            self.assertIn(Cell(0, 3), board.legal_moves())

    def test_a_move_may_be_any_pair_and_a_wrong_one_changes_nothing(self):
        board = Board(FOUR_IN_A_ROW)
        board.play((0, 0))
        board.play([0, 1])
        for wrong in (0, 0), (1, 1), (7, 0), [-1, 0], PASS:
            self.assertRaises(ValueError, board.play, wrong)
        self.assertEqual(board.key(), Board(FOUR_IN_A_ROW, "a1 a2").key())
        self.assertEqual([board.undo(), board.undo()], [(0, 1), (0, 0)])

    def test_two_passes_draw_renju(self):
        board = Board(RENJU, "h8 pass pass")
        self.assertEqual((board.is_over, board.winner, board.undo()), (True, None, PASS))
        self.assertEqual(len(board.legal_moves()), 224)


class Environments(unittest.TestCase):
    def test_pettingzoo_accepts_ours(self):
        for rules in GAMES:
            api_test(TwoPlayers(rules), num_cycles=200)
        seed_test(TwoPlayers)

    def test_gymnasium_accepts_ours(self):
        for rules in GAMES:
            with gymnasium.make("InARow-v0", rules=rules, engine="mcts:easy", time_ms=9000) as env:
                check_env(env.unwrapped)

    def test_a_win_and_a_full_column_are_rewarded(self):
        for actions, first in ([0, 1, 0, 1, 0, 1, 0], 1), ([0] * 7, -1):
            env = TwoPlayers()
            env.reset()
            for action in actions:
                env.step(action)
            self.assertEqual(env.rewards, {"player_0": first, "player_1": -first})

    def test_an_engine_that_is_not_there_is_named(self):
        with AgainstEngine(engine="nobody", side=Side.SECOND) as env:
            self.assertRaisesRegex(EngineError, "nobody", env.reset)

    def test_the_example_learns_to_beat_chance(self):
        with tempfile.TemporaryDirectory() as scratch:
            agent = Path(scratch, "reinforce")
            shutil.copytree(Path(__file__).parents[1] / "examples/reinforce", agent)
            subprocess.run([sys.executable, agent / "train.py"], check=True)
            terms = "classic:random --game connect4 --games 100 --seed 1 --json".split()
            played = subprocess.check_output(["inarow", "match", agent, *terms])
        pair = json.loads(played)["pairs"][0]
        self.assertGreaterEqual(pair["wins"] + pair["draws"] / 2, 80)
