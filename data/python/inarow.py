"""What a Python engine for In a Row imports. The program supplies this module; a copy beside a
script is only for its tests and its editor.

An engine is a file with `choose_move(request: Request) -> Cell`. It may also have:

    NAME, VERSION                           strings; the file's docstring describes it
    LEVELS: list[Level | str]               from the weakest to the strongest
    OPTIONS: list[Switch | Integer | Real | Choice]
    supports(rules: Rules) -> bool          without it, the engine plays every game
    analyze(request) -> Iterator[Evaluation]
    learn(game: FinishedGame) -> list[str]  a sentence for each thing learned
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from time import monotonic
from typing import Any, NamedTuple, Union


class Side(IntEnum):
    """The first side makes the first move. In renju it is Black."""

    FIRST = 1
    SECOND = 2

    @property
    def other(self) -> Side:
        return _OPPONENTS[self]


_OPPONENTS = {Side.FIRST: Side.SECOND, Side.SECOND: Side.FIRST}
_OWNERS = (None, Side.FIRST, Side.SECOND)
_FREE = 0


class Cell(NamedTuple):
    """A place on the board, from 0 at the bottom left. It prints as `a1`."""

    column: int
    row: int

    @staticmethod
    def named(name: str) -> Cell:
        return PASS if name == "pass" else Cell(ord(name[0]) - ord("a"), int(name[1:]) - 1)

    def __str__(self) -> str:
        return "pass" if self == PASS else f"{chr(ord('a') + self.column)}{self.row + 1}"


PASS = Cell(254, 254)
"""The move that places no stone. Only renju allows it."""


class Rules(NamedTuple):
    width: int
    height: int
    line: int
    """How many in a row win."""
    gravity: bool = False
    exact: bool = False
    """A longer line does not win."""
    renju: bool = False
    """The first side wins only with exactly five, and has forbidden moves."""
    caro: bool = False
    """Five that the opponent's stones touch at both ends do not win."""


TIC_TAC_TOE = Rules(3, 3, 3)
FOUR_IN_A_ROW = Rules(7, 6, 4, gravity=True)
GOMOKU = Rules(15, 15, 5)
RENJU = Rules(15, 15, 5, renju=True)

# The indices from a cell to the edge, both ways along one line.
_Axis = tuple[range, range]


@cache
def _geometry(width: int, height: int) -> tuple[list[Cell], list[list[_Axis]]]:
    """By index: each cell, and the four lines through it."""

    def ray(cell: Cell, right: int, up: int) -> range:
        across = (width + height, width - 1 - cell.column, cell.column)[right]
        along = (width + height, height - 1 - cell.row, cell.row)[up]
        start, step = cell.row * width + cell.column, up * width + right
        return range(start + step, start + step * (min(across, along) + 1), step)

    cells = [Cell(column, row) for row in range(height) for column in range(width)]
    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    return cells, [[(ray(it, x, y), ray(it, -x, -y)) for x, y in directions] for it in cells]


