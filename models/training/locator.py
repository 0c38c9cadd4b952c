"""The locator network, its training batches and its loss."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.scenes.lens import retouched
from datasets.scenes.scene import SIDE
from models.training.offline import ultralytics
from models.training.scenes import CLEAR, GLIMPSED, Row
from vision import pixels
from vision.geometry import ARM, STRIDE, Array, keypoints

#: The scenes in a batch.
SCENES = 12
_SIDE = SIDE // 2
_CELLS = (np.stack(np.meshgrid(*[np.arange(_SIDE // STRIDE)] * 2), axis=-1) + 0.5) * STRIDE
#: Beside 0 for no corner, and 1 and 2 for the two classes: a cell that may say either. One on the fringe of a
#: corner should still know where that is.
_UNKNOWN, _FRINGE = -1, -2
#: The losses are divided by the number of cells on a corner, but a batch with hardly any must not weigh more.
_LEAST_COUNT = 200


class Mosaics(NamedTuple):
    images: Tensor
    classes: Tensor
    targets: Tensor


def network() -> nn.Module:
    """A stock Ultralytics pose model, untrained."""
    model: nn.Module = ultralytics().nn.tasks.PoseModel(
        str(Path(__file__).with_suffix(".yaml")), verbose=False
    )
    return model


def as_input(images: Tensor) -> Tensor:
    """BGR bytes as Ultralytics takes them: RGB from 0 to 1, channels first."""
    return images.flip(-1).permute(0, 3, 1, 2) * (1 / 255)


def example(scene: Row, rng: Random) -> tuple[Array, Array, Array]:
    """The scene at half size, turned or mirrored; each cell's class; and each cell's targets.

    Those are, in pixels, the way to the corner's point, its two arms clockwise, and the card's width.
    """
    image = retouched(pixels.halved(scene.image), rng)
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
    seen = [(keypoints(corner.frame), corner.shows) for corner in scene.corners if corner.shows > GLIMPSED]
    if not seen:
        return image, classes, targets
    points, clear = place(np.array([p for p, _ in seen])), np.array([shows > CLEAR for _, shows in seen])
    arms = points[:, 1:] - points[:, :1]
    turn = arms[:, 0, 0] * arms[:, 1, 1] - arms[:, 0, 1] * arms[:, 1, 0]
    arms[turn < 0] = arms[turn < 0, ::-1]
    width = np.sqrt(np.abs(turn)) / ARM
    offsets = points[:, 0] - _CELLS[:, :, None]
    distance = np.hypot(offsets[..., 0], offsets[..., 1]) / np.maximum(6.5, 0.125 * width)
    to_clear = np.where(clear, distance, np.inf)
    on, near = to_clear.min(axis=-1) < 1, distance.min(axis=-1) < 1.35
    nearest = np.where(on, to_clear.argmin(axis=-1), distance.argmin(axis=-1))[near]
    classes[near] = np.where(on[near], 1 + (turn[nearest] < 0), _FRINGE)
    own = offsets[near][np.arange(len(nearest)), nearest]
    targets[near] = np.column_stack([own, arms[nearest].reshape(-1, 4), width[nearest]])
    return image, classes, targets


def _mosaic(tiles: Array, rows: int, columns: int) -> Array:
    _, height, width, *depth = tiles.shape
    grid = tiles.reshape(-1, rows, columns, height, width, *depth).swapaxes(2, 3)
    return grid.reshape(-1, rows * height, columns * width, *depth)


def batch(scenes: Sequence[Row], rng: Random) -> Mosaics:
    """Mostly mosaics: in a small picture every cell sees the border, and the network comes to lean on it."""
    parts = zip(*(example(scenes[k % len(scenes)], rng) for k in range(SCENES)), strict=True)
    rows, columns = rng.choice(((1, 1), (2, 2), (2, 3), (3, 2)))
    return Mosaics(*(torch.from_numpy(_mosaic(np.stack(part), rows, columns)) for part in parts))


def losses(model: nn.Module, shown: Mosaics) -> dict[str, Tensor]:
    """A focal loss on the class, and L1 on the keypoints as a share of the card's width.

    Ultralytics' own loss picks the cells that answer for an object by how well their boxes fit. A corner has
    no real extent, so here they are simply the cells nearest to it. Boxes are not learnt: the export
    makes them from the keypoints.
    """
    heads = {
        name: output.float().mT for name, output in model(as_input(shown.images)).items() if name != "feats"
    }
    classes, targets = shown.classes.flatten(1), shown.targets.flatten(1, 2)
    known, on = classes >= 0, classes > 0
    near, count = on | (classes == _FRINGE), on.sum().clamp(min=_LEAST_COUNT)
    logits, truth = heads["scores"][known], functional.one_hot(classes[known], 3)[:, 1:].float()
    focus = 0.05 + (truth - logits.detach().sigmoid()).abs()
    offset, arms, width = torch.split(targets[near], [2, 4, 1], dim=1)
    weight = torch.where(on[near][:, None], 1, 0.3) / width / count
    points = (2 * heads["kpts"][near] - 0.5) * STRIDE  # Ultralytics' own decoding, from the cell's centre.
    return {
        "class": functional.binary_cross_entropy_with_logits(logits, truth, focus, reduction="sum") / count,
        "place": 4 * (weight * (points[:, :2] - offset).abs()).sum(),
        "arms": 3 * (weight * (points[:, 2:] - points[:, :2].repeat(1, 2) - arms).abs()).sum(),
    }
