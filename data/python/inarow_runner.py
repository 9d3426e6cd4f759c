"""Runs one script for In a Row. A call is a line of JSON, and so is its answer."""

from __future__ import annotations

import gc
import json
import operator
import os
import random
import select
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Union

import inarow_connectx
import inarow_sandbox
from inarow import (
    AtLeast,
    AtMost,
    Board,
    Cell,
    Choice,
    CutOff,
    Draw,
    Evaluation,
    FinishedGame,
    Integer,
    Level,
    Loss,
    Real,
    Request,
    Rules,
    Side,
    Store,
    Switch,
    Value,
    Win,
    Worth,
)

Option = Union[Switch, Integer, Real, Choice]
STONES = bytes.maketrans(b"012", bytes([0, 1, 2]))
STEPS_AT_ONCE = 1000


class Failed(Exception):
    """The script gave an answer that cannot be used."""


class Undescribed(Exception):
    """The script is not an engine as it stands."""


class Channel:
    def __init__(self, socket: int) -> None:
        os.set_inheritable(socket, False)
        self.socket, self.unread = socket, b""
        self.arrivals = select.poll()
        self.arrivals.register(socket, select.POLLIN)

    def receive(self) -> bytes | None:
        parts = [self.unread]
        while b"\n" not in parts[-1]:
            parts.append(os.read(self.socket, 1 << 16))
            if not parts[-1]:
                return None
        line, _, self.unread = b"".join(parts).partition(b"\n")
        return line

    def send(self, kind: str, value: object) -> None:
        data = (json.dumps({kind: value}, ensure_ascii=False) + "\n").encode(errors="replace")
        while data:
            data = data[os.write(self.socket, data) :]

    def is_cancelled(self) -> bool:
        """Anything that arrives during a call means "stop"."""
        return bool(self.unread or self.arrivals.poll(0))


