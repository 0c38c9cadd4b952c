"""The table's plane, worked out from the cards on it, which are equal rectangles.

From a chair, a camera sees the far cards at a third of the near ones' size, and squashed.
Say that a card's short edge runs from pixel (2000, 2500) to (2400, 2500), and another's from (1950, 600) to
(2090, 600): each is one card width long. `fit_plane` takes many such lengths, and finds the tilt and the
distance of the camera under which they all come out right. `Plane.to_table` then gives any pixel's place as
seen from straight above, in card widths.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.geometry import ASPECT, Array

#: In long sides of the photo. It is a field of view of 69 degrees, as phones and webcams have.
_FOCAL_LENGTH = 0.73
#: What is fitted: the tilt to the side and forwards, in radians; the logarithm of the focal length over the
#: usual one; and how the picture, or the cards' shape, is stretched along the axes and along the diagonals.
#: These are what is expected of each, and how far it commonly strays.
_EXPECTED = np.array([0, 0.15, 0, 0, 0])
_SPREAD = np.array([0.35, 0.6, 0.25, 0.05, 0.02])
#: The first guesses, since a squashed card alone does not say which end of the table is the far one.
_GUESSES = np.array(
    [(0, 0, 0, stretch, 0) for stretch in (0, -0.2, 0.2)]
    + [
        (tilt * math.sin(turn), tilt * math.cos(turn), 0, 0, 0)
        for tilt in (0.35, 0.65, 0.9, 1.1)
        for turn in np.arange(12) * math.pi / 6
    ]
)
#: The fit ends after so many steps, or one this small. Slopes are measured over a nudge.
_STEPS, _SETTLED, _NUDGE = 6, 0.02, 1e-4
#: An error of more than this many usual ones counts for less and less: it is no card's, or not on the table.
_OUTLIER = 2.0
#: So many lengths are used at most. Those of one picture err together, and count as fewer still.
_MOST_LENGTHS, _INDEPENDENT_LENGTHS = 301, 120
#: The usual error in a whole card's outline, as a share of each length.
_OUTLINE_ERROR = 0.04
#: No part of the table is this many times further off than the point that the camera aims at.
_FURTHEST = 50


@dataclass(frozen=True)
class Plane:
    """The table as seen from above, in card widths. Its axes point the way that the photo's do."""

    #: The homography from pixels of the upright photo to the table, row by row.
    entries: tuple[float, ...]
    #: The camera's angle from straight down, in degrees.
    tilt: float = 0.0

    @classmethod
    def of(cls, matrix: Array, tilt: float = 0.0) -> Plane:
        return cls(tuple(matrix.ravel().tolist()), tilt)

    @classmethod
    def facing(cls, card_width: float, size: tuple[int, int], tilt: float = 0.0) -> Plane:
        """Before a usual camera that is tilted forwards, with cards this wide in the middle of its photo."""
        matrix = _flattening(np.array([[0, math.radians(tilt), 0, 0, 0]]), size)[0]
        width = float(cls.of(matrix).card_widths(np.divide(size, 2)))
        return cls.of(matrix * [[width / card_width], [width / card_width], [1]], tilt)

    @cached_property
    def matrix(self) -> Array:
        return np.array(self.entries).reshape(3, 3)

    @cached_property
    def inverse(self) -> Array:
        return np.linalg.inv(self.matrix)

    def to_table(self, points: Array) -> Array:
        return _ahead(self.matrix, points)

    def to_photo(self, points: Array) -> Array:
        return _ahead(self.inverse, points)

    def card_widths(self, points: Array) -> Array:
        """How many pixels wide a card is at each of these pixels, by its area. It is 0 beyond the horizon."""
        nearness = (points @ self.matrix[2, :2] + self.matrix[2, 2]).clip(0)
        return np.asarray(np.sqrt(nearness**3 / abs(np.linalg.det(self.matrix))))


def _ahead(homography: Array, points: Array) -> Array:
    """What lies beyond the horizon, or behind the camera, comes out far off on its own side."""
    mapped = np.asarray(points, float) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:].clip(1 / _FURTHEST))


class Lengths(NamedTuple):
    """Lines on cards, whose true lengths are known."""

    #: In pixels of the photo: line, end, x and y.
    ends: Array
    #: In card widths.
    true: Array
    #: The usual error in each, as a share of it.
    error: Array


