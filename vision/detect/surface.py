"""A plane, and the card corners that one look found in it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.detect.corners import Corner, frames_of, moved, points_of
from vision.detect.pairs import known_lengths, paired
from vision.geometry import OUTLINE, Array, contains
from vision.plane import Plane, fit_plane


class Tolerance(NamedTuple):
    """How cards may come out in a look: their width in pixels, and the most that they are squashed."""

    narrowest: float
    widest: float
    squash: float
    #: The share of the places that must be within these.
    share: float = 1


#: The locator is at its best on cards this many pixels wide.
BEST_WIDTH = 68.0
#: Within the first it places corners well, and within the second it finds some of every hand. A plane is
#: unsteady far from the cards that it was fitted to, so the second need not hold everywhere.
GOOD, ROUGH = Tolerance(60, 88, 1.13), Tolerance(31, 115, 1.35, 0.75)
#: A card lies in another plane if the logarithm of its width is off by this much.
_ODD_SIZE = 0.35
#: The scores of a corner that is probably a card's, and of one that is clear beside the clearest.
_PROBABLE, _SHARE_OF_CLEAREST = 0.55, 0.8
#: A card, with room for the error in its corner's frame.
_AMPLE_OUTLINE = np.column_stack([OUTLINE * 1.1 - 0.06, np.ones(4)])


@dataclass(frozen=True)
class Surface:
    plane: Plane
    #: In the plane's card widths, the clearest first.
    corners: list[Corner]
    #: How many pixels a card width was in the look.
    card_width: float = BEST_WIDTH
    #: The look would have shown any card on the table, and not only those that were known or near.
    whole: bool = False

    @cached_property
    def paired(self) -> list[Corner]:
        """The clear corners that fit another as one card's."""
        return paired(self.corners)

    @cached_property
    def clear(self) -> list[Corner]:
        """The corners to measure the plane by."""
        if self.paired or not self.corners:
            return self.paired
        least = max(_PROBABLE, _SHARE_OF_CLEAREST * self.corners[0].score)
        return [corner for corner in self.corners if corner.score > least]

    @cached_property
    def evidence(self) -> float:
        """About 4 for each whole card. Lone corners count for little: a card's own picture can give many."""
        return sum(c.score**4 for c in self.paired) + min(1, 0.2 * sum(c.score**4 for c in self.corners))

    @property
    def coherence(self) -> float:
        """The share of its corners that fit another. It falls where the plane is wrong."""
        return sum(c.score**4 for c in self.paired) / (sum(c.score**4 for c in self.corners) or 1)

    def in_plane(self, plane: Plane) -> Surface:
        return Surface(plane, moved(self.corners, plane.matrix @ self.plane.inverse))

    def fitted(self, size: tuple[int, int]) -> Surface:
        """In the plane that its clear corners speak for, in a photo of this size. There must be some."""
        lengths = known_lengths(self.clear)
        return self.in_plane(fit_plane(lengths._replace(ends=self.plane.to_photo(lengths.ends)), size))

    def suits(self, plane: Plane, points: Array, within: Tolerance) -> bool:
        """Whether this look showed cards at those points of a truer plane in a good size and shape."""
        most, least = self.stretches(plane, points)
        widths = np.sqrt(most * least) * self.card_width
        good_size = (widths >= within.narrowest) & (widths <= within.widest)
        return bool((good_size & (most < within.squash * least)).mean() >= within.share)

    def stretches(self, plane: Plane, points: Array) -> Array:
        """The most, and the least, that cards at those points of another plane are stretched in this one."""
        steps = points[:, None] + np.array([(0, 0), (1, 0), (0, 1)])
        here = self.plane.to_table(plane.to_photo(steps))
        return np.asarray(np.linalg.svd(here[:, 1:] - here[:, :1], compute_uv=False).T + 1e-9)

    def without(self, other: Surface) -> Surface:
        """Less the corners that lie on a card in the other's plane."""
        flat = [c for c in other.corners if c.score > _PROBABLE and abs(math.log(c.width)) < _ODD_SIZE]
        if not (self.corners and flat):
            return self
        cards = (frames_of(flat) @ _AMPLE_OUTLINE.T).transpose(0, 2, 1)
        points = other.plane.to_table(self.plane.to_photo(points_of(self.corners)))
        covered = np.asarray(contains(cards, points[:, None]).any(axis=1))
        return replace(self, corners=[c for c, gone in zip(self.corners, covered, strict=True) if not gone])
