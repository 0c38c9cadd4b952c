"""Finds the table, and then the visible corners of the cards on it.

The network is at its best on cards that are seen from above and about 68 pixels wide. So the photo is first
glanced at through a few guessed planes. The corners of the best glance give a better plane, through which the
whole photo is flattened and searched, and so on until the plane holds. Cards that lie in another plane, such
as a hand held up over the table, are then found in the same way.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision import pixels
from vision.detect.corners import Corner, decode, moved, plausible, pool
from vision.detect.network import Network
from vision.detect.pairs import known_lengths, paired
from vision.detect.pyramid import Pyramid
from vision.geometry import Array
from vision.plane import Plane, fit_plane

#: The long side of the photo in the first glance.
FIRST_SIDE = 448
#: The network is at its best on cards this wide, good enough within the range, and finds most at the least.
_BEST_WIDTH, _GOOD_WIDTHS, _LEAST_WIDTH = 68.0, (52.0, 100.0), 40.0
_CLOSER_WIDTH = 78.0
#: A look is as good as one from above if it squashes cards by less than this.
_SQUASHED = 1.15
#: In degrees. From a chair, or a laptop's lid, a card that points away looks as if it lay sideways.
_USUAL_SLANT = 52
#: Cards in the middle of a slanted photo are smaller than in one from above, by about this.
_SLANTED_WIDTH = 0.8
#: With less evidence than this, about one whole card's, smaller cards are looked for.
_CONVINCING = 4.0
_MOST_LOOKS = 3
_MOST_PIXELS = 1400 * 1050
#: In card widths: how far a table may reach from the cards seen so far, and the margin round known corners.
_REACH, _MARGIN = 14, 1.6
#: In pixels of the photo. Nothing can be made of a narrower card.
_NARROWEST = 18
#: The network takes pictures whose sides are multiples of this.
_MULTIPLE = 32
_GRID = np.stack(np.meshgrid(np.linspace(0, 1, 33), np.linspace(0, 1, 33)), axis=-1).reshape(-1, 2)


@dataclass(frozen=True)
class Surface:
    """A plane, and the corners that were found in it. They are in its card widths, the clearest first."""

    plane: Plane
    corners: list[Corner]

    def in_plane(self, plane: Plane) -> Surface:
        return Surface(plane, moved(self.corners, plane.matrix @ self.plane.inverse))

    @cached_property
    def paired(self) -> list[Corner]:
        """The clear corners that fit another as one card's."""
        return paired(self.corners)

    @cached_property
    def clear(self) -> list[Corner]:
        """The corners to measure the plane by."""
        return self.paired or [c for c in self.corners if c.score > max(0.55, 0.8 * self.corners[0].score)]

    @property
    def evidence(self) -> float:
        """Lone corners count for little: the picture on a card that is too large for the look gives many."""
        return sum(c.score**4 for c in self.paired) + min(1, 0.2 * sum(c.score**4 for c in self.corners))

    def fitted(self, size: tuple[int, int]) -> Surface:
        """In the plane that its corners speak for."""
        lengths = known_lengths(self.clear)
        return self.in_plane(fit_plane(lengths._replace(ends=self.plane.to_photo(lengths.ends)), size))


def _points(corners: list[Corner]) -> Array:
    return np.array([corner.point for corner in corners])


def _suits(seen_through: Plane, card_width: float, plane: Plane, points: Array) -> bool:
    """Whether cards at these points of `plane` were of a good size and shape in that look."""
    steps = points[:, None] + np.array([(0, 0), (1, 0), (0, 1)])
    seen = seen_through.to_table(plane.to_photo(steps)) * card_width
    longest, shortest = np.linalg.svd(seen[:, 1:] - seen[:, :1], compute_uv=False).T
    widths = np.sqrt(longest * shortest)
    good = (widths >= _GOOD_WIDTHS[0]) & (widths <= _GOOD_WIDTHS[1]) & (longest < _SQUASHED * shortest)
    return bool(good.all())


def _in_view(plane: Plane, size: tuple[int, int], known: Array) -> Array:
    """Points all over the part of the table that the photo shows, within reach of the `known` ones."""
    grid = _GRID * size
    points = plane.to_table(grid[plane.card_widths(grid) > _NARROWEST])
    near = np.linalg.norm(points - known.mean(axis=0), axis=1) < _REACH
    return np.vstack([points[near], known])


def _enhanced(image: Array) -> Array:
    gain = min(4.0, 220 / (float(np.percentile(image[::4, ::4], 98)) + 1))
    sharper = image * np.float32(1.8 * gain) - pixels.blur(image, 1.5) * np.float32(0.8 * gain)
    return np.asarray(sharper.clip(0, 255, out=sharper))


