"""One physical card: the corners that show, and what they say together."""

from __future__ import annotations

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from vision.detect.corners import Corner, moved
from vision.detect.pairs import PLACE_OF_CORNER, PLACES
from vision.detect.reader import WELL_READ, CornerReading
from vision.geometry import OUTLINE, Array, corner_frames, homography_between, keypoints, project, signed_area

#: A corner with no index counts for this much beside one with an index.
_UNMARKED_WEIGHT = 0.25
#: How much more than one corner several that agree are worth.
_INDEPENDENCE = 0.35
#: From this doubt of the locator's, or under this ratio of its sides, a card may lie the other way round.
_EDGES_IN_DOUBT, _SQUARISH = 0.12, 1.45


@cache
def _affine_fit(places: tuple[int, ...]) -> Array:
    """From the keypoints of these places to the outline, by least squares. Arms err more than points."""
    weights = np.tile([1, 0.25, 0.25], len(places))
    source = np.column_stack([PLACES[list(places)].reshape(-1, 2), np.ones(len(weights))])
    return np.asarray(
        np.column_stack([OUTLINE, np.ones(4)]) @ np.linalg.pinv(source * weights[:, None]) * weights
    )


@dataclass(frozen=True)
class Detection:
    #: By place on the card, as in `PLACES`.
    readings: dict[int, CornerReading]
    #: Further readings of the same corners.
    rereadings: tuple[CornerReading, ...] = ()
    #: The chance that this is a card of its own, and not clutter or a stray part of another.
    belief: float = 1.0

    @cached_property
    def best(self) -> CornerReading:
        return max(self.readings.values(), key=lambda s: (s.marked + s.odds.max()) * s.real * s.corner.score)

    @cached_property
    def odds(self) -> Array:
        """Corners see much the same card, so their evidence is pooled as if it were little more than one."""
        weights = np.array(
            [
                s.real * s.corner.score * (_UNMARKED_WEIGHT + s.marked) * (0.1 + s.odds.max())
                for s in self._evidence
            ]
        )
        weights = (weights + 1e-9) / (weights + 1e-9).sum()
        pooled = weights @ np.log(np.array([s.odds for s in self._evidence]) + 1e-5)
        odds = np.exp(pooled * (1 + _INDEPENDENCE * (1 - weights.max())))
        return np.asarray(odds / odds.sum())

    @cached_property
    def legibility(self) -> float:
        return float(self.odds.max())

    @property
    def well_read(self) -> bool:
        return min(self.legibility, self.best.real) > WELL_READ

    def turned_corners(self) -> dict[int, Corner]:
        """Its corners, by place, if its long edges were its short ones. Empty where that cannot be."""
        corners = {self.quad_corner(reading): reading.corner for reading in self.readings.values()}
        if len(corners) < 3:
            if not all(c.doubt > _EDGES_IN_DOUBT and c.score > 0.5 for c in corners.values()):
                return {}
            frames = {k: corner.turned().frame for k, corner in corners.items()}
        else:
            short, long = np.linalg.norm(self.quad[[1, 3]] - self.quad[0], axis=1)
            if long > _SQUARISH * short:
                return {}
            frames = dict(enumerate(np.roll(corner_frames(np.roll(self.quad, -1, axis=0)), 1, axis=0)))
        return {PLACE_OF_CORNER[k - 1]: replace(corner, frame=frames[k]) for k, corner in corners.items()}

    def support(self, name: int) -> tuple[float, float]:
        """The odds that the index alone, and the picture alone, give this name against their own favourite.

        Where no index shows, it has no objection.
        """
        ratios = np.array([s.by_view[:, name] / s.by_view.max(axis=1) for s in self._evidence])
        marked = np.array([s.marked > 0.5 for s in self._evidence])
        return float(ratios[marked, 0].mean()) if marked.any() else 1.0, float(ratios[:, 1].mean())

    @cached_property
    def _evidence(self) -> list[CornerReading]:
        return [*([s for s in self.readings.values() if not s.borrowed] or [self.best]), *self.rereadings]

    @property
    def face_down(self) -> bool:
        return bool(self.odds[-1] > 0.5)

    @cached_property
    def marked(self) -> float:
        return max(s.marked for s in self.readings.values())

    @cached_property
    def presence(self) -> float:
        """The chance that there is a card here at all."""
        return 1 - math.prod(1 - s.real * s.corner.score for s in self.readings.values())

    @cached_property
    def quad(self) -> Array:
        """Clockwise, from a corner that starts a short edge."""
        points = np.concatenate([keypoints(s.corner.frame) for s in self.readings.values()])
        if len(self.readings) < 4:
            quad = _affine_fit(tuple(self.readings)) @ points
        else:
            quad = project(homography_between(PLACES[list(self.readings), 0], points[::3]), OUTLINE)
        clockwise = signed_area(quad) > 0
        return np.asarray(quad if clockwise else quad[[1, 0, 3, 2]])

    def believed(self, belief: float) -> Detection:
        """Unlike `dataclasses.replace`, this keeps what has been worked out."""
        card = copy(self)
        object.__setattr__(card, "belief", belief)
        return card

    def moved(self, homography: Array) -> Detection:
        """The same card in other coordinates."""
        corners = moved([reading.corner for reading in self.readings.values()], homography)
        readings = zip(self.readings.items(), corners, strict=True)
        return replace(self, readings={place: replace(r, corner=corner) for (place, r), corner in readings})

    def quad_corner(self, reading: CornerReading) -> int:
        return int(((self.quad - reading.corner.frame[:, 2]) ** 2).sum(axis=1).argmin())


def mirrored(cards: Sequence[Detection]) -> bool:
    """Whether most of the indexes are in left-handed corners, as they are in a mirrored picture."""
    indexes = [reading for card in cards for reading in card.readings.values() if reading.marked > 0.5]
    votes = sum(r.marked**4 * (-1 if r.corner.right_handed else 1) for r in indexes)
    return votes > 0.4 * max(1, len(indexes))
