"""Training scenes: drawn without end by other processes, with the latest kept in a pool."""

from __future__ import annotations

import math
import multiprocessing
import os
import queue
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.queues import Queue
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from datasets.art.paint import UNNAMED
from datasets.real.views import view_of
from datasets.scenes.canvas import Placed
from datasets.scenes.generator import SceneMaker
from datasets.scenes.scene import SIDE, Scene
from vision import names, pixels
from vision.detect.corners import decode
from vision.detect.network import Network, OnnxNetwork
from vision.detect.scanner import cells_of
from vision.geometry import Array, card_width, corner_frames

#: This many scenes in a row are dealt from one pack, since drawing its faces takes much of the time.
SAME_PACK = 4
#: From this share of it a corner is clear enough to learn from. Between the two it may or may not be seen.
CLEAR, GLIMPSED = 0.55, 0.15
#: A label that is not known, and an amount that nobody could know: the card is of another game.
UNKNOWN, ANY_AMOUNT = -1, -2
#: The columns of a corner's labels.
KIND, RANK, SUIT, AMOUNT, MARKED, SIGN = range(6)
_NOT_A_CARD = (names.NOT_A_CARD, *[UNKNOWN] * 5)
#: The locator's mistakes are taken from well under the score that Tanteo keeps, so that near misses are
#: learnt from too. One that is this near a true corner, in card widths, is no mistake.
_FAINTEST_MISTAKE, _MOST_MISTAKES, _NO_MISTAKE = 0.18, 4, 0.17


class LabelledCorner(NamedTuple):
    frame: Array
    #: The share of it that shows. It is 0 for what only looks like a corner.
    shows: float
    labels: tuple[int, ...]
    #: How often the reader should be shown it, from 0 to 1.
    chance: float


class Row(NamedTuple):
    """A scene, ready to learn from."""

    image: Array
    corners: list[LabelledCorner]
    #: Boxes where a corner may have no label.
    unknown: Array


def _labels(card: Placed, corner: int) -> tuple[int, ...]:
    rank = suit = UNKNOWN
    amount = ANY_AMOUNT if card.name == UNNAMED else UNKNOWN
    if card.name in names.SPANISH:
        rank, suit = divmod(names.SPANISH.index(card.name), 4)
        suit = UNKNOWN if card.name == names.JOKER else suit
    elif card.name in names.MONEY:
        amount = names.MONEY.index(card.name)
    kind = names.FACE_DOWN if card.name == names.BACK else names.FACE_UP
    marked = int(card.marks[corner]) if card.marks else UNKNOWN
    sign = card.sign or card.name.rstrip(names.SUITS)
    signed = marked == 1 and sign in names.SIGNS and card.name != names.JOKER
    return kind, rank, suit, amount, marked, names.SIGNS.index(sign) if signed else UNKNOWN


def _chance(card: Placed, corner: int, width: float) -> float:
    """Whole cards show four corners and are easy. A sliver with no index, or a tiny card, teaches little."""
    if card.name == names.BACK:
        chance = 0.25
    elif not card.marks or card.marks[corner]:
        chance = 1 if 0.15 < card.shown < 0.9 else 0.5
    else:
        chance = (0.12 if card.shown < 0.2 else 0.25) * (1 if any(card.marks) else 2.5)
    return chance * min(1, width / 70) ** 2


def _false_corner(scene: Scene, frames: list[Array], rng: Random) -> Array | None:
    """A frame that is no card's corner: anywhere, on a card or its edge, or with its edges mixed up."""
    kind = rng.choice(("anywhere", "inside", "edge", "swapped")) if frames else "anywhere"
    if kind == "swapped":
        return rng.choice(frames)[:, [1, 0, 2]]
    square = rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.1)
    turn = square if kind == "edge" else rng.uniform(0, 2 * math.pi)
    linear = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    linear *= (1, rng.choice((1, -1)))
    if kind == "anywhere":
        frame = np.column_stack([linear * rng.uniform(50, 200), [rng.uniform(40, SIDE - 40) for _ in "xy"]])
    else:
        place = np.array([rng.uniform(0.25, 0.8), rng.uniform(0.25, 1.3)])
        place *= rng.choice(((0, 1), (1, 0))) if kind == "edge" else 1
        on_card = np.vstack([np.column_stack([linear * rng.uniform(0.5, 1.1), place]), (0, 0, 1)])
        frame = rng.choice(frames) @ on_card
    origin = frame[:, 2]
    if any(((box[:2] <= origin) & (origin <= box[2:])).all() for box in scene.unknown):
        return None
    return None if any(np.hypot(*(f[:, 2] - origin)) < 0.2 * card_width(f) for f in frames) else frame


