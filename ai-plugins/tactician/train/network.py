"""The network in floating point. `src/network/parameters.rs` reads the file that it saves."""

from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu
from torch.nn.utils import parameters_to_vector, vector_to_parameters

import cells
import lines
from samples import FARTHEST, Batch

OWN_CHANNELS = cells.CHANNELS // 2
LINE_WIDTH = 64
HEAD_WIDTH = 32
THREATS = 8
DANGERS = 3
POOL_SCALE = 1 / 8


class Player(nn.Module):
    """One side's half of the channels, and its judgement when it is to move.

    The file holds the parameters in the order of `parameters()`: the bare ones, then the layers.
    """

    def __init__(self) -> None:
        super().__init__()
        # By the opponent's threat, then by its own.
        self.threats = nn.Parameter(torch.full((THREATS, THREATS, OWN_CHANNELS), -0.1))
        self.dangers = nn.Parameter(torch.zeros(DANGERS, HEAD_WIDTH))
        self.proximities = nn.Parameter(torch.zeros(DANGERS, 2, (FARTHEST + 1) ** 2))
        self.line_input = nn.Linear(lines.INPUTS.shape[-1], LINE_WIDTH)
        self.line_hidden = nn.Linear(LINE_WIDTH, LINE_WIDTH)
        self.line_output = nn.Linear(LINE_WIDTH, 2 * OWN_CHANNELS)
        self.summary = nn.Linear(cells.CHANNELS, HEAD_WIDTH)
        self.value_hidden = nn.Linear(HEAD_WIDTH, HEAD_WIDTH)
        self.value_output = nn.Linear(HEAD_WIDTH, 1)
        self.policy = nn.Linear(HEAD_WIDTH, cells.CHANNELS)

    def line_rows(self, codes: Tensor) -> Tensor:
        """For each line with this side as the first: its channels if straight, and if diagonal."""
        both_ways = relu(self.line_input(lines.INPUTS.index_select(0, codes))).sum(1)
        rows = self.line_output(relu(self.line_hidden(both_ways)))
        return (rows * lines.HAS_STONE[codes, None]).view(-1, 2, OWN_CHANNELS)

    def judge(self, pooled: Tensor, danger: Tensor) -> tuple[Tensor, Tensor]:
        """The value as a logit, and the vector that rates cells. Its own channels come first."""
        summary = relu(self.summary(pooled * POOL_SCALE) + self.dangers[danger])
        value = self.value_output(relu(self.value_hidden(summary)) + summary)
        return value[:, 0], self.policy(summary)


class Network(nn.Module):
    """Where the rules treat the sides alike, they are one `Player`."""

    def __init__(self) -> None:
        super().__init__()
        self.first = self.second = Player()

    def separate_sides(self) -> None:
        self.second = deepcopy(self.second)

    def load(self, path: Path) -> None:
        numbers = torch.from_numpy(np.fromfile(path, "<f4"))
        if len(numbers) != len(parameters_to_vector(self.parameters())):
            self.separate_sides()
        if len(numbers) != len(parameters_to_vector(self.parameters())):
            raise ValueError(f"{path} is not a network of this shape")
        vector_to_parameters(numbers, self.parameters())

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft")
        parameters_to_vector(self.parameters()).detach().numpy().astype("<f4").tofile(draft)
        draft.replace(path)

    def constrain(self) -> None:
        """A cell that sees no stone must count for nothing, or the board's size would matter."""
        for player in (self.first, self.second):
            player.threats.data[0, 0].clamp_(max=0)

    def table(self, batch: Batch) -> Tensor:
        first = self.first.line_rows(batch.lines)
        second = first if self.second is self.first else self.second.line_rows(batch.lines)
        both = torch.cat([first, second.index_select(0, batch.exchanged)], dim=2)
        threats = torch.cat([self.first.threats, self.second.threats.transpose(0, 1)], dim=2)
        return torch.cat([*both.unbind(1), threats.flatten(0, 1)])

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The logits of the value, and of each cell as the move."""
        table = self.table(batch)
        pooled = cells.pool(table, batch.rows, batch.sees_stone)
        first = self.first.judge(pooled, batch.danger)
        second = self.second.judge(pooled.roll(OWN_CHANNELS, 1), batch.danger)
        is_first = batch.mover == 0
        value = first[0].where(is_first, second[0])
        vectors = first[1].where(is_first[:, None], second[1].roll(OWN_CHANNELS, 1))
        appeal = cells.rate(table, batch.rows, batch.sees_stone & batch.is_candidate, vectors)
        proximities = torch.stack([self.first.proximities, self.second.proximities])
        nearness = proximities[batch.mover, batch.danger].gather(2, batch.separations).sum(1)
        return value, (appeal + nearness).masked_fill(~batch.is_candidate, -1e4)