class Engine:
    """Each public method is a call from `host/child/script`."""

    def __init__(self, path: Path, channel: Channel) -> None:
        self.path, self.channel = path, channel
        self.names: dict[str, Any] = {}
        """What the script defines."""
        self.levels: list[Level] = []
        self.declared: list[Option] = []
        self.options: dict[str, Any] = {}
        self.store = Store()
        self.store.changes = None
        self.debug = False
        self.memory_limit: int | None = None
        """In MiB, if it runs in the sandbox."""
        self.agent: inarow_connectx.Agent | None = None

    def open(self, name: str, debug: bool, memory_limit: int | None) -> object:
        self.debug, self.memory_limit = debug, memory_limit
        code = self._compile()
        random.seed(0)
        script = self._run(code)
        # numpy loads its generator at the first use, which would otherwise be on the clock.
        seed_chance(0)
        declared = self.names = vars(script)
        if "choose_move" not in declared:
            if inarow_connectx.last_callable(script) is None or uses_our_module(script):
                raise Undescribed("it has neither choose_move(request) nor a ConnectX agent")
            self.agent = inarow_connectx.Agent(str(self.path), lambda: self._run(code))
            self.names = {"supports": self.agent.supports, "choose_move": self.agent.choose_move}
            declared = self.names
        self.levels = [as_level(level) for level in declared.get("LEVELS", ["normal"])]
        self.declared = list(declared.get("OPTIONS", []))
        options = [describe_option(option) for option in self.declared]
        for index, option in enumerate(options):
            self.set_option(index, option["initial"])
        return {
            "name": str(declared.get("NAME", name)),
            "version": str(declared.get("VERSION", "")),
            "description": " ".join((script.__doc__ or "").strip().split("\n\n")[0].split()),
            "levels": [describe(level) for level in self.levels],
            "options": options,
            "analyzes": callable(declared.get("analyze")),
            "learns": callable(declared.get("learn")),
            "shows_search": bool(declared.get("SHOWS_SEARCH")),
            "is_connectx_agent": self.agent is not None,
        }

    def supports(self, fields: list[Any]) -> bool:
        # Making a board prepares its tables, which then cost the first move nothing.
        rules = Board(Rules(*fields)).rules
        return "supports" not in self.names or bool(self.names["supports"](rules))

    def set_option(self, index: int, value: float) -> None:
        option = self.declared[index]
        if isinstance(option, Choice):
            self.options[option.id] = as_level(option.choices[int(value)]).id
        else:
            self.options[option.id] = {Switch: bool, Integer: int, Real: float}[type(option)](value)

    def get_ready(self) -> None:
        if self.agent is not None:
            self.agent.end_game()
            self._unload()

    def choose(self, *question: Any) -> Cell:
        return self._choose(self._request(*question))

    def show_search(self, *question: Any) -> Cell:
        steps: list[object] = []

        def watch(line: Sequence[Cell], worth: Worth, visits: int) -> None:
            steps.append(describe_step(line, worth, visits))
            if len(steps) == STEPS_AT_ONCE:
                self.channel.send("progress", steps)
                steps.clear()

        request = self._request(*question)
        request.watcher = watch
        chosen = self._choose(request)
        self.channel.send("progress", steps)
        return chosen

    def analyze(self, *question: Any) -> None:
        request = self._request(*question)
        untouched = request.board.copy()
        found = self.names["analyze"](request)
        for evaluation in [found] if isinstance(found, Evaluation) else found:
            self.channel.send("progress", describe_evaluation(evaluation, untouched))
            if request.should_stop():
                break

    def load(self, is_first: bool, entries: list[tuple[str, str]]) -> None:
        if is_first:
            self.store.entries.clear()
        self.store.entries.update(entries)

    def learn(self, position: list[Any], side: int, winner: int, level: int) -> object:
        board = as_board(*position)
        board.winner, board.is_over = Side(winner) if winner else None, True
        game = FinishedGame(board, Side(side), self.levels[level].id, self.options, self.store)
        changes: dict[str, str | None] = {}
        self.store.changes = changes
        said = self.names["learn"](game) or []
        sentences = [said] if isinstance(said, str) else [str(sentence) for sentence in said]
        self.store.changes = None
        return sentences, list(changes.items())

    def _choose(self, request: Request) -> Cell:
        untouched = request.board.copy()
        return as_cell(self.names["choose_move"](request), untouched)

    def _compile(self) -> CodeType:
        if not self.debug:
            sys.breakpointhook = lambda *_, **__: print("breakpoint() stops only under --debug")
        # Last, so that a classmate's random.py does not stand in for Python's own.
        sys.path.append(str(self.path.parent))
        sys.meta_path.append(inarow_sandbox.ModulesBeside(self.path.parent))
        sys.argv[:] = [str(self.path)]
        return compile(self.path.read_bytes(), str(self.path), "exec", dont_inherit=True)

    def _run(self, code: CodeType) -> ModuleType:
        self._unload()
        script = sys.modules["engine"] = ModuleType("engine")
        script.__file__ = str(self.path)
        exec(code, vars(script))
        return script

    def _unload(self) -> None:
        """Frees what the file's last run made. Its functions and globals hold each other."""
        if sys.modules.pop("engine", None) is not None:
            gc.collect()

    def _request(
        self, position: list[Any], level: int, seed: int, time: float, threads: int, reserve: float
    ) -> Request:
        seed_chance(seed)
        return Request(
            as_board(*position),
            self.levels[level].id,
            self.options,
            self.store,
            seed,
            time,
            threads,
            self.channel.is_cancelled,
            reserve=reserve,
        )


def uses_our_module(script: ModuleType) -> bool:
    """Such a script was not written for Kaggle, and has misspelt or forgotten `choose_move`."""
    for value in vars(script).values():
        if isinstance(value, ModuleType) and value.__name__ == "inarow":
            return True
        if isinstance(value, type) and value.__module__ == "inarow":
            return True
    return False


def seed_chance(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)


def as_board(rules: list[Any], stones: str, to_move: int, moves: list[int]) -> Board:
    return Board.of_stones(Rules(*rules), stones.encode().translate(STONES), to_move, moves)


def as_level(level: Level | str) -> Level:
    return level if isinstance(level, Level) else Level(str(level))


def as_cell(move: Any, board: Board) -> Cell:
    """The application judges whether it is legal. With gravity a column from 0 will do."""
    try:
        if board.rules.gravity and not isinstance(move, (tuple, list)):
            column = operator.index(move)
            return board.landing(column) or Cell(column, board.rules.height - 1)
        return Cell(*bytes(map(operator.index, move)))
    except (TypeError, ValueError, IndexError):
        raise Failed(f"its move {move!r} is no place on the board") from None


