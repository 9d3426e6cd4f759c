"""The step from table rows to cells, and on to sums and ratings.

A cell is the clipped sum of five rows. PyTorch would write every cell of every board to memory
several times over, so these kernels never store one, which makes training five times as fast.
"""

from typing import Any

import numpy as np
import torch
from numba import njit
from numpy.typing import NDArray
from torch import Tensor

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]

CHANNELS = 64
ROWS_A_CELL = 5
ZERO, CEILING = np.float32(0), np.float32(1023 / 128)

kernel = njit(fastmath=True, cache=True, error_model="numpy")


@njit(inline="always")
def _add_rows(table: Floats, rows: Indices, board: int, cell: int, total: Floats) -> None:
    a, b, c = rows[board, cell, 0], rows[board, cell, 1], rows[board, cell, 2]
    d, e = rows[board, cell, 3], rows[board, cell, 4]
    for k in range(CHANNELS):
        total[k] = table[a, k] + table[b, k] + table[c, k] + table[d, k] + table[e, k]


@kernel
def _sums(table: Floats, rows: Indices, shares: Floats) -> Floats:
    sums, total = np.zeros((len(rows), CHANNELS), np.float32), np.empty(CHANNELS, np.float32)
    for board in range(len(rows)):
        for cell in range(rows.shape[1]):
            share = shares[board, cell]
            if share != 0:
                _add_rows(table, rows, board, cell, total)
                for k in range(CHANNELS):
                    sums[board, k] += share * min(max(total[k], ZERO), CEILING)
    return sums


@kernel
def _dots(table: Floats, rows: Indices, wanted: Floats, vectors: Floats) -> Floats:
    dots, total = np.zeros_like(wanted), np.empty(CHANNELS, np.float32)
    for board in range(len(rows)):
        for cell in range(rows.shape[1]):
            if wanted[board, cell] != 0:
                _add_rows(table, rows, board, cell, total)
                dot = ZERO
                for k in range(CHANNELS):
                    dot += vectors[board, k] * min(max(total[k], ZERO), CEILING)
                dots[board, cell] = dot
    return dots


@kernel
def _table_slopes(table: Floats, rows: Indices, shares: Floats, vectors: Floats) -> Floats:
    """The gradient of the sum, over all cells, of share × (vector · cell)."""
    slopes, total = np.zeros_like(table), np.empty(CHANNELS, np.float32)
    for board in range(len(rows)):
        for cell in range(rows.shape[1]):
            share = shares[board, cell]
            if share != 0:
                _add_rows(table, rows, board, cell, total)
                for k in range(CHANNELS):
                    is_unclipped = (total[k] > ZERO) & (total[k] < CEILING)
                    total[k] = share * vectors[board, k] * np.float32(is_unclipped)
                for part in range(ROWS_A_CELL):
                    row = rows[board, cell, part]
                    for k in range(CHANNELS):
                        slopes[row, k] += total[k]
    return slopes


def _array(tensor: Tensor) -> Floats:
    return np.ascontiguousarray(tensor.detach().numpy())


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, rows: Indices, wanted: Tensor) -> Tensor:
        ctx.inputs = _array(table), rows, _array(wanted)
        return torch.from_numpy(_sums(*ctx.inputs))

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor, None, None]:
        table, rows, wanted = ctx.inputs
        return torch.from_numpy(_table_slopes(table, rows, wanted, _array(slopes[0]))), None, None


class _Rate(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, rows: Indices, wanted: Tensor, vectors: Tensor) -> Tensor:
        ctx.inputs = _array(table), rows, _array(wanted), _array(vectors)
        return torch.from_numpy(_dots(*ctx.inputs))

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor, None, None, Tensor]:
        table, rows, wanted, vectors = ctx.inputs
        shares = _array(slopes[0]) * wanted
        of_table = torch.from_numpy(_table_slopes(table, rows, shares, vectors))
        return of_table, None, None, torch.from_numpy(_sums(table, rows, shares))


def pool(table: Tensor, rows: Indices, wanted: Tensor) -> Tensor:
    """For each board, the sum of its wanted cells."""
    return _Pool.apply(table, rows, wanted.float())


def rate(table: Tensor, rows: Indices, wanted: Tensor, vectors: Tensor) -> Tensor:
    """Each wanted cell's dot product with its board's vector."""
    return _Rate.apply(table, rows, wanted.float(), vectors)
