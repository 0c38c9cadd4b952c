"""Sharp views of any part of a photo, at any size and slant."""

from __future__ import annotations

import numpy as np

from vision import pixels
from vision.geometry import OUTLINE, Array, homography_between
from vision.photo import Photo
from vision.pixels import Colour, Pixels, Size
from vision.plane import Plane

#: Bilinear sampling starts to alias when it shrinks by more than this.
_MOST_SHRINKING = 1.55
#: The photo is decoded again, larger, if it would be enlarged by more than this.
_MOST_ENLARGING = 1.18
#: The long side of the first decoding: a quarter of a 12-megapixel photo, which a JPEG gives cheaply.
_FIRST_DECODE = 1000
#: A slanted view is made in bands of this height, since its near end is shrunk more than its far one.
_BAND = 192


class Pyramid:
    """A photo at each half size. Positions are in pixels of the whole photo, however large it is decoded."""

    def __init__(self, photo: Photo) -> None:
        self._photo, self.size = photo, photo.size
        self._levels = [photo.pixels(_FIRST_DECODE)]

    def sharpen_for(self, plane: Plane, points: Array, card_width: float) -> None:
        """Decode the photo as large as it takes to show cards this wide at these points of a plane."""
        self._sharpen(card_width / max(1.0, plane.card_widths(plane.to_photo(points)).min()))

    def _sharpen(self, scale: float) -> None:
        if scale * self.size[0] > _MOST_ENLARGING * self._levels[0].shape[1]:
            larger = self._photo.pixels(round(scale * max(self.size) / _MOST_ENLARGING))
            between = [larger]
            while between[-1].shape[1] > self._levels[0].shape[1]:
                between.append(self._photo.pixels((max(between[-1].shape[:2]) + 1) // 2))
            self._levels[:1] = between

    def crop(self, to_photo: Array, size: Size, border: Colour | None = None) -> Pixels:
        """A small view, from the level that is nearest its scale. `to_photo` is a homography."""
        (a, b, c), (d, e, f), (g, h, i) = to_photo.tolist()
        determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
        depth = max(1e-3, (g * size[0] + h * size[1]) / 2 + i)
        shrinking = (abs(determinant) / depth**3) ** 0.5
        level, zoom = 0, self._levels[0].shape[1] / self.size[0]
        while shrinking * zoom >= _MOST_SHRINKING and min(self._levels[level].shape[:2]) > 1:
            level, zoom = level + 1, zoom / 2
            if level == len(self._levels):
                self._levels.append(pixels.halved(self._levels[-1]))
        shift = (zoom - 1) / 2
        to_level = np.array([[zoom, 0, shift], [0, zoom, shift], [0, 0, 1]])
        return pixels.warp(self._levels[level], to_level @ to_photo, size, border)

    def view(self, to_photo: Array, size: Size) -> Pixels:
        """A view of any size."""
        bands = []
        for top in range(0, size[1], _BAND):
            from_band = np.array([[1, 0, 0], [0, 1, top], [0, 0, 1]])
            bands.append(self.crop(to_photo @ from_band, (size[0], min(_BAND, size[1] - top))))
        return np.vstack(bands)

    def thumbnail(self, long_side: int) -> Pixels:
        width, height = (max(1, round(side * long_side / max(self.size))) for side in self.size)
        return pixels.shrunk(self._photo.pixels(_FIRST_DECODE), (width, height))

    def flat(self, quad: Array, size: Size) -> Pixels:
        """Exactly the card, at this size."""
        self._sharpen(size[0] / max(1.0, float(np.linalg.norm(quad[1] - quad[0]))))
        return self.crop(homography_between(OUTLINE / OUTLINE[2] * size - 0.5, quad), size)
