"""Runs an agent that was written for Kaggle's ConnectX."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from inarow import Request, Rules


class Fields(dict[str, Any]):
    """Agents read both `observation.board` and `observation["board"]`."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        vars(self).update(fields)


def find_agent(script: ModuleType) -> Callable[..., Any] | None:
    """`agent`, or else the last function of an observation, since Kaggle takes the last."""
    functions = [it for it in vars(script).values() if isinstance(it, FunctionType)]
    agents = [it for it in functions if "".join(it.__code__.co_varnames[:1]).startswith("obs")]
    named = getattr(script, "agent", None)
    return named if callable(named) else agents[-1] if agents else None


def as_engine(agent: Callable[..., Any]) -> dict[str, Any]:
    return {"supports": supports, "choose_move": partial(choose_move, agent)}


def supports(rules: Rules) -> bool:
    return rules.gravity and not rules.exact


def choose_move(agent: Callable[..., Any], request: Request) -> Any:
    board, rules = request.board, request.board.rules
    cells = [stone for row in reversed(board.rows()) for stone in row]
    observation = Fields(
        board=cells,
        mark=int(board.to_move),
        step=len(cells) - cells.count(0),
        remainingOverageTime=0,
    )
    configuration = Fields(
        columns=rules.width,
        rows=rules.height,
        inarow=rules.line,
        actTimeout=request.time,
        timeout=request.time,
        episodeSteps=len(cells) + 1,
    )
    takes_one = isinstance(agent, FunctionType) and agent.__code__.co_argcount == 1
    return agent(observation) if takes_one else agent(observation, configuration)