def describe(named: Level | Option) -> dict[str, Any]:
    name = named.name or str(named.id).replace("_", " ").replace("-", " ").title()
    return {"id": str(named.id), "name": str(name), "description": str(named.description)}


def describe_option(option: Option) -> dict[str, Any]:
    kind: object
    if isinstance(option, Choice) and option.choices:
        kind, initial = {"choice": [describe(as_level(it)) for it in option.choices]}, 0.0
    elif isinstance(option, Switch):
        kind, initial = "switch", float(option.default)
    elif isinstance(option, (Integer, Real)) and abs(option.most - option.least) < float("inf"):
        limits = [float(option.least), float(option.most)]
        kind, initial = {type(option).__name__.lower(): limits}, float(option.default)
    else:
        raise Undescribed(f"{option!r} is not a Switch, or an Integer, Real or Choice with values")
    return {**describe(option), "kind": kind, "initial": initial}


def rank(value: Value) -> tuple[object, float]:
    """As the application spells it, and a number by which a better one is greater."""
    if isinstance(value, Win):
        return {"Win": value.plies}, 1 + 1 / (1 + value.plies)
    if isinstance(value, Loss):
        return {"Loss": value.plies}, -1 / (1 + value.plies)
    if isinstance(value, Draw):
        return "Draw", 0.5
    if not 0 <= value <= 1:
        raise Failed(f"the value {value!r} is not a share of the point, from 0 to 1")
    return {"Estimate": float(value)}, float(value)


def describe_evaluation(evaluation: Evaluation, board: Board) -> object:
    ranked = sorted(evaluation.moves.items(), key=lambda item: -rank(item[1])[1])
    moves = [{"cell": as_cell(cell, board), "value": rank(value)[0]} for cell, value in ranked]
    if not moves:
        raise Failed("an evaluation has no move")
    value = moves[0]["value"]
    # A draw or a loss is proven for the position only if no move might do better.
    proven = sum(isinstance(it, (Draw, Loss)) for it in evaluation.moves.values())
    if isinstance(ranked[0][1], (Draw, Loss)) and proven < len(board.legal_moves()):
        value = {"Estimate": 0.5} if value == "Draw" else "Unknown"
    line = [as_cell(cell, board) for cell in evaluation.line]
    return {**evaluation._asdict(), "value": value, "moves": moves, "line": line}


def describe_step(line: Sequence[Cell], worth: Worth, visits: int) -> object:
    """The kinds are the ABI's `INAROW_WORTH_*`. The value is text, since JSON has no infinity."""
    if worth is None:
        kind, value = 0, 0.0
    elif isinstance(worth, AtLeast):
        kind, value = 2, worth.value
    elif isinstance(worth, AtMost):
        kind, value = 3, worth.value
    elif isinstance(worth, CutOff):
        kind, value = 4, 0.0
    else:
        kind, value = 1, worth
    try:
        cells = [Cell(*bytes(map(operator.index, cell))) for cell in line]
    except (TypeError, ValueError):
        raise Failed(f"the line that it shows, {line!r}, is not a list of cells") from None
    return cells, kind, repr(float(value)), max(0, int(visits))


def report(error: Exception, engine: Engine) -> str:
    """Logs the traceback from the script's first frame on, and sums it up in a line."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename.startswith("<"):
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    if engine.debug and trace:
        import pdb

        pdb.post_mortem(trace)
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, MemoryError) and engine.memory_limit:
        summary += f", past the sandbox's limit of {engine.memory_limit} MiB of memory"
    own = [it for it in traceback.extract_tb(trace) if it.filename == str(engine.path)]
    return f"{summary} ({engine.path.name}, line {own[-1].lineno})" if own else summary


def main(path: str, socket: int) -> None:
    channel = Channel(socket)
    engine = Engine(Path(path), channel)
    while (line := channel.receive()) is not None:
        # An empty line has done its work, of asking a search to stop.
        if not line:
            continue
        name, arguments = json.loads(line)
        try:
            channel.send("done", getattr(engine, name)(*arguments))
        except Failed as failure:
            channel.send("failed", str(failure))
        except Undescribed as failure:
            channel.send("undescribed", str(failure))
        except Exception as error:
            denial = inarow_sandbox.denial_behind(error) if engine.memory_limit else None
            summary = report(error, engine)
            if denial is None:
                channel.send("raised", summary)
            else:
                channel.send("denied", [summary, denial])
