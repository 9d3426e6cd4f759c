"""Fits a network to samples."""

import argparse
import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

import samples
from network import Network
from samples import Batch, Records

BATCH = 1024
WARM_UP_STEPS = 50
POLICY_SHARE = 0.1


def losses(network: Network, batch: Batch) -> Tensor:
    """The cross-entropies of the value and of the move."""
    value, appeal = network(batch)
    of_value = binary_cross_entropy_with_logits(value, batch.target)
    return torch.stack([of_value, cross_entropy(appeal, batch.best, ignore_index=samples.NO_CELL)])


@torch.no_grad()
def validate(network: Network, records: Records) -> str:
    parts = np.array_split(records, len(records) // BATCH + 1)
    value, move = torch.stack([losses(network, samples.batch(part)) for part in parts]).mean(0)
    return f"held-out loss: value {value:.4f}, move {move:.4f}"


def optimisers(network: Network, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the matrices: the pooled channels rise and fall together, on which Adam crawls."""
    matrices: list[Tensor] = []
    others: list[Tensor] = []
    for name, parameter in network.named_parameters():
        is_matrix = name.endswith("weight") and len(parameter) > 1
        (matrices if is_matrix else others).append(parameter)
    return [
        torch.optim.Muon(matrices, 2 * rate, weight_decay=0.01, momentum=0.9),
        torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=0.02, fused=True),
    ]


def train(network: Network, records: Records, passes: float, rate: float) -> None:
    steps = max(2, round(passes * len(records) / BATCH))
    both = optimisers(network, rate)

    def share(step: int) -> float:
        return min((step + 1) / WARM_UP_STEPS, 1 - step / steps)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, share) for optimiser in both]
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(records)) for _ in range(int(passes) + 1)])
    for chosen in np.resize(order, (steps, BATCH)):
        value, move = losses(network, samples.batch(records[chosen]))
        network.zero_grad()
        (value + POLICY_SHARE * move).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for schedule in schedules:
            schedule.optimizer.step()
            schedule.step()
        network.constrain()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder that `selfplay samples` wrote")
    parser.add_argument("output", type=Path)
    parser.add_argument("--start", type=Path, help="the network to go on from")
    parser.add_argument("--separate-sides", action="store_true", help="as renju needs")
    parser.add_argument("--passes", type=float, default=2)
    parser.add_argument("--rate", type=float, default=0.01)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network = Network()
    held_out = samples.read(arguments.samples / "held-out")
    if arguments.start:
        network.load(arguments.start)
        print("before,", validate(network, held_out), file=sys.stderr)
    if arguments.separate_sides:
        network.separate_sides()
    train(network, samples.read(arguments.samples / "training"), arguments.passes, arguments.rate)
    print("after,", validate(network, held_out), file=sys.stderr)
    network.save(arguments.output)


if __name__ == "__main__":
    main()
