"""The reader network, its training batches and its loss."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.scenes.canvas import Placed
from datasets.scenes.generator import SIDE, Scene
from datasets.scenes.lens import through_webcam, toned
from vision import names
from vision.geometry import Array, card_width, corner_frames, cut, misjudged, reader_views

BATCH = 96
_POOL = 4000
#: The share of scenes shown as a webcam would, and how wide their cards then are, in pixels.
_WEBCAM, _WEBCAM_WIDTHS = 0.25, (44, 76)
_UNKNOWN = -100
#: A label is the kind, rank, suit, amount, whether the corner is marked, and the sign in its index.
_NOT_A_CARD = (names.NOT_A_CARD, _UNKNOWN, _UNKNOWN, _UNKNOWN, _UNKNOWN, _UNKNOWN)
Label = tuple[int, int, int, int, int, int]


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
    x = crop.float()
    x = x - x.mean((1, 2, 3), keepdim=True)
    return (x / (x.abs().mean((1, 2, 3), keepdim=True) + 6)).permute(0, 3, 1, 2)


class Reader(nn.Module):
    """Two views of a corner in; the logits of `vision.names` out: from both views, and from each alone.

    The index alone also says which of `names.SIGNS` it shows.
    """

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

    def features(self, index: Tensor, whole: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The index's summary, the whole card's coarse map, and its summary."""
        coarse = self.whole[:7](_standardised(whole))
        return self.index(_standardised(index)), coarse.flatten(1), self.whole[7:](coarse)

    def forward(self, index: Tensor, whole: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        near, _, far = self.features(index, whole)
        return self.joined(torch.cat([near, far], 1)), self.index_alone(near), self.whole_alone(far)


def network() -> nn.Module:
    return Reader()


def _label(card: Placed, corner: int) -> Label:
    rank = suit = amount = _UNKNOWN
    if card.name in names.SPANISH:
        rank, suit = divmod(names.SPANISH.index(card.name), 4)
        suit = _UNKNOWN if card.name == names.JOKER else suit
    elif card.name in names.MONEY:
        amount = names.MONEY.index(card.name)
    kind = names.FACE_DOWN if card.name == names.BACK else names.FACE_UP
    marked, sign = (
        int(card.marks[corner]) if card.marks else _UNKNOWN,
        card.sign or card.name.rstrip(names.SUITS),
    )
    signed = marked == 1 and sign in names.SIGNS and card.name != names.JOKER
    return kind, rank, suit, amount, marked, names.SIGNS.index(sign) if signed else _UNKNOWN


def _false_corner(scene: Scene, frames: list[Array], rng: Random) -> Array | None:
    """A frame that is no card's corner: anywhere, on a card or its edge, or with its edges mixed up."""
    kind = rng.choice(("anywhere", "anywhere", "inside", "edge", "swapped")) if frames else "anywhere"
    if kind == "swapped":
        return rng.choice(frames)[:, [1, 0, 2]]
    turn = (
        rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.1) if kind == "edge" else rng.uniform(0, 2 * math.pi)
    )
    linear = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    linear *= (1, rng.choice((1, -1)))
    if kind == "anywhere":
        frame = np.column_stack([linear * rng.uniform(50, 200), [rng.uniform(40, SIDE - 40) for _ in "xy"]])
    else:
        place = np.array([rng.uniform(0.25, 0.8), rng.uniform(0.25, 1.3)])
        place *= rng.choice(((0, 1), (1, 0))) if kind == "edge" else 1
        frame = rng.choice(frames) @ np.vstack(
            [np.column_stack([linear * rng.uniform(0.5, 1.1), place]), (0, 0, 1)]
        )
    origin = frame[:, 2]
    if any(((box[:2] <= origin) & (origin <= box[2:])).all() for box in scene.unknown):
        return None
    return None if any(np.hypot(*(f[:, 2] - origin)) < 0.2 * card_width(f) for f in frames) else frame


def examples(scene: Scene, rng: Random) -> Iterator[tuple[Array, Array, Label]]:
    chosen: list[tuple[Array, Label]] = []
    frames = []
    for card in scene.cards:
        for corner, frame in enumerate(corner_frames(card.quad)):
            if card.corners[corner] < 0.55:
                continue
            frames.append(frame)
            # Whole cards show four corners and are easy, and a sliver with no index teaches little.
            if card.name == names.BACK:
                chance = 0.2
            elif not card.marks or card.marks[corner]:
                chance = 0.5 if card.shown > 0.9 else 1
            else:
                chance = (0.08 if card.shown < 0.2 else 0.25) * (1 if any(card.marks) else 2)
            if rng.random() < chance * min(1, card_width(frame) / 80) ** 2:  # Tiny cards are illegible.
                chosen.append((misjudged(frame, rng, rng.choice((0.5, 1, 1, 2))), _label(card, corner)))
    if rng.random() < 0.6 and (false := _false_corner(scene, frames, rng)) is not None:
        chosen.append((false, _NOT_A_CARD))
    mistakes = rng.sample(scene.false_corners, min(4, len(scene.false_corners)))
    chosen += [(misjudged(frame, rng, 1), _NOT_A_CARD) for frame in mistakes]
    if not chosen:
        return
    scale = rng.uniform(*_WEBCAM_WIDTHS) / float(np.median([card_width(frame) for frame, _ in chosen]))
    if rng.random() < _WEBCAM and 0.1 < scale < 0.85:
        halved = scale < 0.5
        image = through_webcam(toned(scene.pixels(halved), rng, 0.5), rng, scale * (1 + halved))
    else:
        image = toned(scene.pixels(), rng, 0.5)
    zoom = len(image) / SIDE
    for frame, label in chosen:
        index, whole = reader_views(cut(image, frame * zoom + (0, 0, (zoom - 1) / 2)))
        yield index.copy(), whole, label


def batches(pick: Callable[[], Scene], rng: Random) -> Iterator[list[Array]]:
    pool: list[tuple[Array, Array, Label]] = []
    while True:
        while len(pool) < _POOL:
            pool.extend(examples(pick(), rng))
        rng.shuffle(pool)
        for _ in range(8):
            yield [np.array(part) for part in zip(*(pool.pop() for _ in range(BATCH)), strict=True)]


def _loss(logits: Tensor, labels: Tensor) -> Tensor:
    heads = (names.KIND, names.RANK, names.SUIT, names.AMOUNT)
    parts = [
        functional.cross_entropy(logits[:, head], labels[:, k], reduction="sum", label_smoothing=0.01)
        for k, head in enumerate(heads)
    ]
    marked = functional.pad(logits[:, names.MARKED, None], (1, 0))
    return (sum(parts) + 0.3 * functional.cross_entropy(marked, labels[:, 4], reduction="sum")) / BATCH


def losses(model: nn.Module, index: Tensor, whole: Tensor, labels: Tensor) -> dict[str, Tensor]:
    """Each view must also do the job alone, so that neither leans on the other."""
    joined, near, far = model(index, whole)
    marked = labels[:, 4] == 1
    sign = functional.cross_entropy(
        near[:, names.OUTPUTS :], labels[:, 5], reduction="sum", label_smoothing=0.01
    )
    return {
        "sign": 0.5 * sign / BATCH,
        "joined": _loss(joined, labels),
        "index": 0.4 * _loss(near[marked], labels[marked]),
        "whole": 0.3 * _loss(far, labels),
    }