def _mistakes(locator: Network, image: Array, true: list[Array]) -> list[Array]:
    """The frames that the locator takes for corners in a drawn scene, and that are none."""
    seen = decode(cells_of(locator, pixels.halved(image)), _FAINTEST_MISTAKE)
    found = (2 * corner.frame for corner in seen)
    points, widths = (
        np.reshape([frame[:, 2] for frame in true], (-1, 2)),
        np.array(list(map(card_width, true))),
    )
    wrong = (frame for frame in found if (np.hypot(*(points - frame[:, 2]).T) > _NO_MISTAKE * widths).all())
    return list(islice(wrong, _MOST_MISTAKES))


def row_of(scene: Scene, rng: Random, locator: Network | None = None) -> Row:
    """With a `locator`, its mistakes are added for the reader to refuse."""
    image, corners, true = scene.pixels(), [], []
    for card in scene.cards:
        for k, (frame, shows) in enumerate(zip(corner_frames(card.quad), card.corners, strict=True)):
            true.append(frame)
            if shows > GLIMPSED:
                chance = _chance(card, k, card_width(frame)) if shows > CLEAR else 0
                corners.append(LabelledCorner(frame, shows, _labels(card, k), chance))
    if (false := _false_corner(scene, [c.frame for c in corners if c.shows > CLEAR], rng)) is not None:
        corners.append(LabelledCorner(false, 0, _NOT_A_CARD, 0.4))
    if locator and not scene.real:
        corners += [LabelledCorner(frame, 0, _NOT_A_CARD, 1) for frame in _mistakes(locator, image, true)]
    return Row(image, corners, scene.unknown)


@dataclass(frozen=True)
class Stream:
    """New scenes without end: drawn ones, and views of real photos."""

    maker: SceneMaker
    photos: Sequence[Scene]
    #: The share of the scenes that are views of `photos`.
    real_share: float
    #: The locator whose mistakes the reader should learn from.
    locator: Path | None = None

    def packs(self, rng: Random) -> Iterator[list[Row]]:
        locator = OnnxNetwork(self.locator) if self.locator else None
        while True:
            if self.photos and rng.random() < self.real_share:
                scenes = [view_of(rng.choice(self.photos), rng) for _ in range(SAME_PACK)]
            else:
                scenes = list(islice(self.maker.scenes(rng), SAME_PACK))
            yield [row_of(scene, rng, locator) for scene in scenes]


def _draw(stream: Stream, seed: str, drawn: Queue[list[Row]]) -> None:
    cv2.setNumThreads(0)
    for pack in stream.packs(Random(seed)):
        drawn.put(pack)


class Pool:
    """The latest scenes of a stream. Training draws on them as fast as it can, and never waits for more."""

    def __init__(self, stream: Stream, size: int, seed: str) -> None:
        count = max(1, (os.cpu_count() or 1) // 2)
        self._arrived: Queue[list[Row]] = multiprocessing.Queue(4 * count)
        self._packs: deque[list[Row]] = deque(maxlen=math.ceil(size / SAME_PACK))
        self._workers = [
            multiprocessing.Process(target=_draw, args=(stream, f"{seed} {k}", self._arrived), daemon=True)
            for k in range(count)
        ]
        #: How many scenes have been drawn in all.
        self.drawn = 0

    @contextmanager
    def filling(self) -> Iterator[None]:
        for worker in self._workers:
            worker.start()
        try:
            yield
        finally:
            for worker in self._workers:
                worker.terminate()

    def sample(self, count: int, rng: Random) -> list[Row]:
        """So many scenes, in whole packs, once those that have arrived have replaced the oldest."""
        while (
            len(self._packs) < min(count // SAME_PACK, self._packs.maxlen or 1) or not self._arrived.empty()
        ):
            if not all(worker.is_alive() for worker in self._workers):
                raise RuntimeError("Drawing the scenes failed, with the error above.")
            with suppress(queue.Empty):
                self._packs.append(self._arrived.get(timeout=1))
                self.drawn += SAME_PACK
        packs = rng.sample(self._packs, min(len(self._packs), count // SAME_PACK))
        return [row for pack in packs for row in pack]
