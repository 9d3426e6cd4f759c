"""Reads the records that `selfplay samples` writes, and makes batches of them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

import lines
from cells import ROWS_A_CELL, Indices, kernel

SIDE = 15
AREA = SIDE * SIDE
# Rows or columns apart beyond this are all alike.
FARTHEST = 6
NO_CELL = -1

# A cell has the first side's threat in bits 0-2, the second's in 3-5, and its content above.
_RECORD = np.dtype(
    [
        ("target", "<f4"),
        ("best", "<i2"),
        ("latest", "<i2", 2),
        ("mover", "u1"),
        ("danger", "u1"),
        ("cells", "u1", AREA),
    ]
)
_CANDIDATE, _FIRST_STONE = 1, 2
_STRIDE = 32
_CORNER = lines.REACH * (_STRIDE + 1)
_SPAN = SIDE * _STRIDE

Records = NDArray[np.void]


def read(path: Path) -> Records:
    return np.fromfile(path, _RECORD)


def _separations() -> Tensor:
    """For each pair of cells. The last row, which is that of `NO_CELL`, has none."""
    cells = torch.arange(AREA)
    rows, columns = (
        (at[:, None] - at).abs().clamp(max=FARTHEST) for at in (cells // SIDE, cells % SIDE)
    )
    apart = torch.maximum(rows, columns) * (FARTHEST + 1) + torch.minimum(rows, columns)
    return torch.cat([apart, torch.zeros_like(apart[:1])])


_SEPARATIONS = _separations()


@kernel
def _codes(cells: NDArray[np.uint8], codes: Indices) -> Indices:
    """For each free cell, the codes of its four lines. A stone has those of empty ones."""
    found = np.zeros((len(cells), AREA, ROWS_A_CELL), np.int32)
    grid, windows = np.full(_SPAN + 2 * _CORNER, lines.WALL, np.int32), np.empty(_SPAN, np.int32)
    for board in range(len(cells)):
        for cell in range(AREA):
            grid[_CORNER + cell // SIDE * _STRIDE + cell % SIDE] = max(
                0, (cells[board, cell] >> 6) - 1
            )
        for direction, stride in enumerate((1, _STRIDE, _STRIDE + 1, 1 - _STRIDE)):
            windows[:] = 0
            for step in range(lines.REACH):
                behind = grid[_CORNER - stride * (step + 1) :]
                ahead = grid[_CORNER + stride * (step + 1) :]
                for at in range(_SPAN):
                    windows[at] |= (behind[at] | ahead[at] << 8) << 2 * step
            for cell in range(AREA):
                if cells[board, cell] >> 6 < _FIRST_STONE:
                    found[board, cell, direction] = codes[
                        windows[cell // SIDE * _STRIDE + cell % SIDE]
                    ]
    return found


@kernel
def _number_rows(
    rows: Indices,
    cells: NDArray[np.uint8],
    exchanged: NDArray[np.int64],
    has_stone: NDArray[np.bool_],
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """Turns codes into rows of a table that holds only the lines in use."""
    is_used = np.zeros(len(exchanged), np.bool_)
    for code in rows.ravel():
        is_used[code] = True
    is_used |= is_used[exchanged]
    used, places = np.flatnonzero(is_used), np.cumsum(is_used) - 1
    sees_stone = np.zeros(cells.shape, np.bool_)
    for board in range(len(cells)):
        for cell in range(AREA):
            for direction in range(4):
                code = rows[board, cell, direction]
                sees_stone[board, cell] |= has_stone[code]
                rows[board, cell, direction] = places[code] + direction // 2 * len(used)
            rows[board, cell, 4] = 2 * len(used) + (cells[board, cell] & 63)
    return used, places[exchanged[used]], sees_stone


@dataclass
class Batch:
    # The codes of the lines that occur, and where each is among them with its colours exchanged.
    lines: Tensor
    exchanged: Tensor
    # For each cell, its rows in a table of straight lines, diagonal ones and pairs of threats.
    rows: Indices
    sees_stone: Tensor
    is_candidate: Tensor
    # For each cell, from the last move and from the one before.
    separations: Tensor
    mover: Tensor
    danger: Tensor
    target: Tensor
    best: Tensor


def batch(records: Records) -> Batch:
    def field(name: str) -> Tensor:
        return torch.from_numpy(records[name].copy())

    cells = records["cells"].copy()
    rows = _codes(cells, lines.CODES.numpy())
    numbered = _number_rows(rows, cells, lines.EXCHANGED.numpy(), lines.HAS_STONE.numpy())
    used, exchanged, sees_stone = map(torch.from_numpy, numbered)
    return Batch(
        lines=used,
        exchanged=exchanged,
        rows=rows,
        sees_stone=sees_stone,
        is_candidate=torch.from_numpy(cells >> 6 == _CANDIDATE),
        separations=_SEPARATIONS[field("latest").long()],
        mover=field("mover").long(),
        danger=field("danger").long(),
        target=field("target"),
        best=field("best").long(),
    )
