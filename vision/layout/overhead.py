"""The table as seen from straight above, worked out from the cards, which are equal rectangles."""

from __future__ import annotations

import numpy as np

from vision.geometry import ASPECT, Array
from vision.layout.hands import widths
from vision.reading import Reading

#: Ridge regression, in square card widths: cards that lie in one line say nothing of the slope across it.
_RIDGE = 10.0
#: No part of a table that can be read is four times as far from the camera as its middle.
_LEAST_NEARNESS = 0.25


def quads_of(reading: Reading) -> Array:
    return np.array([card.quad for card in reading.cards], float).reshape(-1, 4, 2)


def from_above(reading: Reading) -> Array:
    """Every card's quad in card widths, with the camera's tilt and any mirroring undone, but not its turn.

    Only the cards in hands are measured, since the rest may be clutter. There must be some.
    """
    held = [index for hand in reading.hands for index in hand]
    quads = quads_of(reading)
    quads = (quads - quads[held].mean(axis=(0, 1))) / np.median(widths(quads[held]))
    quads /= (1 + quads @ _perspective(quads[held])).clip(_LEAST_NEARNESS)[..., None]
    quads = quads @ _unsquashing(quads[held])
    return np.asarray(quads[:, [1, 0, 3, 2]] * (-1, 1) if reading.mirrored else quads)


def _perspective(quads: Array) -> Array:
    """The slope of nearness across the picture. A card's area goes with the cube of its nearness."""
    centres, nearness = quads.mean(axis=1), widths(quads) ** (2 / 3)
    normal = centres.T @ centres + _RIDGE * np.eye(2)
    return np.asarray(np.linalg.solve(normal, centres.T @ (nearness / nearness.mean() - 1)))


def _unsquashing(quads: Array) -> Array:
    """The symmetric matrix that makes the cards, on average, rectangles one unit wide."""
    across = (quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]) / 2
    along = (quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]) / (2 * ASPECT)
    values, vectors = np.linalg.eigh((across.T @ across + along.T @ along) / len(quads))
    return np.asarray(vectors / np.sqrt(values.clip(1e-6)) @ vectors.T)
