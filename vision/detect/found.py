"""One physical card: the corners that show, and what they say together."""

from __future__ import annotations

import math
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.detect.reader import Sighting
from vision.geometry import KEYPOINTS, OUTLINE, Array, from_corner, keypoints, project

#: The four places on a card, and the keypoints of each. Seen from place k, place j is `j ^ k`:
#: 1 lies along the short edge, 2 along the long one, and 3 opposite.
PLACE_OF_CORNER = (0, 1, 3, 2)
PLACES = np.stack([from_corner(KEYPOINTS, corner) for corner in PLACE_OF_CORNER])


@cache
def _affine_fit(places: tuple[int, ...]) -> Array:
    """From the keypoints of these places to the outline, by least squares. Arms err more than points."""
    weights = np.tile([1, 0.25, 0.25], len(places))
    source = np.column_stack([PLACES[list(places)].reshape(-1, 2), np.ones(len(weights))])
    return np.asarray(
        np.column_stack([OUTLINE, np.ones(4)]) @ np.linalg.pinv(source * weights[:, None]) * weights
    )


@dataclass(frozen=True)
class Found:
    """One physical card."""

    #: By place on the card, as in `PLACES`.
    sightings: dict[int, Sighting]
    #: Further readings of the same corners.
    second_looks: tuple[Sighting, ...] = ()
    #: The chance that this is a card of its own, and not clutter or a stray part of another.
    belief: float = 1.0

    @cached_property
    def best(self) -> Sighting:
        return max(self.sightings.values(), key=lambda s: (s.marked + s.odds.max()) * s.real * s.corner.score)

    @cached_property
    def odds(self) -> Array:
        """Corners see much the same card, so their evidence is pooled as if it were little more than one."""
        looks = [s for s in self.sightings.values() if not s.borrowed] or [self.best]
        looks += self.second_looks
        weights = (
            np.array([s.real * s.corner.score * (0.25 + s.marked) * (0.1 + s.odds.max()) for s in looks])
            + 1e-9
        )
        pooled = weights @ np.log(np.array([s.odds for s in looks]) + 1e-5) / weights.sum()
        odds = np.exp(pooled * (1 + 0.35 * (1 - weights.max() / weights.sum())))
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
        return 1 - math.prod(1 - s.real * s.corner.score for s in self.sightings.values())

    @cached_property
    def quad(self) -> Array:
        """Clockwise, from a corner that starts a short edge."""
        points = np.concatenate([keypoints(s.corner.frame) for s in self.sightings.values()])
        if len(self.sightings) < 4:
            quad = _affine_fit(tuple(self.sightings)) @ points
        else:
            source = PLACES[list(self.sightings), 0].astype(np.float32)
            quad = project(cv2.getPerspectiveTransform(source, points[::3].astype(np.float32)), OUTLINE)
        clockwise = cv2.contourArea(quad.astype(np.float32), oriented=True) > 0
        return np.asarray(quad if clockwise else quad[[1, 0, 3, 2]])

    def believed(self, belief: float) -> Found:
        """Unlike `dataclasses.replace`, this keeps what has been worked out."""
        card = copy(self)
        object.__setattr__(card, "belief", belief)
        return card

    def quad_corner(self, sighting: Sighting) -> int:
        return int(((self.quad - sighting.corner.frame[:, 2]) ** 2).sum(axis=1).argmin())
