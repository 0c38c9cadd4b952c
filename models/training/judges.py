"""The two small networks that join corners and sift cards, fitted to the recogniser's own mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from datasets.art.paint import UNNAMED
from datasets.scenes.generator import SIDE, Scene, jpeg_of
from datasets.scenes.lens import through_webcam
from models.training.export import to_onnx
from vision.detect.corners import Corner
from vision.detect.detection import Detection
from vision.detect.detector import Detector, Networks
from vision.detect.joining import pair_features
from vision.detect.reader import CornerReading, Reader, softmax
from vision.detect.sifting import as_rows, card_features, strength
from vision.geometry import Array, card_width, corner_frames, keypoints
from vision.names import MONEY, NAMES, TWINS
from vision.photo import Photo

#: The shares of the scenes that are seen as through a webcam, and that get the locator's second look.
_WEBCAM, _SECOND_LOOK = 0.15, 0.4
#: A corner is a card's if its point and direction are off by less than this in all.
_SAME_CORNER = 0.17
#: A card seen in clutter counts this many times in the sifter's loss: it would go into somebody's hand.
_PHANTOM_WEIGHT = 4


class _Truth:
    """The corners that really show in a scene."""

    def __init__(self, scene: Scene) -> None:
        self.frames = [
            (k, frame)
            for k, card in enumerate(scene.cards)
            for frame in corner_frames(card.quad)[card.corners > 0.1]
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
    """The reader cannot name a strange deck. This stands in for lessons that mostly do, or for none."""

    def __init__(self, truth: _Truth, rng: Random) -> None:
        self._truth, self._rng, self._skill = truth, rng, rng.choice((0, 5, 7, 9))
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
    game: str
    truth: _Truth
    deck: _AsIfTaught | None
    readings: list[CornerReading]


def _smaller(scene: Scene, rng: Random) -> Scene:
    image = through_webcam(scene.pixels(), rng, rng.uniform(0.4, 0.7))
    zoom = len(image) / SIDE
    cards = [replace(card, quad=card.quad * zoom) for card in scene.cards]
    return Scene(jpeg_of(image, 95), cards, scene.unknown * zoom)


def _cases(networks: Networks, scene: Scene, rng: Random) -> Iterator[_Case]:
    """A scene with no cards is read as each game."""
    scene = _smaller(scene, rng) if scene.cards and rng.random() < _WEBCAM else scene
    shown, truth, photo = {card.name for card in scene.cards}, _Truth(scene), Photo(scene.jpeg)
    games = ["chaching" if shown & {*MONEY, UNNAMED} else "chinchon"] if shown else list(NAMES)
    detector = Detector(networks, photo, games[0])
    corners = detector.locate()
    corners = detector.locate_again(corners) if rng.random() < _SECOND_LOOK else corners
    for game in games:
        strange = UNNAMED in shown or (game == "chaching" and not shown and rng.random() < 0.3)
        deck = _AsIfTaught(truth, rng) if strange else None
        detector = Detector(networks, photo, game, deck)
        # A locator that has hardly been trained finds none; the true ones stand in.
        if readings := detector.read_corners(corners or [Corner(frame, 0.9) for _, frame in truth.frames]):
            yield _Case(scene, game, truth, deck, readings)


def _wanted(case: _Case, cards: Sequence[Detection]) -> list[bool | None]:
    """True for the strongest group of corners of each card that a person would count. None where unknown."""
    counted, wanted = set(), list[bool | None]([False] * len(cards))
    for k in sorted(range(len(cards)), key=lambda k: -strength(cards[k])):
        votes = Counter(map(case.truth.owner, [cards[k].best, *cards[k].readings.values()]))
        owner, point = votes.most_common(1)[0][0], cards[k].best.corner.point
        if owner >= 0 and owner not in counted:
            counted.add(owner)
            wanted[k] = case.scene.cards[owner].counts
        elif owner < 0 and any(((box[:2] <= point) & (point <= box[2:])).all() for box in case.scene.unknown):
            wanted[k] = None
    return wanted


def _fit(features: Array, labels: Array, path: Path) -> None:
    torch.manual_seed(0)
    x, y = torch.from_numpy(features), torch.from_numpy(labels).float()[:, None]
    network = nn.Sequential(
        nn.Linear(x.shape[1], 48), nn.SiLU(), nn.Linear(48, 24), nn.SiLU(), nn.Linear(24, 1)
    )
    steps = min(8000, len(x) // 4 + 1)
    optimiser = torch.optim.AdamW(network.parameters(), 6e-3, weight_decay=0.08)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in range(steps):
        batch = torch.randint(len(x), (256,))
        # Noise keeps the judge from trusting fine differences that real photos would not bear out.
        logits = network(x[batch] + 0.05 * torch.randn(256, x.shape[1]))
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, y[batch]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    print(f"{path.stem}: {((network(x) > 0) == y).float().mean():.1%} of {len(x)} training cases right")
    to_onnx(network, {"features": x[:2]}, path)


def _fit_joiner(cases: Sequence[_Case], path: Path) -> None:
    rows: list[Array] = []
    labels: list[bool] = []
    for case in cases:
        pairs, features = pair_features(case.readings, case.game in TWINS)
        owners = list(map(case.truth.owner, case.readings))
        rows += list(features)
        labels += [owners[a] == owners[b] >= 0 for a, b, _ in pairs] * 2
    _fit(np.concatenate(rows), np.array(labels), path)


def _fit_sifter(networks: Networks, cases: Sequence[_Case], path: Path) -> None:
    rows: list[Array] = []
    labels: list[bool] = []
    for case in tqdm(cases, "the sifter's cases", mininterval=5):
        detector = Detector(networks, Photo(case.scene.jpeg), case.game, case.deck)
        if cards := detector.candidates(case.readings):
            features = as_rows(card_features(cards, detector.size, case.game in TWINS))
            known = [
                (row, label)
                for row, label in zip(features, _wanted(case, cards), strict=True)
                if label is not None
            ]
            for row, label in known * (1 if case.scene.cards else _PHANTOM_WEIGHT):
                rows.append(row)
                labels.append(label)
    if not rows:
        raise ValueError("The reader took nothing for a card, so there is nothing to sift. Train for longer.")
    _fit(np.array(rows), np.array(labels), path)


def fit_judges(scenes: Iterable[Scene], weights: Path) -> None:
    """Write `joiner.onnx` and `sifter.onnx` beside the locator and reader in `weights`."""
    networks, progress = Networks(weights), tqdm(scenes, "the judges' cases", mininterval=5)
    cases = [case for k, scene in enumerate(progress) for case in _cases(networks, scene, Random(k))]
    if not cases:
        raise ValueError("No scene shows a corner, so there is nothing to judge. Render more scenes.")
    _fit_joiner(cases, weights / "joiner.onnx")
    _fit_sifter(networks, cases, weights / "sifter.onnx")
