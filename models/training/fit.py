"""The training loop that both networks share. It saves every minute and carries on from what it finds."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from types import ModuleType

import cv2
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from datasets.scenes.generator import Scene
from datasets.scenes.shards import load_shards
from models.training import locator, reader
from models.training.muon import Muon

PEAK_RATE = 4e-3
#: The share of the steps over which the rate falls to nothing.
COOLING = 0.6


@dataclass(frozen=True)
class Recipe:
    #: Has `batches` and `losses`.
    module: ModuleType
    network: type[nn.Module]
    #: The share of scenes that are real photos, once there are any.
    real_share: float


RECIPES = {"locator": Recipe(locator, locator.Locator, 0.14), "reader": Recipe(reader, reader.Reader, 0.16)}


def rate(step: int, steps: int) -> float:
    return PEAK_RATE * min(1, (step + 1) / 100, (steps - step) / (COOLING * steps))


def _averaged(network: nn.Module) -> AveragedModel:
    return AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)  # type: ignore[no-untyped-call]


def trained(name: str, work: Path) -> tuple[nn.Module, list[list[torch.Tensor]]]:
    """The network with its averaged weights as last saved, and the batches that its statistics come from."""
    average = _averaged(RECIPES[name].network())
    average.load_state_dict(torch.load(work / f"{name}.pt", map_location="cpu")["average"])
    network, module, rng = average.module.train(), RECIPES[name].module, Random(0)
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            layer.reset_running_stats()
            layer.momentum = None
    batches = module.batches(_scene_picker(name, work, rng, most_shards=12), rng)
    samples = [[torch.from_numpy(part) for part in batch] for batch in islice(batches, 20)]
    with torch.no_grad():
        for batch in samples:
            module.losses(network, *batch)
    return network.eval(), samples


def _scene_picker(name: str, work: Path, rng: Random, most_shards: int | None = None) -> Callable[[], Scene]:
    shards = sorted(work.glob("scenes/rendered-*.shard"))
    rendered = load_shards(shards[:: max(1, len(shards) // most_shards) if most_shards else 1])
    real = load_shards(work.glob("scenes/real-*.shard"))
    return lambda: rng.choice(real if real and rng.random() < RECIPES[name].real_share else rendered)


def _device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def fit(name: str, work: Path, until: int, steps: int, threads: int = 1) -> None:
    """Train up to step `until` of a schedule that is `steps` long."""
    recipe, module, device = RECIPES[name], RECIPES[name].module, _device()
    network = recipe.network().to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    hidden = [p for p in network.parameters() if p.ndim > 1 and p.shape[0] >= 32 and p[0].numel() > 32]
    rest = [p for p in network.parameters() if not any(p is h for h in hidden)]
    optimisers = [Muon(hidden, 0.06), torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01)]
    average = _averaged(network)
    parts = {"network": network, "average": average, "muon": optimisers[0], "adam": optimisers[1]}
    path, done, seconds = work / f"{name}.pt", 0, 0.0
    if path.exists():
        saved = torch.load(path, map_location=device)
        done, seconds = saved["step"], saved["seconds"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    if done >= until:
        return

    rng = Random(done)
    pick = _scene_picker(name, work, rng)
    seconds -= time.process_time()
    last_saved, recent = time.monotonic(), dict[str, float]()
    progress = tqdm(
        range(done, until), name, until, initial=done, mininterval=5, position=list(RECIPES).index(name)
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
            torch.save(
                {"step": step + 1, "seconds": seconds + time.process_time(), **state},
                path.with_suffix(".partial"),
            )
            path.with_suffix(".partial").replace(path)
            last_saved = time.monotonic()