class Board:
    """A position. `Board(FOUR_IN_A_ROW, "d1 d2")` is the one after those moves."""

    __slots__ = ("_axes", "_cells", "_stones", "is_over", "moves", "rules", "to_move", "winner")

    def __init__(self, rules: Rules, moves: str = "") -> None:
        self.rules = rules
        self.moves: list[Cell] = []
        """In order. Stones that were set up, and not played, are not among them."""
        self.to_move = Side.FIRST
        self.winner: Side | None = None
        self.is_over = False
        self._cells, self._axes = _geometry(rules.width, rules.height)
        self._stones = bytearray(rules.width * rules.height)
        for name in moves.split():
            self.play(Cell.named(name))

    @staticmethod
    def of_stones(rules: Rules, stones: bytes, to_move: int, moves: Sequence[int]) -> Board:
        """From 0, 1 or 2 for each cell, row by row from a1, and each move's place among those."""
        board = Board(rules)
        board._stones[:], board.to_move, cells = stones, Side(to_move), board._cells
        board.moves = [cells[index] if index >= 0 else PASS for index in moves]
        return board

    def __getitem__(self, cell: tuple[int, int]) -> Side | None:
        """Whose stone is on `board[cell]` or `board[column, row]`."""
        return _OWNERS[self._stones[self._index(cell)]]

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] < self.rules.width and 0 <= cell[1] < self.rules.height

    def __str__(self) -> str:
        return "\n".join(" ".join(".XO"[stone] for stone in row) for row in self.rows()[::-1])

    def rows(self) -> list[list[int]]:
        """From the bottom up: 0 for a free cell, and 1 or 2 for a side's stone."""
        stones, width = self._stones, self.rules.width
        return [list(stones[start : start + width]) for start in range(0, len(stones), width)]

    def key(self) -> tuple[bytes, Side]:
        """The same for equal positions, for a dictionary."""
        return bytes(self._stones), self.to_move

    def landing(self, column: int) -> Cell | None:
        """The lowest free cell of a column."""
        row = self._stones[self._index((column, 0)) :: self.rules.width].find(_FREE)
        return Cell(column, row) if row >= 0 else None

    def legal_moves(self) -> list[Cell]:
        """None once the game is over. Renju's fouls are left out, and PASS is in if all are."""
        if self.is_over:
            return []
        if self.rules.gravity:
            return [cell for cell in map(self.landing, range(self.rules.width)) if cell]
        free = [self._cells[index] for index, stone in enumerate(self._stones) if not stone]
        if self.rules.renju:
            return [cell for cell in free if not self.is_forbidden(cell)] or [PASS]
        return free

    def would_win(self, cell: Cell, side: Side) -> bool:
        """Whether a stone of `side` on `cell` would win, whoever is to move."""
        if cell == PASS:
            return False
        rules = self.rules
        for ahead, behind in self._axes[self._index(cell)]:
            front, back = self._run(ahead, side), self._run(behind, side)
            length = front + 1 + back
            if length == rules.line:
                ends = (self._at(ahead, front), self._at(behind, back))
                if not (rules.caro and ends == (side.other, side.other)):
                    return True
            elif length > rules.line and not (rules.exact or (rules.renju and side == Side.FIRST)):
                return True
        return False

    def is_forbidden(self, cell: Cell) -> bool:
        """Whether `cell` is a foul for the side to move, which loses at renju."""
        if not self.rules.renju or self.to_move != Side.FIRST or cell == PASS or self[cell]:
            return False
        return not self.would_win(cell, Side.FIRST) and self._is_foul(self._index(cell))

    def play(self, cell: Cell) -> None:
        """Raises ValueError for a move that cannot be made."""
        side = self.to_move
        if self.is_over:
            raise ValueError("the game is over")
        if cell == PASS and self.rules.renju:
            self.is_over = self.moves[-1:] == [PASS]
        elif cell not in self or self[cell] or self._floats(cell):
            raise ValueError(f"{cell} cannot be played")
        else:
            wins, fouls = self.would_win(cell, side), self.is_forbidden(cell)
            self.winner = side if wins else side.other if fouls else None
            self._stones[self._index(cell)] = side
            self.is_over = wins or fouls or _FREE not in self._stones
        self.moves.append(cell)
        self.to_move = _OPPONENTS[side]

    def undo(self) -> Cell:
        """Takes back the last move. With `play`, it is quicker in a search than `after`."""
        cell = self.moves.pop()
        if cell != PASS:
            self._stones[self._index(cell)] = _FREE
        self.to_move, self.winner, self.is_over = _OPPONENTS[self.to_move], None, False
        return cell

    def copy(self) -> Board:
        board = Board(self.rules)
        board._stones[:], board.moves[:] = self._stones, self.moves
        board.to_move, board.winner, board.is_over = self.to_move, self.winner, self.is_over
        return board

    def after(self, cell: Cell) -> Board:
        """A new board, with one more move."""
        board = self.copy()
        board.play(cell)
        return board

    def _index(self, cell: tuple[int, int]) -> int:
        (column, row), rules = cell, self.rules
        if 0 <= column < rules.width and 0 <= row < rules.height:
            return row * rules.width + column
        raise IndexError(f"column {column}, row {row} is off the board")

    def _floats(self, cell: Cell) -> bool:
        return self.rules.gravity and cell[1] > 0 and not self[cell[0], cell[1] - 1]

    def _at(self, ray: range, steps: int) -> int | None:
        return self._stones[ray[steps]] if steps < len(ray) else None

    def _run(self, ray: range, side: Side) -> int:
        stones, length = self._stones, 0
        for index in ray:
            if stones[index] != side:
                break
            length += 1
        return length

    def _is_foul(self, index: int) -> bool:
        """For a free cell that does not make five: an overline, two fours or two threes."""
        fours, threes = 0, []
        for ahead, behind in self._axes[index]:
            front, back = self._run(ahead, Side.FIRST), self._run(behind, Side.FIRST)
            if front + 1 + back > 5:
                return True
            fives, straight_fours = 0, []
            for ray, gap, other, rest in (ahead, front, behind, back), (behind, back, ahead, front):
                if self._at(ray, gap) == _FREE:
                    reach = gap + 1 + self._run(ray[gap + 1 :], Side.FIRST)
                    length = reach + 1 + rest
                    fives += length == 5
                    if length == 4 and self._is_open(ray, reach) and self._is_open(other, rest):
                        straight_fours.append(ray[gap])
            # Four in a row is one four, though it can be completed at both ends.
            fours += min(fives, 1) if front + 1 + back == 4 else fives
            if straight_fours:
                threes.append(straight_fours)
        if fours > 1 or len(threes) < 2:
            return fours > 1
        # A three counts only if the move that makes it a straight four is itself allowed.
        self._stones[index] = Side.FIRST
        real = sum(any(map(self._is_quiet, straight_fours)) for straight_fours in threes)
        self._stones[index] = _FREE
        return real > 1

    def _is_open(self, ray: range, steps: int) -> bool:
        return self._at(ray, steps) == _FREE and self._at(ray, steps + 1) != Side.FIRST

    def _is_quiet(self, index: int) -> bool:
        return not self.would_win(self._cells[index], Side.FIRST) and not self._is_foul(index)


