"""The locator network, its training batches and its loss."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.scenes.generator import SIDE, Scene
from datasets.scenes.lens import through_webcam, toned
from models.training.offline import ultralytics
from vision.geometry import ARM, CORNER_BOX, STRIDE, Array, corner_frames, keypoints

BATCH = 12
_SIDE = SIDE // 2
_CELLS = (np.stack(np.meshgrid(*[np.arange(_SIDE // STRIDE)] * 2), axis=-1) + 0.5) * STRIDE
_UNKNOWN = -1
#: The share of scenes shown as small cards are: soft, and enlarged to the size that suits the network.
_ENLARGED = 0.15


def network() -> nn.Module:
    """A stock Ultralytics pose model, untrained."""
    model: nn.Module = ultralytics().nn.tasks.PoseModel(
        str(Path(__file__).with_suffix(".yaml")), verbose=False
    )
    return model


def as_input(images: Tensor) -> Tensor:
    """BGR bytes as Ultralytics takes them: RGB from 0 to 1, channels first."""
    return images.flip(-1).permute(0, 3, 1, 2) * (1 / 255)


def example(scene: Scene, rng: Random) -> tuple[Array, Array, Array]:
    """The scene at half size, turned or mirrored; each cell's class; and each cell's targets.

    Those are, in pixels, the way to the corner's point, its two arms clockwise, and the card's width.
    """
    image = toned(scene.pixels(halved=True), rng, 0.5)
    if rng.random() < _ENLARGED:
        image = cv2.resize(through_webcam(image, rng, rng.uniform(0.6, 0.95)), (_SIDE, _SIDE))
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
    targets[on] = np.column_stack([own, arms[nearest].reshape(-1, 4), width[nearest]])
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
    """A focal loss on the class, and L1 on the keypoints and the box as a share of the card's width.

    Ultralytics' own loss picks the cells that answer for an object by how well their boxes fit. A corner has
    no real extent, so here they are simply the cells nearest to it.
    """
    heads = {name: output.mT for name, output in model(as_input(image)).items() if name != "feats"}
    classes, targets = classes.flatten(1), targets.flatten(1, 2)
    known, on = classes >= 0, classes > 0
    count = on.sum().clamp(min=1)
    logits, truth = heads["scores"][known], functional.one_hot(classes[known], 3)[:, 1:].float()
    focus = 0.05 + (truth - logits.detach().sigmoid()).abs()
    offset, arms, width = torch.split(targets[on], [2, 4, 1], dim=1)
    points = (2 * heads["kpts"][on] - 0.5) * STRIDE  # Ultralytics' own decoding, from the cell's centre.
    box = torch.cat([-offset, offset], dim=1) + CORNER_BOX / 2 * width
    return {
        "class": functional.binary_cross_entropy_with_logits(logits, truth, focus, reduction="sum") / count,
        "place": 4 * ((points[:, :2] - offset).abs() / width).sum() / count,
        "arms": 3 * ((points[:, 2:] - points[:, :2].repeat(1, 2) - arms).abs() / width).sum() / count,
        "box": 0.3 * ((heads["boxes"][on] * STRIDE - box).abs() / width).sum() / count,
    }
