"""Card corners as affine frames, and the crops that are cut through them.

A *frame* is a 2x3 matrix from card units to pixels. Its origin is one corner of a card, x runs along
the short edge (0 to 1) and y along the long edge (0 to `ASPECT`). Two of a card's four frames are
left-handed, so every crop has its own corner at the top left, and a mirrored photo needs no special case.
"""

from __future__ import annotations

import math
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

ASPECT = 1.55
OUTLINE = np.array([[0, 0], [1, 0], [1, ASPECT], [0, ASPECT]], np.float32)
#: The locator's first keypoint lies this far in from both edges, and the others `ARM` further along each.
INSET = 0.13
ARM = 0.4
STRIDE = 8

CROP_SIZE = (128, 192)
CROP_SCALE = 106.0
CROP_MARGIN = 0.07
INDEX_SIDE = 48
WHOLE_SIZE = (64, 96)

CROP_TO_CARD = np.array([[1 / CROP_SCALE, 0, -CROP_MARGIN], [0, 1 / CROP_SCALE, -CROP_MARGIN], [0, 0, 1]])
KEYPOINTS = np.array([[INSET, INSET], [INSET + ARM, INSET], [INSET, INSET + ARM]])
_INWARDS = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])


def to_pixels(frame: Array, points: Array) -> Array:
    return np.asarray(points @ frame[:, :2].T + frame[:, 2])


def project(homography: Array, points: Array) -> Array:
    """Points of any shape that ends in 2."""
    mapped = np.asarray(points, float) @ homography[:, :2].T + homography[:, 2]
    depth = mapped[..., 2:]
    return np.asarray(mapped[..., :2] / np.where(np.abs(depth) < 1e-12, 1e-12, depth))


def homography_between(source: Array, target: Array) -> Array:
    """The map that takes four points onto four others."""
    return np.asarray(_from_unit_square(target) @ np.linalg.inv(_from_unit_square(source)))


def _from_unit_square(quad: Array) -> Array:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = np.asarray(quad).tolist()
    bend_x, bend_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    span = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) or 1e-12
    g = (bend_x * (y3 - y2) - bend_y * (x3 - x2)) / span
    h = (bend_y * (x1 - x2) - bend_x * (y1 - y2)) / span
    return np.array(
        [[x1 - x0 + g * x1, x3 - x0 + h * x3, x0], [y1 - y0 + g * y1, y3 - y0 + h * y3, y0], [g, h, 1]]
    )


def homography_of(quad: Array) -> Array:
    """The map from card units onto a quad that starts with a short edge."""
    return _from_unit_square(quad) / (1, ASPECT, 1)


def _next_points(polygon: Array) -> Array:
    return np.concatenate([polygon[..., 1:, :], polygon[..., :1, :]], axis=-2)


def signed_area(polygon: Array) -> Array:
    """Positive where the points go clockwise in a picture. Takes one polygon, or a stack of them."""
    following = _next_points(polygon)
    return np.asarray(
        (polygon[..., 0] * following[..., 1] - polygon[..., 1] * following[..., 0]).sum(axis=-1) / 2
    )


def widths(quads: Array) -> Array:
    """Of cards, by their areas."""
    return np.asarray(np.sqrt(np.abs(signed_area(quads)) / ASPECT).clip(1e-6))


def contains(quad: Array, points: Array) -> Array:
    """Whether each point lies inside a convex quad, or a point inside each of many."""
    edges, offsets = _next_points(quad) - quad, points[..., None, :] - quad
    sides = edges[..., 0] * offsets[..., 1] - edges[..., 1] * offsets[..., 0]
    return np.asarray((sides > 0).all(axis=-1) | (sides < 0).all(axis=-1))


def from_corner(points: Array, corner: int) -> Array:
    """Points measured from one of the four corners, in card units from the first."""
    return np.asarray(OUTLINE[corner] + points * _INWARDS[corner])


def frame_through(origin: Array, along_short: Array, along_long: Array) -> Array:
    """The frame that has these three keypoints, or a stack of them."""
    x, y = (along_short - origin) / ARM, (along_long - origin) / ARM
    return np.stack([x, y, origin - INSET * (x + y)], axis=-1)


def corner_frames(quad: Array) -> Array:
    """The frame at each of a quad's four corners."""
    points = project(homography_of(quad), np.concatenate([from_corner(KEYPOINTS, k) for k in range(4)]))
    return frame_through(*points.reshape(4, 3, 2).transpose(1, 0, 2))


def keypoints(frame: Array) -> Array:
    return to_pixels(frame, KEYPOINTS)


def determinant(frame: Array) -> float:
    return float(frame[0, 0] * frame[1, 1] - frame[0, 1] * frame[1, 0])


def card_width(frame: Array) -> float:
    return float(abs(determinant(frame)) ** 0.5)


def misjudged(frame: Array, rng: Random, error: float) -> Array:
    """The frame as the locator might see it. An `error` of 1 is about its usual."""
    turn, size = rng.gauss(0, 0.035 * error), rng.gauss(0, 0.055 * error)
    x, y = (math.exp(size + rng.gauss(0, 0.035 * error)) for _ in range(2))
    linear = np.array([[x, -turn + rng.gauss(0, 0.02 * error)], [turn + rng.gauss(0, 0.02 * error), y]])
    shift = INSET - linear.sum(axis=1) * INSET + (rng.gauss(0, 0.016 * error), rng.gauss(0, 0.016 * error))
    return np.asarray(frame @ np.vstack([np.column_stack([linear, shift]), (0, 0, 1)]))
