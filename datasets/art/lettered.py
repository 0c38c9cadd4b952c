"""Made-up decks of other games: any number or letter in the corners, round any kind of picture.

They teach the reader to tell one index from another whatever the rest of the card shows, which is what a
taught deck needs of it.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from datasets.art.lettering import fonts, lettering
from datasets.art.paint import (
    HEIGHT,
    UNNAMED,
    WHITE,
    WIDTH,
    Colour,
    Face,
    blank,
    doodle,
    hsv,
    marked_corners,
    oval,
    resized,
    rounded_mask,
    star,
    stencil,
    stencil_corners,
    vivid,
)
from vision.geometry import Array
from vision.names import MONEY, SIGNS

_X, _Y = WIDTH / 2, HEIGHT / 2
_SIGN_WEIGHTS = [3 if sign.isdigit() else 1.5 for sign in SIGNS]


def _emblem(rng: Random) -> Array:
    """The mask of a made-up suit sign: a star, a lozenge, or lobes with or without a point."""
    mask, lobes = np.zeros((64, 64), np.uint8), rng.choice((0, 0, 2, 2, 3, 4))
    if lobes in (0, 2):
        points = star(32, 32, 26, 2 if lobes else rng.choice((2, 2, 5, 16)), rng.choice((1, 1, 0.55)), 1.2)
        cv2.fillPoly(mask, [points.astype(np.int32)], 255, cv2.LINE_AA)
    for x, y in {0: [], 2: [(19, 22), (45, 22)]}.get(lobes, star(32, 32, 15, lobes, 1)[::2]):
        cv2.circle(mask, (int(x), int(y)), 15, 255, -1, cv2.LINE_AA)
    return mask[:: rng.choice((1, -1))].copy()


class LetteredDesign:
    def __init__(self, rng: Random, artwork: Callable[[Random], Array], indexed: bool = True) -> None:
        """`artwork` gives a picture for the middle of a card."""
        self.rng, self._artwork = rng, artwork
        self.font = rng.choice(rng.choice(fonts()))
        self.corners = rng.choice((2, 2, 2, 2, 4)) if indexed else 0
        self.height, self.inset = rng.uniform(19, 40), rng.uniform(4, 13)
        self.widest, self.stretch = rng.uniform(20, 42), rng.uniform(0.6, 1.1)
        self.weight = rng.choice((0, 0, 1, 2))
        self.coloured, self.suited = rng.random() < 0.25, rng.random() < 0.65
        self.inks = [(25, 25, 25), hsv(rng.gauss(0, 0.02), 0.85, 0.85), vivid(rng)]
        self.emblems = [_emblem(rng) for _ in range(4)]

    def any_face(self) -> Face:
        rng = self.rng
        sign = rng.choices(SIGNS, _SIGN_WEIGHTS)[0]
        ink, emblem, image, inset = rng.choice(self.inks), rng.choice(self.emblems), blank(), self.inset
        if self.coloured:
            stencil(image, rounded_mask(WIDTH, HEIGHT, 10, round(inset)), _X, _Y, vivid(rng))
            ink, inset = WHITE, inset + 5
        centre = rng.choice(
            ("pips", "pips", "picture", "picture", "sign") if self.suited else ("sign", "picture")
        )
        if centre == "sign" and not self.corners:
            centre = "picture"
        if centre == "pips":
            self._pips(image, emblem, ink)
        elif centre == "picture":
            self._picture(image, ink)
        else:
            if rng.random() < 0.6:
                oval(image, _X, _Y, 60, rng.uniform(60, 100), WHITE if self.coloured else vivid(rng), ink)
            stencil(
                image,
                lettering(sign, self.font, rng.uniform(50, 100), 100, 1, self.weight),
                _X,
                _Y,
                vivid(rng),
            )
        if not self.corners:
            return Face(UNNAMED, image)
        mark = lettering(sign, self.font, self.height, self.widest, self.stretch, self.weight)
        x, y = inset + max(mark.shape[1], 16) / 2, inset + 3 + mark.shape[0] / 2
        stencil_corners(image, mark, x, y, ink, self.corners)
        if self.suited:
            side = 0.65 * self.height
            below = y + (mark.shape[0] + side) / 2 + 3
            stencil_corners(image, resized(emblem, 0.85 * side, side), x, below, ink, self.corners)
        return Face(sign if sign in MONEY else UNNAMED, image, marked_corners(self.corners), sign)

    def _pips(self, image: Array, emblem: Array, ink: Colour) -> None:
        """Their number has nothing to do with the index, so that the reader cannot count them instead."""
        rng = self.rng
        rows, side = rng.choice((0, 0, 2, 3, 4, 4)), rng.uniform(30, 44)
        places = [(_X + dx, y) for dx in (-37, 37) for y in np.linspace(52, HEIGHT - 52, rows)]
        places += [(_X, _Y + dy) for dy in rng.choice(((0,), (-56, 56), (-40,), ()) if rows else ((0,),))]
        pip = resized(emblem, side, 1.1 * side) if rows or rng.random() < 0.6 else resized(emblem, 90, 110)
        for x, y in places:
            stencil(image, pip[::-1] if y > _Y + 1 else pip, x, y, ink)

    def _picture(self, image: Array, ink: Colour) -> None:
        rng = self.rng
        beside = self.widest * rng.uniform(0.7 if self.corners else 0.2, 1)
        left, top = round(self.inset + beside + 3), rng.randint(18, 45)
        panel = image[top:-top, left:-left]
        panel[:] = resized(self._artwork(rng), panel.shape[1], panel.shape[0])
        if rng.random() < 0.3:
            doodle(panel, rng, panel.shape[1] / 2, panel.shape[0] / 2, 60, rng.randint(4, 16))
        if rng.random() < 0.5:  # The same either way up, as court cards are.
            half = len(panel) // 2
            panel[-half:] = panel[:half][::-1, ::-1]
        if rng.random() < 0.6:
            cv2.rectangle(image, (left, top), (WIDTH - left, HEIGHT - top), ink, 1)
