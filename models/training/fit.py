"""The training loop that both networks share. It saves every minute and carries on from what it finds."""

from __future__ import annotations

import math
import os
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import torch
from torch import nn
from tqdm import tqdm

from models.training import locator, reader
from models.training.muon import Muon
from models.training.scenes import Pool, Stream

#: Each has `network`, `SCENES`, `batch` and `losses`.
NETWORKS = {"locator": locator, "reader": reader}
#: The share of a run over which the rate rises from nothing, and the share over which it falls to nothing.
_WARMING, _COOLING = 0.02, 0.8
_SAVE_SECONDS = 60
#: Batch statistics are averaged over about fifty steps.
_MOMENTUM = 0.02


@dataclass(frozen=True)
class Schedule:
    """A run ends after so many steps or minutes, whichever comes first."""

    steps: int
    peak_rate: float
    minutes: float = math.inf
    #: The latest scenes that batches are drawn from. Each takes 0.8 MB.
    scenes: int = 4000
    #: For a few photos of one table: plain AdamW, and batch statistics left as they are.
    gentle: bool = False
    #: Leave the layers that see the pixels as they are. Once trained they hardly change, and are slow.
    keep_stem: bool = False

    def share_done(self, step: int, seconds: float) -> float:
        return max(step / self.steps, seconds / 60 / self.minutes)

    def rate(self, share_done: float) -> float:
        return self.peak_rate * min(1, 0.05 + share_done / _WARMING, (1 - share_done) / _COOLING)


def _freeze_stem(network: nn.Module) -> None:
    for block in network.modules():
        first = next(block.children(), None)
        if isinstance(first, nn.Conv2d) and first.in_channels == 3:
            block.requires_grad_(False).eval()


def _optimisers(network: nn.Module, gentle: bool) -> list[torch.optim.Optimizer]:
    hidden: list[nn.Parameter] = []
    rest: list[nn.Parameter] = []
    for weight in network.parameters():
        is_hidden = weight.ndim > 1 and weight.shape[0] >= 32 and weight[0].numel() > 32
        (hidden if is_hidden and not gentle else rest).append(weight)
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    return [adam, Muon(hidden, 0.06)] if hidden else [adam]


def _device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def _has_bfloat16(device: str) -> bool:
    """Whether the device works in it natively. It is half as fast again there, and slower elsewhere."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def fit(
    name: str, network: nn.Module, stream: Stream, schedule: Schedule, checkpoint: Path | None = None
) -> None:
    """Train one of `NETWORKS` in place, and leave it on the CPU."""
    module, device = NETWORKS[name], _device()
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))  # The other cores draw the scenes.
    cv2.setNumThreads(0)
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            layer.train(not schedule.gentle).momentum = _MOMENTUM
    if schedule.keep_stem:
        _freeze_stem(network)
    optimisers, steps, seconds = _optimisers(network, schedule.gentle), 0, 0.0
    if checkpoint and checkpoint.exists():  # The optimisers' momentum builds again in a few steps.
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        steps, seconds = saved["steps"], saved["seconds"]
    seed, quick = f"{name} {steps}", torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device))
    rng, pool, recent = Random(seed), Pool(stream, schedule.scenes, seed), dict[str, float]()
    started, saved_at = time.monotonic() - seconds, seconds
    with pool.filling(), tqdm(desc=name, total=schedule.steps, initial=steps, mininterval=10) as progress:
        while (share := schedule.share_done(steps, seconds)) < 1:
            batch = module.batch(pool.sample(module.SCENES, rng), rng)
            with quick:
                losses = module.losses(network, batch._make(part.to(device) for part in batch))
            network.zero_grad()
            torch.autograd.backward(list(losses.values()))
            with quick:
                for optimiser in optimisers:
                    optimiser.param_groups[0]["lr"] = schedule.rate(share)
                    optimiser.step()
            steps, seconds = steps + 1, time.monotonic() - started
            recent = {k: 0.99 * recent.get(k, v.item()) + 0.01 * v.item() for k, v in losses.items()}
            progress.set_postfix(recent | {"scenes": str(pool.drawn)}, refresh=False)
            progress.update()
            if checkpoint and (
                seconds - saved_at > _SAVE_SECONDS or schedule.share_done(steps, seconds) >= 1
            ):
                partial, saved_at = checkpoint.with_suffix(".partial"), seconds
                torch.save({"network": network.state_dict(), "steps": steps, "seconds": seconds}, partial)
                partial.replace(checkpoint)
    network.cpu().eval()
