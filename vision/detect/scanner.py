"""Runs the locator's network over a view of a photo.

A large view goes in bands, each only as wide as the part that is wanted. That spares the time for the empty
corners of a table, and the network's memory, which a phone never gets back.
"""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from vision import pixels
from vision.detect.corners import KEYPOINT_XS, KEYPOINT_YS, Corner, decode
from vision.detect.network import Network
from vision.detect.pyramid import Pyramid
from vision.geometry import STRIDE, Array

#: The network takes pictures whose sides are multiples of this.
_MULTIPLE = 32
#: The most pixels in a band, and the rows that it is given beyond its own, on each side.
_BAND_PIXELS, _BAND_MARGIN = 480_000, 64


def _rounded_up(length: float) -> int:
    return _MULTIPLE * max(1, math.ceil(length / _MULTIPLE - 1e-6))


def _enhanced(image: Array) -> Array:
    gain = min(4.0, 220 / (float(np.percentile(image[::8, ::8], 98)) + 1))
    sharper = pixels.blur(image, 1.5) * np.float32(-0.8 / 1.8)
    sharper += image
    sharper *= 1.8 * gain
    return np.asarray(sharper.clip(0, 255, out=sharper), np.uint8)


def cells_of(network: Network, image: Array) -> Array:
    """The network's output for a BGR picture, with a column for each cell."""
    rgb = np.stack([image[None, ..., channel] for channel in (2, 1, 0)], axis=1) * np.float32(1 / 255)
    return np.asarray(network(images=rgb)[0])


def scan(network: Network, picture: Pyramid, to_photo: Array, wanted: Array, enhance: bool) -> list[Corner]:
    """The corners in the part of a view that holds the `wanted` points, in the view's pixels.

    `to_photo` is the homography from those. With `enhance`, faint edges are brought out.
    """
    width, height = map(_rounded_up, wanted.max(axis=0))
    count = min(math.ceil(width * height / _BAND_PIXELS), height // _MULTIPLE)
    edges = [round(k * height / count / _MULTIPLE) * _MULTIPLE for k in range(count + 1)]
    bands = []
    for first, last in pairwise(edges):
        top, bottom = max(0, first - _BAND_MARGIN), min(height, last + _BAND_MARGIN)
        across = wanted[(wanted[:, 1] >= top) & (wanted[:, 1] <= bottom + 1), 0]
        if not len(across):
            continue
        left = int(across.min()) // _MULTIPLE * _MULTIPLE
        size = (_rounded_up(across.max() - left), bottom - top)
        # The network counts pixels from their corners, and a warp from their middles.
        image = picture.view(to_photo @ [[1, 0, left + 0.5], [0, 1, top + 0.5], [0, 0, 1]], size)
        cells = cells_of(network, _enhanced(image) if enhance else image)
        cells[KEYPOINT_XS] += left
        cells[KEYPOINT_YS] += top
        start, end = ((row - top) // STRIDE * (size[0] // STRIDE) for row in (first, last))
        bands.append(cells[:, start:end])
    return decode(np.hstack(bands))
