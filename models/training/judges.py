"""The two small networks that join corners and sift cards, fitted to the recogniser's own mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from datasets.scenes.generator import SIDE, UNNAMED, Scene
from models.training.export import to_onnx
from vision.detect.corners import Corner
from vision.detect.found import Found
from vision.detect.joining import pair_features
from vision.detect.reader import Pyramid, Sighting, softmax
from vision.detect.sifting import card_features, strength
from vision.geometry import Array, card_width, corner_frames, keypoints
from vision.names import MONEY
from vision.photo import Photo
from vision.recogniser import Recogniser


@dataclass(frozen=True)
class _Case:
    scene: Scene
    game: str
    sightings: list[Sighting]
    #: The frame of each corner that shows, with the number of its card.
    truth: list[tuple[int, Array]]


def _owner(sighting: Sighting, truth: list[tuple[int, Array]]) -> int:
    """The card that a sighting truly belongs to; -1 for none."""
    points = keypoints(sighting.corner.frame)
    inwards = points[1] + points[2] - 2 * points[0]
    best, owner = 0.17, -1
    for card, frame in truth:
        true = keypoints(frame)
        direction = true[1] + true[2] - 2 * true[0]
        cosine = inwards @ direction / np.hypot(*inwards) / np.hypot(*direction)
        if (miss := np.hypot(*(points[0] - true[0])) / card_width(frame) + 1 - cosine) < best:
            best, owner = miss, card
    return owner


def _case(recogniser: Recogniser, scene: Scene) -> _Case:
    names = {card.name for card in scene.cards}
    game = "chaching" if names & {*MONEY, UNNAMED} else "chinchon"
    truth = [
        (k, frame)
        for k, card in enumerate(scene.cards)
        for frame, shows in zip(corner_frames(card.quad), card.corners, strict=True)
        if shows > 0.1
    ]
    _, picture, corners = recogniser.look(Photo.from_pixels(scene.pixels()))
    if not corners:  # A locator that has hardly been trained finds none; the true ones stand in.
        corners = [Corner(frame, 0.9) for _, frame in truth]
    sightings = recogniser.sight(picture, corners, game)
    if UNNAMED in names:
        owners = [_owner(sighting, truth) for sighting in sightings]
        sightings = _as_if_taught(sightings, owners, Random(len(scene.jpeg)))
    return _Case(scene, game, sightings, truth)


def _as_if_taught(sightings: list[Sighting], owners: list[int], rng: Random) -> list[Sighting]:
    """The reader cannot name a deck of pictures. Stand in for lessons that mostly do, or for none at all."""
    count, skill = len(MONEY) + 1, rng.choice((0, 5, 7))
    named = {owner: rng.randrange(len(MONEY)) for owner in owners}
    revised = []
    for sighting, owner in zip(sightings, owners, strict=True):
        logits = np.array([rng.gauss(0, skill / 5) for _ in range(count)])
        logits[named[owner]] += skill * rng.uniform(0.4, 1.4) * (owner >= 0)
        revised.append(replace(sighting, odds=softmax(logits)))
    return revised


def _counts(case: _Case, cards: Sequence[Found]) -> list[bool]:
    """For each true card that a person would count, the strongest group of its corners."""
    counted, wanted = set(), [False] * len(cards)
    for k in sorted(range(len(cards)), key=lambda k: -strength(cards[k])):
        votes = Counter(_owner(s, case.truth) for s in [cards[k].best, *cards[k].sightings.values()])
        owner = votes.most_common(1)[0][0]
        if owner >= 0 and owner not in counted:
            counted.add(owner)
            card = case.scene.cards[owner]
            wanted[k] = card.shown > 0.27 or bool((card.corners * card.marks > 0.5).any())
    return wanted


def _fit(features: Array, labels: Array, path: Path) -> None:
    torch.manual_seed(0)
    x, y = torch.from_numpy(features), torch.from_numpy(labels).float()[:, None]
    network = nn.Sequential(
        nn.Linear(x.shape[1], 48), nn.SiLU(), nn.Linear(48, 24), nn.SiLU(), nn.Linear(24, 1)
    )
    steps = min(3000, len(x) // 4 + 1)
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
    to_onnx(network, {"features": x[:2]}, {0: "cases"}, path)


def fit_judges(scenes: Sequence[Scene], weights: Path) -> None:
    """Write `joiner.onnx` and `sifter.onnx` beside the locator and reader in `weights`."""
    recogniser = Recogniser(weights)
    cases = [_case(recogniser, scene) for scene in tqdm(scenes, "judges' cases", mininterval=5)]
    cases = [case for case in cases if case.sightings]
    if not cases:
        raise ValueError("No scene shows a corner, so there is nothing to judge. Render more scenes.")
    rows: list[Array] = []
    labels: list[bool] = []
    for case in cases:
        pairs, features = pair_features(case.sightings, case.game == "chaching")
        owners = [_owner(s, case.truth) for s in case.sightings]
        rows += list(features)
        labels += [owners[a] == owners[b] >= 0 for a, b, _ in pairs] * 2
    _fit(np.concatenate(rows), np.array(labels), weights / "joiner.onnx")
    rows, labels = [], []
    for case in cases:
        named = all(card.name != UNNAMED for card in case.scene.cards)
        cards = recogniser.assemble(case.sightings, case.game)
        if cards := recogniser.reread(Pyramid(case.scene.pixels()), cards, case.game) if named else cards:
            rows.append(card_features(cards, (SIDE, SIDE), case.game == "chaching"))
            labels += _counts(case, cards)
    _fit(np.concatenate(rows), np.array(labels), weights / "sifter.onnx")
