"""The two small networks that join corners and sift cards, fitted to the recogniser's own mistakes."""

from __future__ import annotations

import multiprocessing
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TypeVar

import cv2
import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from datasets.art.paint import UNNAMED
from datasets.real.views import view_of
from datasets.scenes.lens import retouched
from datasets.scenes.scene import Scene, jpeg_of
from datasets.sources import load_image
from models.training.export import to_onnx
from models.training.scenes import Stream
from vision.detect.corners import Corner
from vision.detect.detection import Detection
from vision.detect.detector import Detector, Networks
from vision.detect.joining import pair_features
from vision.detect.pyramid import Pyramid
from vision.detect.reader import CornerReading, Reader, softmax
from vision.detect.sifting import as_rows, strength
from vision.detect.surface import Surface
from vision.geometry import Array, card_width, corner_frames, keypoints
from vision.names import MONEY, NAMES, TWINS
from vision.photo import Photo
from vision.plane import Plane

#: The shares of the scenes that are whole rooms, drawn with no cards, and cut from real photos.
_ROOMS, _CARD_FREE, _REAL = 0.2, 0.05, 0.1
#: The share of the scenes that get the locator's second look.
_SECOND_LOOK = 0.5
#: A corner is a card's if its point and direction are off by less than this in all.
_SAME_CORNER = 0.17
#: A card seen in clutter counts this many times in the sifter's loss: it would go into somebody's hand.
_PHANTOM_WEIGHT = 3

Item = TypeVar("Item")
Result = TypeVar("Result")
#: Rows of features, and whether each should be judged true.
Examples = list[tuple[Array, bool]]


class _Truth:
    """The corners that really show in a scene, in the plane that it was read in."""

    def __init__(self, scene: Scene, plane: Plane) -> None:
        self.frames = [
            (k, frame)
            for k, card in enumerate(scene.cards)
            for frame in corner_frames(plane.to_table(card.quad))[card.corners > 0.1]
        ]
        points = np.array([keypoints(frame) for _, frame in self.frames]).reshape(-1, 3, 2)
        self._points, self._inwards = points[:, 0], self._direction(points)
        self._widths = np.array([card_width(frame) for _, frame in self.frames])

    @staticmethod
    def _direction(points: Array) -> Array:
        inwards = points[..., 1, :] + points[..., 2, :] - 2 * points[..., 0, :]
        return np.asarray(inwards / np.linalg.norm(inwards, axis=-1, keepdims=True))

    def owner(self, reading: CornerReading) -> int:
        """The card that a reading truly belongs to; -1 for none."""
        points = keypoints(reading.corner.frame)
        miss = (
            np.hypot(*(self._points - points[0]).T) / self._widths
            + 1
            - self._inwards @ self._direction(points)
        )
        return self.frames[int(miss.argmin())][0] if len(miss) and miss.min() < _SAME_CORNER else -1


class _AsIfTaught:
    """The reader cannot name a strange deck. This stands in for lessons that mostly do."""

    def __init__(self, truth: _Truth, rng: Random) -> None:
        self._truth, self._rng, self._skill = truth, rng, rng.choice((5, 7, 9))
        self._names = [rng.randrange(len(MONEY)) for _ in range(256)]

    def revise(self, reader: Reader, readings: list[CornerReading]) -> list[CornerReading]:
        revised = []
        for reading in readings:
            owner = self._truth.owner(reading)
            logits = np.array([self._rng.gauss(0, self._skill / 5) for _ in reading.odds])
            logits[self._names[owner]] += (
                self._skill * self._rng.uniform(0.4, 1.4) * (1 if owner >= 0 else 0.5)
            )
            odds = softmax(logits)
            revised.append(replace(reading, odds=odds, by_view=np.stack([odds, odds])))
        return revised


@dataclass(frozen=True)
class _Case:
    scene: Scene
    surface: Surface
    game: str
    truth: _Truth
    deck: _AsIfTaught | None
    readings: list[CornerReading]


#: What each worker process works with. `_start_worker` sets them.
_stream: Stream
_networks: Networks


def _start_worker(stream: Stream, weights: Path) -> None:
    global _stream, _networks
    cv2.setNumThreads(0)
    _stream, _networks = stream, Networks(weights)


def _room(photo: Array, rng: Random) -> Array:
    """Changed enough that the networks, which were trained on it, err as they would in a new room."""
    top, left, bottom, right = (round(side * rng.uniform(0, 0.2)) for side in 2 * photo.shape[:2])
    part = photo[top : photo.shape[0] - bottom, left : photo.shape[1] - right][:, :: rng.choice((1, -1))]
    return retouched(np.ascontiguousarray(np.rot90(part, rng.choice((0, 0, 1, 3)))), rng)


def _scene(rng: Random) -> Scene:
    maker = _stream.maker
    kind = rng.choices(
        ("room", "none", "real", "any"), (_ROOMS, _CARD_FREE, _REAL, 1 - _ROOMS - _CARD_FREE - _REAL)
    )[0]
    if kind == "room" and maker.backgrounds.rooms:
        return Scene(jpeg_of(_room(load_image(rng.choice(maker.backgrounds.rooms)), rng), 90), [])
    if kind == "real" and _stream.photos:
        return view_of(rng.choice(_stream.photos), rng)
    return next(maker.scenes(rng, "none" if kind == "none" else None))


