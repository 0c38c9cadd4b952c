"""The locator network, its training batches and its loss."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from datasets.scenes.generator import SIDE, Scene
from datasets.scenes.lens import toned
from vision.detect.corners import ARM_UNIT
from vision.geometry import ARM, STRIDE, Array, corner_frames, keypoints

BATCH = 12
_SIDE = SIDE // 2
_CELLS = (np.stack(np.meshgrid(*[np.arange(_SIDE // STRIDE)] * 2), axis=-1) + 0.5) * STRIDE
_UNKNOWN = -1


class Locator(nn.Module):
    """BGR bytes in; for each 8-pixel cell, two class logits and three keypoints out.

    A corner's box follows from its keypoints, so the pose head's box branch is left out.
    """

    def __init__(self) -> None:
        super().__init__()
        os.environ["YOLO_OFFLINE"] = "true"  # Ultralytics then fetches nothing and sends no usage data.
        from ultralytics.nn.tasks import PoseModel

        yolo = PoseModel(str(Path(__file__).with_suffix(".yaml")), verbose=False)
        self.layers, head = yolo.model[:-1], yolo.model[-1]
        self.head = nn.Conv2d(self.layers[-1].conv.out_channels, head.nc + head.nk, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[:2], -4.5)

    def forward(self, image: Tensor) -> Tensor:
        x = image.permute(0, 3, 1, 2).float() * (1 / 64) - 2
        outputs: list[Tensor] = []
        for layer in self.layers:
            x = layer(x if layer.f == -1 else [outputs[k] for k in layer.f])
            outputs.append(x)
        cells: Tensor = self.head(x)
        return cells


def example(scene: Scene, rng: Random) -> tuple[Array, Array, Array]:
    """The scene at half size, turned or mirrored; each cell's class; each cell's keypoints and card width."""
    image = toned(scene.pixels(halved=True), rng, 0.5)
    swap, flips = rng.random() < 0.5, np.array([rng.random() < 0.5, rng.random() < 0.5])
    image = cv2.transpose(image) if swap else image
    if flips.any():
        image = cv2.flip(image, -1 if flips.all() else int(flips[0]))

    def place(points: Array) -> Array:
        halved = (points[..., ::-1] if swap else points) / 2 + 0.25
        return np.where(flips, _SIDE - halved, halved)

    classes, targets = np.zeros(_CELLS.shape[:2], np.int64), np.ones((*_CELLS.shape[:2], 7), np.float32)
    for box in scene.unknown:
        low, high = np.sort(place(box.reshape(2, 2)), axis=0)
        classes[((low <= _CELLS) & (high >= _CELLS)).all(axis=-1)] = _UNKNOWN
    seen = [
        (keypoints(frame), shows)
        for card in scene.cards
        for frame, shows in zip(corner_frames(card.quad), card.corners, strict=True)
        if shows > 0.15
    ]
    if not seen:
        return image, classes, targets
    points, clear = place(np.array([p for p, _ in seen])), np.array([shows > 0.55 for _, shows in seen])
    arms = points[:, 1:] - points[:, :1]
    turn = arms[:, 0, 0] * arms[:, 1, 1] - arms[:, 0, 1] * arms[:, 1, 0]
    arms[turn < 0] = arms[turn < 0, ::-1]
    width = np.sqrt(np.abs(turn)) / ARM
    offsets = points[:, 0] - _CELLS[:, :, None]
    distance = np.hypot(offsets[..., 0], offsets[..., 1]) / np.maximum(6.5, 0.125 * width)
    classes[distance.min(axis=-1) < 1.35] = _UNKNOWN
    distance[..., ~clear] = np.inf
    on = distance.min(axis=-1) < 1
    nearest = distance[on].argmin(axis=-1)
    classes[on] = 1 + (turn[nearest] < 0)
    own = offsets[on][np.arange(len(nearest)), nearest]
    targets[on] = np.column_stack([own / STRIDE, arms[nearest].reshape(-1, 4) / ARM_UNIT, width[nearest]])
    return image, classes, targets


def _mosaic(tiles: Array, rows: int, columns: int) -> Array:
    _, height, width, *depth = tiles.shape
    grid = tiles.reshape(-1, rows, columns, height, width, *depth).swapaxes(2, 3)
    return grid.reshape(-1, rows * height, columns * width, *depth)


def batches(pick: Callable[[], Scene], rng: Random) -> Iterator[list[Array]]:
    """Mostly mosaics: in a small picture every cell sees the border, and the network comes to lean on it."""
    while True:
        batch = [np.stack(part) for part in zip(*(example(pick(), rng) for _ in range(BATCH)), strict=True)]
        rows, columns = rng.choice(((1, 1), (2, 2), (2, 3), (3, 2)))
        yield [_mosaic(part, rows, columns) for part in batch]


def losses(model: nn.Module, image: Tensor, classes: Tensor, targets: Tensor) -> dict[str, Tensor]:
    """A focal loss on the class, and L1 on the keypoints as a share of the card's width."""
    cells = model(image).permute(0, 2, 3, 1)
    known, on = classes >= 0, classes > 0
    count = on.sum().clamp(min=1)
    log_odds = functional.pad(cells[..., :2][known], (1, 0)).log_softmax(-1)
    right = log_odds.gather(1, classes[known][:, None])
    wanted = targets[on]
    error = (cells[on][:, 2:] - wanted[:, :6]).abs() / wanted[:, 6:]
    return {
        "class": -(right * (1.05 - right.exp().detach())).sum() / count,
        "place": 4 * STRIDE * error[:, :2].sum() / count,
        "arms": 3 * ARM_UNIT * error[:, 2:].sum() / count,
    }
