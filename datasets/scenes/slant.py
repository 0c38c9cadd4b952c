"""A picture of a table from above, photographed again from a chair or a laptop's lid."""

from __future__ import annotations

import numpy as np

from vision import pixels
from vision.geometry import Array, project
from vision.plane import Plane

#: The share of the photo that is left free on each side of the table.
_MARGIN = 0.02


def slanted_view(table_size: tuple[int, int], tilt: float, size: tuple[int, int]) -> Array:
    """The homography from the table's picture to a photo, from as near as shows all of it."""
    plane = Plane.facing(1, size, tilt)
    (x, y), (width, height) = plane.to_table(np.divide(size, 2)), table_size
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)])
    for scale in np.geomspace(8, 0.02, 200):
        placing = np.array(
            [[scale, 0, x - scale * width / 2], [0, scale, y - 0.4 * scale * height], [0, 0, 1]]
        )
        shown = plane.to_photo(project(placing, corners)) / size
        if shown.min() > _MARGIN and shown.max() < 1 - _MARGIN:
            return np.asarray(plane.inverse @ placing)
    raise ValueError("The table does not fit in the photo.")


def slanted(table: Array, tilt: float, size: tuple[int, int]) -> Array:
    """`tilt` is in degrees from straight down. It is drawn at twice the size, lest far cards alias."""
    double = (2 * size[0], 2 * size[1])
    to_table = np.linalg.inv(slanted_view((table.shape[1], table.shape[0]), tilt, double))
    return pixels.halved(pixels.warp(table, to_table, double, tuple(table[0, 0].tolist())))
