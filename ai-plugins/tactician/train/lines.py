"""The nine cells of a line through a free one, as `src/line_code.rs` sees them."""

import torch
from torch import Tensor
from torch.nn.functional import one_hot

FREE, FIRST, SECOND, WALL = range(4)
REACH = 4


def _halves() -> list[int]:
    """Two bits a cell, the nearest lowest. Beyond a wall there is only wall."""

    def is_possible(half: int) -> bool:
        walls = [half >> 2 * step & 3 == WALL for step in range(REACH)]
        return walls == sorted(walls)

    return list(filter(is_possible, range(4**REACH)))


_HALVES = torch.tensor(_halves())
_AHEAD, _BEHIND = _HALVES[torch.tril_indices(len(_HALVES), len(_HALVES))]
_SHIFTS = 2 * torch.arange(REACH)

COUNT = len(_AHEAD)
# From `behind | ahead << 8` to a number that a line shares with its mirror image.
CODES = torch.zeros(1 << 16, dtype=torch.int32)
CODES[_BEHIND | _AHEAD << 8] = CODES[_AHEAD | _BEHIND << 8] = torch.arange(COUNT).int()

_CELLS = torch.cat(
    [
        _BEHIND[:, None] >> _SHIFTS.flip(0) & 3,
        torch.full((COUNT, 1), FREE),
        _AHEAD[:, None] >> _SHIFTS & 3,
    ],
    dim=1,
)
HAS_STONE = ((_CELLS == FIRST) | (_CELLS == SECOND)).any(1)


def _code(cells: Tensor) -> Tensor:
    behind, ahead = cells[:, :REACH].flip(1), cells[:, REACH + 1 :]
    return CODES[((behind | ahead << 8) << _SHIFTS).sum(1)].long()


# Each line's code once the colours are exchanged.
EXCHANGED = _code(torch.tensor([FREE, SECOND, FIRST, WALL])[_CELLS])


def _inputs(cells: Tensor) -> Tensor:
    """What is on each cell, and each side's stones in each run of five that it could fill."""
    runs = cells.unfold(1, 5, 1)
    parts = [one_hot(cells, 4)]
    for side in (FIRST, SECOND):
        is_open = ((runs == side) | (runs == FREE)).all(2, keepdim=True)
        parts.append(one_hot((runs == side).sum(2), 5) * is_open)
    return torch.cat([part.flatten(1) for part in parts], dim=1).float()


# For each line, read from each of its ends.
INPUTS = torch.stack([_inputs(_CELLS), _inputs(_CELLS.flip(1))], dim=1)
