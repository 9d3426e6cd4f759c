"""A game of two players who take turns, with PettingZoo's AEC interface."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from inarow import FOUR_IN_A_ROW, Board, Rules, Side

from . import encoding

SIDES = {"player_0": Side.FIRST, "player_1": Side.SECOND}
AGENTS = {side: agent for agent, side in SIDES.items()}


class TwoPlayers(AECEnv):  # type: ignore[misc]
    """`player_0` moves first. The position is in `board`."""

    metadata = {"name": "inarow_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, rules: Rules = FOUR_IN_A_ROW, render_mode: str | None = None) -> None:
        super().__init__()
        self.board = Board(rules)
        self.render_mode = render_mode
        self.possible_agents = list(SIDES)
        actions = encoding.action_count(rules)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=encoding.observation_space(rules),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in SIDES
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.board = Board(self.board.rules)
        self.agents = list(SIDES)
        self.agent_selection = AGENTS[self.board.to_move]
        self.rewards = dict.fromkeys(SIDES, 0.0)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self.terminations = dict.fromkeys(SIDES, False)
        self.truncations = dict.fromkeys(SIDES, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in SIDES}

    def observe(self, agent: str) -> dict[str, encoding.Array]:
        mask = encoding.action_mask(self.board)
        if SIDES[agent] != self.board.to_move:
            mask[:] = 0
        return {"observation": encoding.observation(self.board, SIDES[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the player on turn must give an action")
        opponent = self.board.to_move.other
        cell = encoding.moves_by_action(self.board).get(int(action))
        if cell is None:
            self._end(opponent)
        else:
            self.board.play(cell)
            if self.board.is_over:
                self._end(self.board.winner)
        self.agent_selection = AGENTS[opponent]

    def render(self) -> str | None:
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to free."""

    def _end(self, winner: Side | None) -> None:
        self.rewards = {agent: encoding.reward(winner, side) for agent, side in SIDES.items()}
        self.terminations = dict.fromkeys(SIDES, True)
        self._accumulate_rewards()
