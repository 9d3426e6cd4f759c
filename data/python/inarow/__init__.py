"""What a Python engine for In a Row imports. The program supplies this module; the package, or
a copy beside a script, is for tests, training and the editor.

An engine is a file with `choose_move(request: Request) -> Cell`. It may also have:

    NAME, VERSION                           strings; the file's docstring describes it
    LEVELS: list[Level | str]               from the weakest to the strongest
    OPTIONS: list[Switch | Integer | Real | Choice]
    supports(rules: Rules) -> bool          without it, the engine plays every game
    analyze(request) -> Iterator[Evaluation]
    learn(game: FinishedGame) -> list[str]  a sentence for each thing learned
    SHOWS_SEARCH = True                     if `choose_move` calls `request.show`
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from time import monotonic
from typing import Any, NamedTuple, Optional, Union


class Side(IntEnum):
    """The first side makes the first move. In renju it is Black."""

    FIRST = 1
    SECOND = 2

    @property
    def other(self) -> Side:
        return _OPPONENTS[self]


# Both are indexed by a side.
_OPPONENTS = (Side.FIRST, Side.SECOND, Side.FIRST)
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

    def __str__(self) -> str:
        """As `--game` takes it, such as `7x6x4,gravity`."""
        switches = [name for name, is_on in zip(self._fields[3:], self[3:]) if is_on]
        return ",".join([f"{self.width}x{self.height}x{self.line}", *switches])


TIC_TAC_TOE = Rules(3, 3, 3)
FOUR_IN_A_ROW = Rules(7, 6, 4, gravity=True)
GOMOKU = Rules(15, 15, 5)
RENJU = Rules(15, 15, 5, renju=True)

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
# The indices from a cell to the edge, both ways along one line.
_Axis = tuple[range, range]
# What `play` and `undo` need to know of a cell: its index, its slot among the playable cells, the
# cell that takes over that slot, and the lowest and the top bit of each of its windows' counters.
# It is a plain tuple, since a named one is slower to unpack.
_Place = tuple[int, int, Optional[Cell], int, int]


class _Geometry:
    """The tables that all boards with the same rules share.

    A window is a run of cells where a line could be made. One integer holds a counter for every
    window, of one side's stones in it. A counter starts so high that a full window sets its top
    bit. So a move is one addition, and the test for a line is one `&`, on any board.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        width, height, line = rules.width, rules.height, rules.line
        self.cells = [Cell(column, row) for row in range(height) for column in range(width)]
        self.axes: list[list[_Axis]] = [
            [(self._ray(cell, x, y), self._ray(cell, -x, -y)) for x, y in _DIRECTIONS]
            for cell in self.cells
        ]
        self.any_line_wins = not (rules.exact or rules.renju or rules.caro)

        top = (line - 1).bit_length()
        ones = [0] * len(self.cells)
        lowest_bit, self.empty_counters = 1, 0
        for index, axes in enumerate(self.axes):
            for ahead, _ in axes:
                if len(ahead) >= line - 1:
                    for member in (index, *ahead[: line - 1]):
                        ones[member] |= lowest_bit
                    self.empty_counters += lowest_bit * ((1 << top) - line)
                    lowest_bit <<= top + 1

        self.places: dict[tuple[int, int], _Place] = {}
        for index, cell in enumerate(self.cells):
            slot, successor = index, None
            if rules.gravity:
                slot = cell.column
                successor = self.cells[index + width] if cell.row + 1 < height else None
            self.places[cell] = (index, slot, successor, ones[index], ones[index] << top)

    def __reduce__(self) -> tuple[Callable[[Rules], _Geometry], tuple[Rules]]:
        """Keeps the tables out of a board's pickle, and out of its `deepcopy`."""
        return _geometry, (self.rules,)

    def _ray(self, cell: Cell, right: int, up: int) -> range:
        width, height = self.rules.width, self.rules.height
        across = (width + height, width - 1 - cell.column, cell.column)[right]
        along = (width + height, height - 1 - cell.row, cell.row)[up]
        start, step = cell.row * width + cell.column, up * width + right
        return range(start + step, start + step * (min(across, along) + 1), step)


@cache
def _geometry(rules: Rules) -> _Geometry:
    return _Geometry(rules)