def outline_lengths(quads: Array) -> Lengths:
    """The edges and diagonals of whole cards. A quad starts with a short edge."""
    ends = quads[:, [(0, 1), (2, 3), (1, 2), (3, 0), (0, 2), (1, 3)]].reshape(-1, 2, 2)
    true = np.tile(np.repeat([1, ASPECT, math.hypot(1, ASPECT)], 2), len(quads))
    return Lengths(ends, true, np.full(len(true), _OUTLINE_ERROR))


def fit_plane(lengths: Lengths, size: tuple[int, int]) -> Plane:
    """The likeliest plane in a photo of this size. There must be some lengths."""
    chosen = np.linspace(0, len(lengths.true) - 1, min(_MOST_LENGTHS, len(lengths.true))).astype(int)
    lengths = Lengths(*(field[chosen] for field in lengths))
    importance = np.ones(len(chosen) + len(_EXPECTED))
    importance[: len(chosen)] = min(1, _INDEPENDENT_LENGTHS / len(chosen))

    def misfits(cameras: Array) -> Array:
        """For each camera, the errors in the lengths at their best scale, and then its own oddness."""
        logs = _log_ratios(_flattening(cameras, size), lengths)
        errors = (logs - np.sort(logs)[:, len(chosen) // 2, None]) / lengths.error
        return np.hstack([errors, (cameras - _EXPECTED) / _SPREAD])

    def best_of(cameras: Array) -> Array:
        return np.asarray(cameras[(np.log1p((misfits(cameras) / _OUTLIER) ** 2) @ importance).argmin()])

    camera = best_of(_GUESSES)
    # A change of scale shifts all the lengths alike, and is solved for with the rest.
    scaling = np.concatenate([1 / lengths.error, np.zeros(len(_EXPECTED))])
    for _ in range(_STEPS):
        here, *nudged = misfits(np.vstack([camera, camera + _NUDGE * np.eye(len(camera))]))
        slopes = np.vstack([(np.array(nudged) - here) / _NUDGE, scaling])
        weighted = slopes * importance / (1 + (here / _OUTLIER) ** 2)
        step = np.linalg.solve(weighted @ slopes.T, -weighted @ here)[:-1]
        camera, before = best_of(camera + np.outer([0, 0.4, 1, 1.6], step)), camera
        if np.abs(camera - before).max() < _SETTLED:
            break
    matrices = _flattening(camera[None], size)
    scale = math.exp(-np.median(_log_ratios(matrices, lengths)))
    return Plane.of(matrices[0] * [[scale], [scale], [1]], math.degrees(math.hypot(*camera[:2])))


def _flattening(cameras: Array, size: tuple[int, int]) -> Array:
    """For each camera, the homography that turns it to look straight down."""
    sideways, forwards, zoom, stretch, shear = cameras.T
    zero = np.zeros(len(cameras))
    focal = _FOCAL_LENGTH * max(size) * np.exp(zoom.clip(-2, 4))
    lens = np.array([[1 + stretch, shear, zero], [shear, 1 - stretch, zero], [zero, zero, focal]]) / focal
    centring = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, 1]])
    # Rodrigues' formula, for a turn about an axis that lies in the picture.
    tilt = np.hypot(sideways, forwards)[:, None, None] + 1e-9
    axis = np.array([[zero, zero, -sideways], [zero, zero, -forwards], [sideways, forwards, zero]])
    axis = axis.transpose(2, 0, 1) / tilt
    turn = np.eye(3) + np.sin(tilt) * axis + (1 - np.cos(tilt)) * axis @ axis
    return np.asarray(turn @ lens.transpose(2, 0, 1) @ centring)


def _log_ratios(matrices: Array, lengths: Lengths) -> Array:
    """By homography and line, the logarithm of its length on the table over its true one."""
    ends = np.vstack([lengths.ends.reshape(-1, 2).T, np.ones(2 * len(lengths.true))])
    mapped = matrices @ ends
    points = mapped[:, :2] / mapped[:, 2:].clip(1 / _FURTHEST)
    squares = ((points[..., ::2] - points[..., 1::2]) ** 2).sum(axis=1)
    return np.asarray(np.log(squares / lengths.true**2 + 1e-18) / 2)
