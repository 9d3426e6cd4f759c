"""Runs an agent that was written for Kaggle's ConnectX."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

from inarow import Request, Rules

# Kaggle's limits for a whole episode, in moves and in seconds. Agents may read them.
EPISODE_STEPS = 1000
RUN_TIMEOUT = 1200


class Fields(dict[str, Any]):
    """Agents use both `observation.board` and `observation["board"]`."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        vars(self).update(fields)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[name] = self[name] = value


def last_callable(script: ModuleType) -> Callable[..., Any] | None:
    """What Kaggle takes for the agent, whatever its name or kind."""
    callables = [value for value in vars(script).values() if callable(value)]
    return callables[-1] if callables else None


def seconds(time: float) -> float:
    """Kaggle's limits are whole numbers, and agents may count on that."""
    return int(time) if time == int(time) else time


class Agent:
    """Runs the file anew for each game, at its first move."""

    def __init__(self, path: str, run_file: Callable[[], ModuleType]) -> None:
        self.path = path
        self.run_file = run_file
        self.act: Any = None
        self.last_seen: tuple[Rules, list[int]] | None = None
        """The rules and the board of the last move in this game."""
        self.whole_overage = 0.0

    def supports(self, rules: Rules) -> bool:
        return rules.gravity and not rules.exact

    def end_game(self) -> None:
        self.last_seen = None
        self.act = None

    def choose_move(self, request: Request) -> Any:
        rules = request.board.rules
        cells = [int(stone) for row in reversed(request.board.rows()) for stone in row]
        if not self._goes_on(rules, cells):
            self.end_game()
            self.act = last_callable(self.run_file())
            self.whole_overage = request.reserve
        self.last_seen = (rules, cells.copy())
        observation = Fields(
            remainingOverageTime=seconds(request.reserve),
            step=len(cells) - cells.count(0),
            board=cells,
            mark=int(request.board.to_move),
        )
        configuration = Fields(
            episodeSteps=EPISODE_STEPS,
            actTimeout=seconds(request.time),
            runTimeout=RUN_TIMEOUT,
            columns=rules.width,
            rows=rules.height,
            inarow=rules.line,
            agentTimeout=seconds(self.whole_overage),
            timeout=seconds(request.time),
            __raw_path__=self.path,
        )
        arguments = [observation, configuration]
        if hasattr(self.act, "__code__"):
            arguments = arguments[: self.act.__code__.co_argcount]
        column = self.act(*arguments)
        return int(column) if isinstance(column, float) and column.is_integer() else column

    def _goes_on(self, rules: Rules, cells: list[int]) -> bool:
        """Whether this board is the last one with a move by each player."""
        if self.last_seen is None or self.last_seen[0] != rules:
            return False
        changes = [(was, now) for was, now in zip(self.last_seen[1], cells) if was != now]
        return sorted(changes) == [(0, 1), (0, 2)]