class Board:
    """A position. `Board(FOUR_IN_A_ROW, "d1 d2")` is the one after those moves."""

    __slots__ = (
        "_counters",
        "_free_cells",
        "_geometry",
        "_playable",
        "_stones",
        "is_over",
        "moves",
        "rules",
        "to_move",
        "winner",
    )

    def __init__(self, rules: Rules, moves: str = "") -> None:
        self.rules = rules
        self.moves: list[Cell] = []
        """In order. Stones that were set up, and not played, are not among them."""
        self.to_move = Side.FIRST
        self.winner: Side | None = None
        self.is_over = False
        self._geometry = geometry = _geometry(rules)
        self._free_cells = len(geometry.cells)
        self._stones = bytearray(self._free_cells)
        self._counters = [geometry.empty_counters] * len(_OWNERS)
        # A slot for each column under gravity, and otherwise for each cell.
        slots = rules.width if rules.gravity else len(geometry.cells)
        self._playable: list[Cell | None] = list(geometry.cells[:slots])
        for name in moves.split():
            self.play(Cell.named(name))

    @staticmethod
    def of_stones(rules: Rules, stones: bytes, to_move: int, moves: Sequence[int]) -> Board:
        """From 0, 1 or 2 for each cell, row by row from a1, and each move's place among those."""
        board = Board(rules)
        cells = board._geometry.cells
        for cell, stone in zip(cells, stones):
            if stone:
                _, slot, successor, ones, _ = board._geometry.places[cell]
                board._playable[slot] = successor
                board._counters[stone] += ones
                board._free_cells -= 1
        board._stones[:] = stones
        board.to_move = Side(to_move)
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

    def planes(self, side: Side) -> list[list[tuple[int, int]]]:
        """What the environments observe: by row from the bottom and by column, whether `side` has a
        stone there, and whether its opponent has."""
        return [[(int(it == side), int(it == side.other)) for it in row] for row in self.rows()]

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
        free = [*filter(None, self._playable)]
        if self.rules.renju:
            return [cell for cell in free if not self.is_forbidden(cell)] or [PASS]
        return free

    def would_win(self, cell: Cell, side: Side) -> bool:
        """Whether a stone of `side` on `cell` would win, whoever is to move."""
        if cell == PASS:
            return False
        index, _, _, ones, tops = self._place(cell)
        counters = self._counters[side] + (0 if self._stones[index] == side else ones)
        if not counters & tops:
            return False
        return self._geometry.any_line_wins or self._wins_at(index, side)

    def is_forbidden(self, cell: Cell) -> bool:
        """Whether `cell` is a foul for the side to move, which loses at renju."""
        if not self.rules.renju or self.to_move != Side.FIRST or cell == PASS:
            return False
        index, _, _, ones, tops = self._place(cell)
        # Every foul has a window that already holds two stones, and so lacks at most three.
        if self._stones[index] or not (self._counters[Side.FIRST] + 3 * ones) & tops:
            return False
        return not self._wins_at(index, Side.FIRST) and self._is_foul(index)

    def play(self, cell: Cell) -> None:
        """Raises ValueError for a move that cannot be made."""
        if self.is_over:
            raise ValueError("the game is over")
        geometry = self._geometry
        try:
            index, slot, successor, ones, tops = geometry.places[cell]
        except (KeyError, TypeError):
            return self._play_unlisted(cell)
        if self._playable[slot] != cell:
            raise ValueError(f"{cell} cannot be played")
        side = self.to_move
        counters = self._counters[side] + ones
        if geometry.any_line_wins:
            if counters & tops:
                self.winner = side
        elif counters & tops and self._wins_at(index, side):
            self.winner = side
        elif self.is_forbidden(cell):
            self.winner = side.other
        self._counters[side] = counters
        self._stones[index] = side
        self._playable[slot] = successor
        self._free_cells -= 1
        if self.winner or not self._free_cells:
            self.is_over = True
        self.moves.append(cell)
        self.to_move = _OPPONENTS[side]

    def undo(self) -> Cell:
        """Takes back the last move. With `play`, it is quicker in a search than `after`."""
        cell = self.moves.pop()
        geometry = self._geometry
        place = geometry.places.get(cell)
        if place:
            index, slot, _, ones, _ = place
            self._counters[self._stones[index]] -= ones
            self._stones[index] = _FREE
            self._playable[slot] = geometry.cells[index]
            self._free_cells += 1
        self.to_move = _OPPONENTS[self.to_move]
        self.winner = None
        self.is_over = False
        return cell

    def copy(self) -> Board:
        board = Board.__new__(Board)
        board.rules = self.rules
        board.moves = self.moves[:]
        board.to_move = self.to_move
        board.winner = self.winner
        board.is_over = self.is_over
        board._geometry = self._geometry
        board._free_cells = self._free_cells
        board._stones = self._stones[:]
        board._counters = self._counters[:]
        board._playable = self._playable[:]
        return board

    __copy__ = copy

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

    def _place(self, cell: tuple[int, int]) -> _Place:
        try:
            return self._geometry.places[cell]
        except (KeyError, TypeError):
            return self._geometry.places[self._geometry.cells[self._index(cell)]]

    def _play_unlisted(self, cell: Cell) -> None:
        """For a pass, a cell off the board, or one that comes as a list or an array."""
        if cell in self:
            self.play(self._geometry.cells[self._index(cell)])
        elif self.rules.renju and cell == PASS:
            self.is_over = self.moves[-1:] == [PASS]
            self.moves.append(PASS)
            self.to_move = self.to_move.other
        else:
            raise ValueError(f"{cell} cannot be played")

    def _wins_at(self, index: int, side: Side) -> bool:
        """Looks along the lines, for the rules under which a full window may not win."""
        rules = self.rules
        for ahead, behind in self._geometry.axes[index]:
            front, back = self._run(ahead, side), self._run(behind, side)
            length = front + 1 + back
            if length == rules.line:
                ends = (self._at(ahead, front), self._at(behind, back))
                if not (rules.caro and ends == (_OPPONENTS[side], _OPPONENTS[side])):
                    return True
            elif length > rules.line and not (rules.exact or (rules.renju and side == Side.FIRST)):
                return True
        return False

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
        for ahead, behind in self._geometry.axes[index]:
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
        return not self._wins_at(index, Side.FIRST) and not self._is_foul(index)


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
class AtLeast:
    value: float


@dataclass
class AtMost:
    value: float


@dataclass
class CutOff:
    """The position is not searched, since it cannot change the choice."""


Worth = Union[float, AtLeast, AtMost, CutOff, None]
"""What a position in a search is worth to the side that moves at the root, on the script's own
scale. Infinity is a win or a loss. None is for a position that has just been entered, and at the
root it begins the tree anew."""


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
    watcher: Callable[[Sequence[Cell], Worth, int], None] | None = None
    """Receives what `show` is told, while the search is watched."""

    def show(self, line: Sequence[Cell], worth: Worth = None, visits: int = 0) -> None:
        """Tells Show Search of the position that the moves in `line` lead to, and how often the
        search has been there or below it. It does nothing in a game."""
        if self.watcher:
            self.watcher(line, worth, visits)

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
