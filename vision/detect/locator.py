"""Finds the table, and then the visible corners of the cards on it.

The network is at its best on cards seen from above, about 68 pixels wide. Take a photo from a chair:

1. It is glanced at through a few guessed planes: level at two sizes and, since few of those corners fit
   each other, at a usual slant. That shows the near hand, and some corners of the others.
2. Those corners give a better plane, through which all the table in view is flattened and searched.
3. The plane is fitted again, and the part where the cards lie gets a proper look, until the plane holds.

If the glances showed cards that are not in that plane, as when a hand is held up over the table, steps 2
and 3 are done again for them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

import numpy as np

from vision.detect.corners import moved, plausible, points_of, pool, twins
from vision.detect.network import Network
from vision.detect.pyramid import Pyramid
from vision.detect.scanner import cells_of, scan
from vision.detect.surface import BEST_WIDTH, GOOD, ROUGH, Surface
from vision.geometry import CROP_SCALE, Array
from vision.plane import Plane

#: The long side of the photo in the first glance.
FIRST_SIDE = 448
#: The slanted glances' tilts in degrees: from a chair, and from so low that it is best to say so.
_SLANTS = (52, 72)
#: Their cards' width beside the first glance's. They stop where the table is so far off that cards would be
#: `_FAR_END` of that.
_SLANTED_WIDTH, _FAR_END = 0.8, 0.4
#: Evidence: with less than the first, smaller cards are looked for; the second makes another surface.
_CONVINCING, _ANOTHER_SURFACE = 4.0, 2.5
#: On rendered slanted tables, a level glance this coherent was never further off than a second fit mends.
_COHERENT = 0.55
#: Cards this wide, beside those that the first glance suits, leave no room in the photo for a far hand.
#: Smaller ones may be the near hand of a slanted table, which looks level.
_CLOSE_UP = 0.85
#: Two glances are rivals if one has this share of the other's evidence, and squashes its cards by this much.
_RIVAL, _OTHER_SLANT = 0.4, 1.25
#: The last is never a search, whose cards may be too small for their corners to be placed well.
_MOST_LOOKS = 4
#: An incoherent look is followed by another if it has this many times the evidence of the one before.
_GAIN = 1.15
#: About the pixels for a search of the whole table, and for the corners of each of two rivals.
_SEARCH_PIXELS, _CONTEST_PIXELS = 600_000, 200_000
_LEAST_WIDTH = 40
_MOST_PIXELS = 1400 * 1400
_CLOSER_WIDTH = 78.0
#: In card widths: how far a table may reach from the middle of the cards seen so far, and the margin round
#: known corners, which holds the rest of their cards.
_REACH, _MARGIN = 14, 1.6
#: In card widths. Beside a doubtful card, this far is looked at again, where a card may have been missed.
_NEAR = 1.0
#: In pixels of the photo. Nothing can be made of a narrower card.
_NARROWEST = 18
#: Points all over a photo, from 0 to 1.
_GRID = np.indices((25, 25)).reshape(2, -1).T / 24
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _usual_width(picture: Pyramid) -> float:
    """In pixels of the photo, the width of the cards that the first glance suits."""
    return BEST_WIDTH * max(picture.size) / FIRST_SIDE


def _strongest(looks: Iterable[Surface]) -> Surface:
    return max(looks, key=lambda look: look.evidence)


def _is_good(glance: Surface) -> bool:
    return glance.evidence > _CONVINCING and glance.coherence > _COHERENT


def _pixel_width(glance: Surface) -> float:
    """Of its clear cards, in the photo."""
    in_photo = moved(glance.clear, glance.plane.inverse)
    return float(np.median([corner.width for corner in in_photo]))


def _in_view(plane: Plane, size: tuple[int, int], known: Array) -> Array:
    """Points all over the part of the table that the photo shows, within reach of the `known` ones."""
    grid = _GRID * size
    points = plane.to_table(grid[plane.card_widths(grid) > _NARROWEST])
    middle = known.mean(axis=0)
    return np.vstack([points.clip(middle - _REACH, middle + _REACH), known])


def _width_within(pixel_count: float, area: Array) -> float:
    """How wide cards are in a look at this area that has so many pixels."""
    return math.sqrt(pixel_count / np.ptp(area, axis=0).clip(1).prod())


def _affordable(pixel_count: float, area: Array) -> float:
    """The same, but no wider than is best, and wide enough for cards to be found."""
    return float(np.clip(_width_within(pixel_count, area), _LEAST_WIDTH, BEST_WIDTH))


class Locator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def warm_up(self) -> None:
        cells_of(self._network, np.zeros((64, 64, 3), np.uint8))

    def find(self, picture: Pyramid) -> Surface:
        """The surface with most cards."""
        return self._settled(picture, self._best_guess(picture, self._first_glances(picture)))

    def surfaces(self, picture: Pyramid, expected: Plane | None = None) -> list[Surface]:
        """One or two, the one with most cards first. `expected` is the plane that the camera saw last."""
        glances = self._first_glances(picture)
        main = expected and self._still_in(picture, expected, _strongest(glances))
        if not main:
            main = self._settled(picture, self._best_guess(picture, glances))
        rest = _strongest(glance.without(main) for glance in glances)
        if rest.evidence > _ANOTHER_SURFACE:
            rest = self._settled(picture, rest, beside=main)
        return [main, rest] if rest.evidence > _ANOTHER_SURFACE else [main]

    def confirm(self, picture: Pyramid, surface: Surface, near: Array | None = None) -> Surface:
        """After one more look, closer and with faint edges brought out: at all, or `near` some points."""
        if not surface.corners:
            return surface
        points = points_of(surface.corners)
        near = points if near is None else near
        low, high = near.min(axis=0) - _NEAR, near.max(axis=0) + _NEAR
        within = ((points >= low) & (points <= high)).all(axis=1)
        again, left = list(compress(surface.corners, within)), list(compress(surface.corners, ~within))
        if not again:
            return surface
        closer = self._around(picture, replace(surface, corners=again), _CLOSER_WIDTH, enhance=True).corners
        new = [corner for corner, twin in zip(closer, twins(closer, left), strict=True) if twin is None]
        return replace(surface, corners=plausible(left + pool(again, new)))

    def through(self, picture: Pyramid, surface: Surface, plane: Plane) -> Surface:
        """The same cards, found afresh from another guess at their plane."""
        return self._settled(picture, self._around(picture, surface.in_plane(plane), BEST_WIDTH))

    def _still_in(self, picture: Pyramid, plane: Plane, glance: Surface) -> Surface | None:
        """The cards in a plane that is known already. None if the camera, or the cards, have left it."""
        middle = plane.to_table(np.divide([picture.size], 2))
        look = self._search(picture, plane, _in_view(plane, picture.size, middle))
        if look.evidence < max(_CONVINCING, glance.evidence):
            return None
        picture.sharpen_for(plane, points_of(look.clear), CROP_SCALE)
        if look.card_width < GOOD.narrowest:
            look = self._around(picture, look, BEST_WIDTH)
        if not look.clear:
            return None
        fitted = look.fitted(picture.size)
        return look if look.suits(fitted.plane, points_of(fitted.clear or fitted.corners), GOOD) else None

    def _first_glances(self, picture: Pyramid) -> list[Surface]:
        return [self._glance(picture, size * _usual_width(picture)) for size in (1, 2)]

    def _best_guess(self, picture: Pyramid, glances: list[Surface]) -> Surface:
        """The glance to start from. While none is good, more are added to `glances`."""
        best, card_width = _strongest(glances), _usual_width(picture)
        if _is_good(best) and _pixel_width(best) > _CLOSE_UP * card_width:
            return replace(best, whole=True)
        if best.evidence < _CONVINCING:
            glances.append(self._glance(picture, card_width / 2))
            best = _strongest(glances)
        for tilt in _SLANTS:
            glances.append(self._glance(picture, _SLANTED_WIDTH * card_width, tilt))
            best = self._likelier(picture, best, glances[-1])
            far_behind = best.evidence > max(_CONVINCING, glances[-1].evidence / _RIVAL)
            if _is_good(best) or far_behind:  # A still lower slant would do no better.
                break
        return best

    def _likelier(self, picture: Pyramid, *glances: Surface) -> Surface:
        """A wrong slant can make a card pass for one that lies sideways, so rivals each get a proper look."""
        best = _strongest(glances)
        if not all(glance.paired and glance.evidence > _RIVAL * best.evidence for glance in glances):
            return best
        one, other = (glance.fitted(picture.size) for glance in glances)
        most, least = one.stretches(other.plane, points_of(other.corners))
        if np.median(most / least) < _OTHER_SLANT:
            return best
        width = _affordable(_CONTEST_PIXELS, points_of(other.corners))
        return _strongest(self._around(picture, rival, width) for rival in (one, other))

    def _settled(self, picture: Pyramid, look: Surface, beside: Surface | None = None) -> Surface:
        """Fit a plane and look through it, until another look would show the cards no better."""
        search, evidence_before = look, 0.0
        for looks_left in range(_MOST_LOOKS, -1, -1):
            if not look.clear:
                break
            surface = look.fitted(picture.size)
            known = points_of(surface.clear or surface.corners)
            picture.sharpen_for(surface.plane, known, CROP_SCALE)
            table = _in_view(surface.plane, picture.size, known)
            # A search through a plane that has since proved wrong may have missed a whole hand.
            searched = looks_left < 2 or (search.whole and search.suits(surface.plane, table, ROUGH))
            # Only the corners that fit a look's plane are paired, so a poor plane can seem to hold.
            mending = look.coherence < _COHERENT and look.evidence > _GAIN * evidence_before
            if not looks_left or (searched and not mending and look.suits(surface.plane, known, GOOD)):
                return surface
            evidence_before = look.evidence
            if searched:
                look = self._around(picture, surface, BEST_WIDTH)
            else:
                look = search = self._search(picture, surface.plane, table)
            if beside:
                look = look.without(beside)
        return look

    def _glance(self, picture: Pyramid, card_width: float, tilt: float = 0) -> Surface:
        """A look through a guessed plane, in which cards are this wide in the middle of the photo."""
        plane, grid = Plane.facing(card_width, picture.size, tilt), _GRID * picture.size
        area = plane.to_table(grid[plane.card_widths(grid) > _FAR_END * card_width])
        return self._look(picture, plane, area, BEST_WIDTH)

    def _search(self, picture: Pyramid, plane: Plane, table: Array) -> Surface:
        return replace(self._look(picture, plane, table, _affordable(_SEARCH_PIXELS, table)), whole=True)

    def _around(
        self, picture: Pyramid, surface: Surface, card_width: float, enhance: bool = False
    ) -> Surface:
        """A look at the part of the table where the corners lie."""
        points = points_of(surface.corners)
        shown = _in_view(surface.plane, picture.size, points_of(surface.clear or surface.corners))
        area = (points[:, None] + _MARGIN * _SQUARE).reshape(-1, 2).clip(shown.min(axis=0), shown.max(axis=0))
        return self._look(picture, surface.plane, area, card_width, enhance)

    def _look(
        self, picture: Pyramid, plane: Plane, area: Array, card_width: float, enhance: bool = False
    ) -> Surface:
        """One pass over the part of a plane that holds these points, with cards this many pixels wide."""
        card_width = min(card_width, _width_within(_MOST_PIXELS, area))
        left, top = area.min(axis=0)
        to_table = np.array([[1 / card_width, 0, left], [0, 1 / card_width, top], [0, 0, 1]])
        corners = scan(
            self._network, picture, plane.inverse @ to_table, (area - (left, top)) * card_width, enhance
        )
        return Surface(plane, plausible(moved(corners, to_table)), card_width)
