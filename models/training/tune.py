"""Carries on from a shipped checkpoint, gently, so that what it knows of other decks and rooms stays."""

from __future__ import annotations

from pathlib import Path
from random import Random

import torch
from torch import nn
from tqdm import tqdm

from models.training.export import EXPORTS, load_checkpoint
from models.training.fit import NETWORKS, Mix, picker, use_half_the_cores
from vision.weights_folder import WEIGHTS

#: The locator's labels are its own earlier outlines, so it has less to learn from them than the reader has.
_RATES = {"locator": 1e-4, "reader": 4e-4}
_WARM_UP = 20


def tune(name: str, mix: Mix, steps: int, out: Path) -> None:
    module, rng = NETWORKS[name], Random(0)
    network = load_checkpoint(name, WEIGHTS).to(memory_format=torch.channels_last).train()
    use_half_the_cores()
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            layer.eval()  # The statistics of many tables are worth more than those of one.
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0)
    progress = tqdm(range(steps), name, mininterval=5, position=list(NETWORKS).index(name))
    for step, batch in zip(progress, module.batches(picker(mix, rng), rng), strict=False):
        optimiser.param_groups[0]["lr"] = _RATES[name] * min((step + 1) / _WARM_UP, 1 - step / steps)
        optimiser.zero_grad()
        torch.autograd.backward(list(module.losses(network, *map(torch.from_numpy, batch)).values()))
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
    EXPORTS[name](network.eval(), mix, out)