class Store(MutableMapping[str, Any]):
    """What the engine has learned of these rules. It can be changed only in `learn`.

    A value is anything that JSON holds. Reading gives a copy, so assign a list to keep a change.
    """

    def __init__(self) -> None:
        self.entries: dict[str, str] = {}
        self.changes: dict[str, str | None] | None = {}
        """None while it cannot be changed."""

    def __getitem__(self, key: str) -> Any:
        return json.loads(self.entries[key])

    def __setitem__(self, key: str, value: Any) -> None:
        self._changing(key)[key] = self.entries[key] = json.dumps(value)

    def __delitem__(self, key: str) -> None:
        self._changing(key)[key] = None
        del self.entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def _changing(self, key: str) -> dict[str, str | None]:
        if self.changes is None:
            raise RuntimeError("the store can be changed only in learn")
        if not isinstance(key, str):
            raise TypeError(f"a key of the store is a string, not {key!r}")
        return self.changes


@dataclass
class Request:
    """A position that needs a move. `random` has been seeded with `seed`, as has numpy's."""

    board: Board
    level: str = "normal"
    options: Mapping[str, Any] = field(default_factory=dict)
    """The value of every option, by its id."""
    store: Store = field(default_factory=Store)
    seed: int = 0
    time: float = 1.0
    """Seconds for this move."""
    threads: int = 1
    is_cancelled: Callable[[], bool] = bool
    began: float = field(default_factory=monotonic)
    reserve: float = 0.0
    """The seconds past `time` that this move can take without losing."""

    def should_stop(self) -> bool:
        """Whether the time is up, or the move is no longer wanted. Ask often in a search."""
        return monotonic() - self.began >= self.time or self.is_cancelled()


@dataclass
class FinishedGame:
    board: Board
    side: Side
    """The engine's own."""
    level: str = "normal"
    options: Mapping[str, Any] = field(default_factory=dict)
    store: Store = field(default_factory=Store)


class Level(NamedTuple):
    """An id is 1 to 64 of a-z, 0-9, - and _. Without a name, the id is shown."""

    id: str
    name: str = ""
    description: str = ""


class Switch(NamedTuple):
    id: str
    default: bool = False
    name: str = ""
    description: str = ""


class Integer(NamedTuple):
    id: str
    default: int
    least: int
    most: int
    name: str = ""
    description: str = ""


class Real(NamedTuple):
    id: str
    default: float
    least: float
    most: float
    name: str = ""
    description: str = ""


class Choice(NamedTuple):
    """Its value is the id of one of `choices`, by default the first."""

    id: str
    choices: Sequence[Level | str]
    name: str = ""
    description: str = ""


@dataclass
class Win:
    """Proven, within so many moves of both sides. This one counts too."""

    plies: int


@dataclass
class Loss:
    plies: int


@dataclass
class Draw:
    """Proven."""


Value = Union[Win, Loss, Draw, float]
"""A number is a guess at the share of the point, from 0 to 1."""


class Evaluation(NamedTuple):
    """What `analyze` yields whenever it knows more. Values are for the side to move."""

    moves: Mapping[Cell, Value]
    line: Sequence[Cell] = ()
    depth: int = 0
    nodes: int = 0
