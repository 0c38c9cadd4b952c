"""How well two corners fit as corners of one card, by their geometry alone."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.detect.corners import Corner, frames_of, points_of
from vision.geometry import INSET, KEYPOINTS, Array, from_corner
from vision.plane import Lengths

#: The four places on a card, and the keypoints of each. Seen from place k, place j is `j ^ k`:
#: 1 lies along the short edge, 2 along the long one, and 3 opposite.
PLACE_OF_CORNER = (0, 1, 3, 2)
PLACES = np.stack([from_corner(KEYPOINTS, corner) for corner in PLACE_OF_CORNER])
_OFFSETS = PLACES[:, 0] - INSET
#: Costs within which two corners are evidently one card's, and within which they could be.
EVIDENT, POSSIBLE = 5, 12
#: The locator's usual error in card widths: this much at the corner, and this much more for each width away.
_ERROR, _ERROR_GROWTH = 0.035, 0.07
#: Lines in a corner's own frame: along its edges, and both diagonals. Then the usual error in their lengths,
#: and in the distance between two corners of one card.
_LINES = INSET + 0.4 * np.array([[(0, 0), (1, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 1)], [(1, 0), (0, 1)]])
_LINE_ERROR, _DISTANCE_ERROR = 0.08, 0.035
#: Only so many corners, with this score, are tried as pairs.
_MOST_PAIRED, _CLEAR = 120, 0.7


def misfit(corners: Sequence[Corner]) -> tuple[Array, Array, Array]:
    """For each pair: the place where the second would be on the first's card, that place in card units,
    and how far from it the second lies."""
    axes, points = frames_of(corners)[:, :, :2], points_of(corners)
    seen = (points[None] - points[:, None]) @ np.linalg.inv(axes).transpose(0, 2, 1)
    places = np.where(seen[..., 0] + seen[..., 0].T > seen[..., 1] + seen[..., 1].T, 1, 2)
    right_handed = np.linalg.det(axes) > 0
    places[right_handed[:, None] == right_handed] = 3
    expected = _OFFSETS.take(places, axis=0)
    return places, expected, seen - expected


def pair_costs(corners: Sequence[Corner]) -> tuple[Array, Array]:
    """For each pair: the place, as in `misfit`, and the squared misfit both ways, in usual errors."""
    places, expected, error = misfit(corners)
    squares = (error / (_ERROR + _ERROR_GROWTH * expected)) ** 2
    cost = squares[..., 0] + squares[..., 1]
    return places, cost + cost.T


def paired(corners: Sequence[Corner]) -> list[Corner]:
    """The clear corners that fit another. Clutter seldom has two that do."""
    clear = [corner for corner in corners[:_MOST_PAIRED] if corner.score > _CLEAR]
    if len(clear) < 2:
        return []
    return [
        corner
        for corner, cost in zip(clear, pair_costs(clear)[1].min(axis=1), strict=True)
        if cost < POSSIBLE
    ]


def known_lengths(corners: Sequence[Corner]) -> Lengths:
    """What corners say of their plane: each one's own frame, and how far it is from its card's others."""
    frames, points = frames_of(corners), points_of(corners)
    lines = np.einsum("cij,lej->clei", frames[:, :, :2], _LINES) + frames[:, None, None, :, 2]
    line_lengths = np.tile(np.linalg.norm(_LINES[:, 1] - _LINES[:, 0], axis=1), len(corners))
    places, cost = pair_costs(corners)
    one, other = np.nonzero(np.triu(cost < POSSIBLE, 1))
    distances = np.linalg.norm(_OFFSETS[places[one, other]], axis=1)
    return Lengths(
        np.concatenate([lines.reshape(-1, 2, 2), np.stack([points[one], points[other]], axis=1)]),
        np.concatenate([line_lengths, distances]),
        np.repeat([_LINE_ERROR, _DISTANCE_ERROR], [len(line_lengths), len(distances)]),
    )