class Locator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def corners_in(self, image: Array) -> list[Corner]:
        """One pass of the network over a picture whose sides are multiples of 32."""
        rgb = np.multiply(image.transpose(2, 0, 1)[None, ::-1], 1 / 255, dtype=np.float32, order="C")
        return decode(self._network(images=rgb)[0])

    def find(self, picture: Pyramid, expected: Plane | None = None) -> Surface:
        """`expected` is the plane that the same camera saw last."""
        size = picture.size
        first = _BEST_WIDTH * max(size) / FIRST_SIDE
        glances = [self._glance(picture, Plane.facing(width, size)) for width in (first, 2 * first)]
        glances.append(self._glance(picture, Plane.facing(first * _SLANTED_WIDTH, size, _USUAL_SLANT)))
        if expected:
            glances.append(self._glance(picture, expected))
        if max(glance.evidence for glance in glances) < _CONVINCING:
            glances.append(self._glance(picture, Plane.facing(first / 2, size)))
        return self._settled(picture, max(glances, key=lambda glance: glance.evidence))

    def confirm(self, picture: Pyramid, surface: Surface) -> Surface:
        """After one more look, a little closer and with faint edges brought out."""
        if not surface.corners:
            return surface
        closer = self._around(picture, surface, _CLOSER_WIDTH, enhance=True)
        return Surface(surface.plane, plausible(pool(surface.corners, closer.corners)))

    def _glance(self, picture: Pyramid, plane: Plane) -> Surface:
        middle = plane.to_table(np.divide([picture.size], 2))
        grid = _GRID * picture.size
        points = plane.to_table(
            grid[plane.card_widths(grid) >= 0.4 * plane.card_widths(np.divide(picture.size, 2))]
        )
        return self._look(picture, plane, np.vstack([points, middle]), _BEST_WIDTH)

    def _settled(self, picture: Pyramid, look: Surface) -> Surface:
        """Fit a plane and look through it, until another look would show the cards no better."""
        card_width, whole = _BEST_WIDTH, False
        for _ in range(_MOST_LOOKS):
            if not look.clear:
                return look
            surface = look.fitted(picture.size)
            known = _points(surface.clear)
            picture.sharpen(
                _BEST_WIDTH / max(_NARROWEST, surface.plane.card_widths(surface.plane.to_photo(known)).min())
            )
            table = _in_view(surface.plane, picture.size, known)
            whole = whole or _suits(look.plane, card_width, surface.plane, table[::7])
            if whole and _suits(look.plane, card_width, surface.plane, known):
                return surface
            if whole:
                card_width, look = _BEST_WIDTH, self._around(picture, surface, _BEST_WIDTH)
            else:
                card_width = min(_BEST_WIDTH, math.sqrt(_MOST_PIXELS / np.ptp(table, axis=0).clip(1).prod()))
                look = self._look(picture, surface.plane, table, card_width)
                whole = True
        return look.fitted(picture.size) if look.clear else look

    def _around(
        self, picture: Pyramid, surface: Surface, card_width: float, enhance: bool = False
    ) -> Surface:
        """A look at the part of the table where the corners lie."""
        points = _points(surface.corners)
        shown = _in_view(surface.plane, picture.size, _points(surface.clear or surface.corners))
        area = np.vstack([points - _MARGIN, points + _MARGIN]).clip(shown.min(axis=0), shown.max(axis=0))
        return self._look(picture, surface.plane, area, card_width, enhance)

    def _look(
        self, picture: Pyramid, plane: Plane, area: Array, card_width: float, enhance: bool = False
    ) -> Surface:
        """One pass over the part of a plane that holds these points, with cards this many pixels wide."""
        low, extent = area.min(axis=0), np.ptp(area, axis=0)
        card_width = min(card_width, math.sqrt(_MOST_PIXELS / extent.clip(1).prod()))
        width, height = (
            np.ceil(extent * card_width / _MULTIPLE - 1e-6).clip(1).astype(int) * _MULTIPLE
        ).tolist()
        to_table = np.array([[1 / card_width, 0, low[0]], [0, 1 / card_width, low[1]], [0, 0, 1]])
        # The network counts pixels from their corners, and a warp from their middles.
        from_middles = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        border = tuple(picture.overview[::16, ::16].mean(axis=(0, 1)).round().astype(int).tolist())
        image = picture.view(plane.inverse @ to_table @ from_middles, (width, height), border)
        corners = self.corners_in(_enhanced(image) if enhance else image)
        return Surface(plane, plausible(moved(corners, to_table)))
