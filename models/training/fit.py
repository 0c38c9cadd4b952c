"""The training loop that both networks share. It saves every minute and carries on from what it finds."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import cv2
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from datasets.scenes.generator import Scene
from models.training import locator, reader
from models.training.muon import Muon

#: Each has `network`, `batches` and `losses`.
NETWORKS = {"locator": locator, "reader": reader}
PEAK_RATE = 4e-3
#: The share of the steps over which the rate falls to nothing.
COOLING = 0.6
#: A second cycle may follow the schedule: its length, and its peak rate, as shares of the first's.
SECOND_CYCLE, _SECOND_PEAK = 1 / 3, 0.35
_STATISTICS_BATCHES = 20

#: Piles of scenes, each with how often it is drawn from.
Mix = Sequence[tuple[Sequence[Scene], float]]


def rate(step: int, steps: int) -> float:
    if step < steps:
        return PEAK_RATE * min(1, (step + 1) / 100, (steps - step) / (COOLING * steps))
    step -= steps
    return _SECOND_PEAK * PEAK_RATE * min((step + 1) / 100, 1 - step / (SECOND_CYCLE * steps))


def use_half_the_cores() -> None:
    """The two networks train side by side."""
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))
    cv2.setNumThreads(1)


def picker(mix: Mix, rng: Random) -> Callable[[], Scene]:
    piles, weights = zip(*((pile, weight) for pile, weight in mix if pile), strict=True)
    return lambda: rng.choice(rng.choices(piles, weights)[0])


def sample_batches(name: str, mix: Mix, count: int) -> list[list[Tensor]]:
    rng = Random(0)
    batches = NETWORKS[name].batches(picker(mix, rng), rng)
    return [[torch.from_numpy(part) for part in batch] for batch in islice(batches, count)]


def _averaged(network: nn.Module) -> AveragedModel:
    return AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)  # type: ignore[no-untyped-call]


def trained(name: str, checkpoint: Path, mix: Mix) -> nn.Module:
    """The network with its averaged weights as last saved, and batch statistics worked out for them."""
    average = _averaged(NETWORKS[name].network())
    saved = torch.load(checkpoint, map_location="cpu")
    average.load_state_dict(saved["average"])
    network = average.module.train()
    norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d)]
    momenta = [layer.momentum for layer in norms]
    for layer in norms:
        layer.reset_running_stats()
        layer.momentum = None
    with torch.no_grad():
        for batch in sample_batches(name, mix, min(_STATISTICS_BATCHES, saved["step"])):
            NETWORKS[name].losses(network, *batch)
    for layer, momentum in zip(norms, momenta, strict=True):
        layer.momentum = momentum
    return network.eval()


def _device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def fit(name: str, checkpoint: Path, mix: Callable[[], Mix], until: int, steps: int) -> None:
    """Train up to step `until` of a schedule whose first cycle is `steps` long."""
    module, device = NETWORKS[name], _device()
    torch.manual_seed(0)
    network = module.network().to(device, memory_format=torch.channels_last).train()
    use_half_the_cores()
    hidden = [p for p in network.parameters() if p.ndim > 1 and p.shape[0] >= 32 and p[0].numel() > 32]
    rest = [p for p in network.parameters() if not any(p is h for h in hidden)]
    optimisers = [Muon(hidden, 0.06), torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01)]
    average = _averaged(network)
    parts = {"network": network, "average": average, "muon": optimisers[0], "adam": optimisers[1]}
    done, seconds = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        done, seconds = saved["step"], saved["seconds"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    if done >= until:
        return

    rng = Random(done)
    pick = picker(mix(), rng)
    seconds -= time.process_time()
    last_saved, recent = time.monotonic(), dict[str, float]()
    progress = tqdm(
        range(done, until), name, until, initial=done, mininterval=5, position=list(NETWORKS).index(name)
    )
    for step, batch in zip(progress, module.batches(pick, rng), strict=False):
        losses = module.losses(network, *(torch.from_numpy(part).to(device) for part in batch))
        network.zero_grad()
        torch.autograd.backward(list(losses.values()))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate(step, steps)
            optimiser.step()
        if step % 5 == 0 or step + 1 == until:
            average.update_parameters(network)
        recent = {k: 0.99 * recent.get(k, v.item()) + 0.01 * v.item() for k, v in losses.items()}
        progress.set_postfix(recent, refresh=False)
        if step + 1 == until or time.monotonic() - last_saved > 60:
            state = {key: part.state_dict() for key, part in parts.items()}
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step + 1, "seconds": seconds + time.process_time(), **state}, partial)
            partial.replace(checkpoint)
            last_saved = time.monotonic()
