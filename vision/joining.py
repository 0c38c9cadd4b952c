"""Joins corners into physical cards.

Two corners are one card's when each lies where the other's frame expects it. Agreement on the name
only tips close calls, because equal cards lie side by side with two packs and in Cha-Ching.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.geometry import (
    ARM,
    INSET,
    OUTLINE,
    Array,
    determinant,
    from_corner,
    keypoints,
    project,
    to_pixels,
)
from vision.locator import Corner
from vision.reader import Sighting

#: Seen from corner k, corner j is corner `j ^ k`: 1 along the short edge, 2 along the long one, 3 opposite.
_OUTLINE_INDEX = (0, 1, 3, 2)
_KEYPOINTS = np.array([[INSET, INSET], [INSET + ARM, INSET], [INSET, INSET + ARM]])
_PLACES = np.stack([from_corner(_KEYPOINTS, k) for k in _OUTLINE_INDEX])
_SIGNS = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1]])
#: How far the locator errs: in length as a share, and in direction in radians.
_LENGTH_ERROR, _TURN_ERROR = 0.075, 0.04
JOIN_LIMIT = 13.0


@dataclass(frozen=True)
class Found:
    """One physical card."""

    #: By place on the card, as in `_OUTLINE_INDEX`.
    sightings: dict[int, Sighting]
    #: Further readings of the same corners.
    second_looks: tuple[Sighting, ...] = ()
    #: What a taught deck adds to the logarithm of each name's odds.
    taught: Array | None = None

    @cached_property
    def best(self) -> Sighting:
        return max(self.sightings.values(), key=lambda s: (s.marked + s.odds.max()) * s.real * s.corner.score)

    @cached_property
    def odds(self) -> Array:
        """Corners see much the same card, so their evidence is pooled as if it were little more than one."""
        looks = [*self.sightings.values(), *self.second_looks]
        weights = (
            np.array([s.real * s.corner.score * (0.25 + s.marked) * (0.1 + s.odds.max()) for s in looks])
            + 1e-9
        )
        pooled = weights @ np.log(np.array([s.odds for s in looks]) + 1e-5) / weights.sum()
        odds = np.exp(pooled * (1 + 0.35 * (1 - weights.max() / weights.sum())))
        if self.taught is not None:
            odds = (odds / odds.sum() + 1e-3) * np.exp(self.taught)
        return np.asarray(odds / odds.sum())

    @property
    def face_down(self) -> bool:
        return bool(self.odds[-1] > 0.5)

    @cached_property
    def marked(self) -> float:
        return max(s.marked for s in self.sightings.values())

    @cached_property
    def presence(self) -> float:
        """The chance that there is a card here at all."""
        return 1 - float(np.prod([1 - s.real * s.corner.score for s in self.sightings.values()]))

    @cached_property
    def quad(self) -> Array:
        """Clockwise, from a corner that starts a short edge."""
        source = np.concatenate([_PLACES[place] for place in self.sightings])
        target = np.concatenate([keypoints(s.corner.frame) for s in self.sightings.values()])
        weights = np.tile([1, 0.25, 0.25], len(self.sightings))[:, None]
        design = np.column_stack([source, np.ones(len(source))])
        quad = to_pixels(np.linalg.lstsq(design * weights, target * weights, rcond=None)[0].T, OUTLINE)
        if len(self.sightings) == 4:
            view = cv2.getPerspectiveTransform(source[::3].astype(np.float32), target[::3].astype(np.float32))
            quad = project(view, OUTLINE)
        return quad if cv2.contourArea(quad.astype(np.float32), oriented=True) > 0 else quad[[1, 0, 3, 2]]

    def quad_corner(self, sighting: Sighting) -> int:
        return int(np.linalg.norm(self.quad - sighting.corner.frame[:, 2], axis=1).argmin())


def misfits(corners: Sequence[Corner]) -> tuple[Array, Array]:
    """For each pair of corners, their likeliest places on one card, and how badly they fit those."""
    frames = np.stack([corner.frame for corner in corners])
    axes, points = frames[:, :, :2], np.stack([corner.point for corner in corners])
    inverse = np.linalg.inv(axes)
    seen = np.einsum("aij,abj->abi", inverse, points[None] - points[:, None])
    turned = np.einsum("aij,bjk->abik", inverse, axes)
    turned = turned / np.linalg.norm(turned, axis=2, keepdims=True)
    hand = np.sign([determinant(frame) for frame in frames])
    size = np.log([corner.width for corner in corners])
    costs = np.full((4, len(corners), len(corners)), np.inf)
    for place in (1, 2, 3):
        expected = _PLACES[place, 0] - INSET
        along = seen @ expected / (expected @ expected) - 1
        across = seen @ np.array([-expected[1], expected[0]]) / (expected @ expected)
        twist = ((turned - np.diag(_SIGNS[place])) ** 2).sum(axis=(2, 3))
        # Perspective makes one corner overshoot by as much as the other falls short.
        cost = ((along + along.T) / 2 / _LENGTH_ERROR) ** 2 + (
            (along - along.T) / 2 / (2 * _LENGTH_ERROR)
        ) ** 2
        cost += (across**2 + across.T**2) / (2 * _TURN_ERROR**2) + (twist + twist.T) / (
            2 * (3 * _TURN_ERROR) ** 2
        )
        cost += ((size[:, None] - size) / 0.2) ** 2
        costs[place] = np.where((hand[:, None] == hand) == (place == 3), cost, np.inf)
    return costs.argmin(axis=0), costs.min(axis=0)


def agreement(odds: Array) -> Array:
    """How much likelier each pair of readings is from one card than from two, as a logarithm."""
    return np.asarray(np.log((odds @ odds.T * odds.shape[1]).clip(0.02, 30)))


def group(places: Array, costs: Array, limit: float) -> list[dict[int, int]]:
    """The best-fitting pairs first, each corner in a place of its own. A group maps places to corners."""
    groups = [{0: k} for k in range(len(costs))]
    pairs = np.argwhere(np.triu(costs < limit, 1))
    for a, b in pairs[np.argsort(costs[pairs[:, 0], pairs[:, 1]])].tolist():
        first, second = groups[a], groups[b]
        if first is second:
            continue
        place_of = {k: place for members in (first, second) for place, k in members.items()}
        shift = place_of[a] ^ int(places[a, b]) ^ place_of[b]
        moved = {place ^ shift: k for place, k in second.items()}
        between = [costs[i, j] for i in first.values() for j in second.values()]
        if first.keys().isdisjoint(moved) and np.mean(between) < limit * (1 + 0.2 * (len(between) - 1)):
            first.update(moved)
            for k in moved.values():
                groups[k] = first
    return list({id(members): members for members in groups}.values())


def join(sightings: Sequence[Sighting], trust_names: bool = True) -> list[Found]:
    if not sightings:
        return []
    places, costs = misfits([s.corner for s in sightings])
    costs -= 3 * agreement(np.stack([s.odds for s in sightings])) if trust_names else 6
    return [
        Found({place: sightings[k] for place, k in members.items()})
        for members in group(places, costs, JOIN_LIMIT)
    ]