def _cases(seed: int) -> list[_Case]:
    """A new scene, with its corners read. One with no cards is read as each game."""
    rng = Random(f"judges {seed}")
    scene = _scene(rng)
    shown, picture = {card.name for card in scene.cards}, Pyramid(Photo(scene.jpeg))
    surface = _networks.locator.find(picture)
    if rng.random() < _SECOND_LOOK:
        surface = _networks.locator.confirm(picture, surface)
    truth, cases = _Truth(scene, surface.plane), []
    # A locator that has hardly been trained finds none; the true ones stand in.
    corners = surface.corners or [Corner(frame, 0.9) for _, frame in truth.frames]
    for game in ["chaching" if shown & {*MONEY, UNNAMED} else "chinchon"] if shown else NAMES:
        strange = UNNAMED in shown or (game == "chaching" and not shown)
        deck = _AsIfTaught(truth, rng) if strange and rng.random() < 0.4 else None
        if readings := Detector(_networks, picture, surface, game, deck).read_corners(corners):
            cases.append(_Case(scene, surface, game, truth, deck, readings))
    return cases


def _wanted(case: _Case, cards: Sequence[Detection]) -> list[bool | None]:
    """True for the strongest group of corners of each card that a person would count. None where unknown."""
    counted, wanted = set(), list[bool | None]([False] * len(cards))
    for k in sorted(range(len(cards)), key=lambda k: -strength(cards[k])):
        votes = Counter(map(case.truth.owner, [cards[k].best, *cards[k].readings.values()]))
        owner, point = votes.most_common(1)[0][0], case.surface.plane.to_photo(cards[k].best.corner.point)
        if owner >= 0 and owner not in counted:
            counted.add(owner)
            wanted[k] = case.scene.cards[owner].counts
        elif owner < 0 and any(((box[:2] <= point) & (point <= box[2:])).all() for box in case.scene.unknown):
            wanted[k] = None
    return wanted


def _joiner_examples(case: _Case) -> Examples:
    pairs, features = pair_features(case.readings, case.game in TWINS)
    owners = list(map(case.truth.owner, case.readings))
    # In a real photo, two corners with no label may well be one card's.
    known = [not case.scene.real or max(owners[a], owners[b]) >= 0 for a, b, _ in pairs]
    labels = [owners[a] == owners[b] >= 0 for a, b, _ in pairs]
    return [
        (row, label) for side in features for row, label, ok in zip(side, labels, known, strict=True) if ok
    ]


def _sifter_examples(case: _Case) -> Examples:
    detector = Detector(_networks, Pyramid(Photo(case.scene.jpeg)), case.surface, case.game, case.deck)
    if not (cards := detector.candidates(case.readings)):
        return []
    judged = zip(as_rows(detector.features(cards)), _wanted(case, cards), strict=True)
    known = [(row, label) for row, label in judged if label is not None]
    return known * (1 if case.scene.cards else _PHANTOM_WEIGHT)


def _fit(examples: Examples, path: Path) -> None:
    if not examples:
        raise ValueError(f"The networks find too little to fit a {path.stem} to. Train for longer.")
    torch.manual_seed(0)
    x = torch.from_numpy(np.array([row for row, _ in examples]))
    y = torch.tensor([[float(label)] for _, label in examples])
    network = nn.Sequential(
        nn.Linear(x.shape[1], 64), nn.SiLU(), nn.Linear(64, 32), nn.SiLU(), nn.Linear(32, 1)
    )
    steps = min(8000, len(x) // 4 + 1)
    optimiser = torch.optim.AdamW(network.parameters(), 6e-3, weight_decay=0.08, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in range(steps):
        batch = torch.randint(len(x), (384,))
        # Noise keeps the judge from trusting fine differences that real photos would not bear out.
        logits = network(x[batch] + 0.05 * torch.randn(len(batch), x.shape[1]))
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, y[batch]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    print(f"{path.stem}: {((network(x) > 0) == y).float().mean():.1%} of {len(x)} training cases right")
    to_onnx(network, {"features": x[:2]}, path)


def fit_judges(stream: Stream, count: int, weights: Path) -> None:
    """Write `joiner.onnx` and `sifter.onnx` beside the networks in `weights`, from so many scenes."""
    with multiprocessing.Pool(initializer=_start_worker, initargs=(stream, weights)) as pool:

        def gathered(work: Callable[[Item], list[Result]], items: Sequence[Item], title: str) -> list[Result]:
            done = tqdm(pool.imap(work, items, 8), title, len(items), mininterval=10)
            return [result for results in done for result in results]

        cases = gathered(_cases, range(count), "the judges' scenes")
        _fit(gathered(_joiner_examples, cases, "pairs of corners"), weights / "joiner.onnx")
        _fit(gathered(_sifter_examples, cases, "candidate cards"), weights / "sifter.onnx")
