"""One player against an engine. Importing this registers `InARow-v0` with Gymnasium."""

from __future__ import annotations

from typing import Any

import gymnasium
from gymnasium import spaces

from inarow import FOUR_IN_A_ROW, Board, Rules, Side

from . import encoding
from .opponent import Opponent


class AgainstEngine(gymnasium.Env[encoding.Array, Any]):
    """`engine` is anything that `inarow move` takes, such as `alphabeta:easy` or a script's path.

    Without a `side`, each game draws one. `info["action_mask"]` marks the legal actions, and the
    position is in `board`. A seed repeats the games, unless `time_ms` cuts a search short.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        rules: Rules = FOUR_IN_A_ROW,
        engine: str = "classic:random",
        side: Side | None = None,
        time_ms: int = 100,
        program: str = "inarow",
        render_mode: str | None = None,
    ) -> None:
        self.board = Board(rules)
        self.side = side or Side.FIRST
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(encoding.action_count(rules))
        self.observation_space = encoding.observation_space(rules)
        self._draws_sides = side is None
        self._engine = engine
        self._time_ms = time_ms
        self._program = program
        self._opponent: Opponent | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[encoding.Array, dict[str, Any]]:
        super().reset(seed=seed)
        self.board = Board(self.board.rules)
        if seed is not None or self._opponent is None:
            self.close()
            its_seed = int(self.np_random.integers(2**63))
            rules = self.board.rules
            self._opponent = Opponent(self._program, self._engine, rules, self._time_ms, its_seed)
        if self._draws_sides:
            self.side = Side(int(self.np_random.integers(1, 3)))
        if self.side != self.board.to_move:
            self.board.play(self._opponent.choose(self.board))
        return encoding.observation(self.board, self.side), self._info()

    def step(self, action: Any) -> tuple[encoding.Array, float, bool, bool, dict[str, Any]]:
        if self._opponent is None or self.board.is_over:
            raise gymnasium.error.ResetNeeded("call reset to begin a game")
        cell = encoding.moves_by_action(self.board).get(int(action))
        if cell is None:
            self.board.winner = self.side.other
            self.board.is_over = True
        else:
            self.board.play(cell)
        if not self.board.is_over:
            self.board.play(self._opponent.choose(self.board))
        seen = encoding.observation(self.board, self.side)
        reward = encoding.reward(self.board.winner, self.side)
        return seen, reward, self.board.is_over, False, self._info()

    def action_masks(self) -> encoding.Array:
        """The legal actions, under the name that maskable learners look for."""
        return encoding.action_mask(self.board)

    def render(self) -> Any:
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        if self._opponent:
            self._opponent.close()
            self._opponent = None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks()}


gymnasium.register("InARow-v0", entry_point=f"{__name__}:AgainstEngine")
