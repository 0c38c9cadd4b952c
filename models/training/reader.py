"""The reader network, the crops that it learns from, and its loss."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.scenes.lens import retouched, smeared
from models.training import scenes
from models.training.scenes import Row
from vision import names, pixels
from vision.detect.reader import OUTSIDE, reader_views
from vision.geometry import CROP_SIZE, CROP_TO_CARD, Array, misjudged

#: A batch is this many crops, from this many scenes.
_CROPS, SCENES = 160, 48
_SMOOTHING = 0.005
#: The share of the crops that are blurred one way, as a slant leaves them.
_SMEARED = 0.25


def _convolution(before: int, after: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)
    )


def _dense(before: int, after: int) -> nn.Module:
    return nn.Sequential(
        nn.Flatten(), nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU(True)
    )


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = _convolution(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


def _standardised(crop: Tensor) -> Tensor:
    x = crop.flatten(1).float()
    x = x - x.mean(1, keepdim=True)
    x = x * (x.abs().mean(1, keepdim=True) + 6).reciprocal()
    return x.reshape(-1, *crop.shape[1:]).permute(0, 3, 1, 2)


class Outputs(NamedTuple):
    #: The logits of `vision.names` from both views, and from each alone. The index's go on to `names.SIGNS`.
    both: Tensor
    whole_alone: Tensor
    index_alone: Tensor
    #: The index's summary, the whole card's coarse map, and its summary.
    features: tuple[Tensor, Tensor, Tensor]


class Reader(nn.Module):
    """Reads two views of a corner: the index in full detail, and the whole card at half."""

    def __init__(self) -> None:
        super().__init__()
        self.index = nn.Sequential(
            *(_convolution(3, 24, 2), _convolution(24, 48, 2), _Residual(48)),
            *(_convolution(48, 64, 2), _Residual(64), _convolution(64, 96, 2), _dense(96 * 9, 160)),
        )
        self.whole = nn.Sequential(
            *(_convolution(3, 16, 2), _convolution(16, 32, 2), _Residual(32)),
            *(_convolution(32, 64, 2), _Residual(64), _convolution(64, 96, 2), _Residual(96)),
            *(_convolution(96, 128, 2), _dense(128 * 6, 192)),
        )
        self.joined = nn.Sequential(_dense(352, 256), nn.Linear(256, names.OUTPUTS))
        self.index_alone = nn.Linear(160, names.OUTPUTS + len(names.SIGNS))
        self.whole_alone = nn.Linear(192, names.OUTPUTS)

    def forward(self, index: Tensor, whole: Tensor) -> Outputs:
        near, coarse = self.index(_standardised(index)), self.whole[:7](_standardised(whole))
        far = self.whole[7:](coarse)
        both = self.joined(torch.cat([near, far], 1))
        return Outputs(both, self.whole_alone(far), self.index_alone(near), (near, coarse.flatten(1), far))


def network() -> nn.Module:
    return Reader()


class Crops(NamedTuple):
    index: Tensor  # type: ignore[assignment]
    whole: Tensor
    labels: Tensor


def _views(image: Array, frame: Array, rng: Random) -> tuple[Array, Array]:
    """Cut with the locator's usual errors, a card's bend, and other light."""
    error = 0.4 + 1.5 * rng.random() ** 2
    bend = np.array([[1, 0, 0], [0, 1, 0], [rng.gauss(0, 0.015 * error), rng.gauss(0, 0.02 * error), 1]])
    to_scene = np.vstack([misjudged(frame, rng, error), (0, 0, 1)]) @ bend @ CROP_TO_CARD
    crop = pixels.warp(image, to_scene, CROP_SIZE, OUTSIDE)
    return reader_views(retouched(smeared(crop, rng) if rng.random() < _SMEARED else crop, rng))


def batch(rows: Sequence[Row], rng: Random) -> Crops:
    """Some of these scenes' corners, each chosen by its own chance."""
    corners = [(k, corner) for k, row in enumerate(rows) for corner in row.corners if corner.chance]
    chosen = sorted(corners, key=lambda pair: rng.random() / pair[1].chance)[:_CROPS]
    index, whole = zip(*(_views(rows[k].image, corner.frame, rng) for k, corner in chosen), strict=True)
    labels = [corner.labels for _, corner in chosen]
    return Crops(*(torch.from_numpy(np.array(part)) for part in (index, whole, labels)))


def _cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """For each crop. It is 0 where the label is unknown, and wants even odds where it could be any."""
    logs = logits.float().log_softmax(dim=1)
    right, even = -logs.gather(1, labels.clamp(min=0)[:, None])[:, 0], -logs.mean(dim=1)
    excess = even - logs.new_full((), logs.shape[1]).log()
    return (labels >= 0) * torch.lerp(right, even, _SMOOTHING) + 0.3 * (labels == scenes.ANY_AMOUNT) * excess


def _naming_loss(logits: Tensor, labels: Tensor) -> Tensor:
    heads = {
        scenes.KIND: names.KIND,
        scenes.RANK: names.RANK,
        scenes.SUIT: names.SUIT,
        scenes.AMOUNT: names.AMOUNT,
    }
    loss = 0.3 * _cross_entropy(
        functional.pad(logits[:, names.MARKED, None], (1, 0)), labels[:, scenes.MARKED]
    )
    for column, head in heads.items():
        loss = loss + _cross_entropy(logits[:, head], labels[:, column])
    return loss


def losses(model: nn.Module, shown: Crops) -> dict[str, Tensor]:
    """Each view must also do the job alone, so that neither leans on the other."""
    outputs, labels = model(shown.index, shown.whole), shown.labels
    marked = labels[:, scenes.MARKED] == 1
    parts = {
        "both": _naming_loss(outputs.both, labels),
        "index": 0.7 * marked * _naming_loss(outputs.index_alone, labels),
        "whole": 0.3 * _naming_loss(outputs.whole_alone, labels),
        "sign": 0.5 * _cross_entropy(outputs.index_alone[:, names.OUTPUTS :], labels[:, scenes.SIGN]),
    }
    return {name: part.mean() for name, part in parts.items()}
