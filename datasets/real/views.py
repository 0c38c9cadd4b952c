"""Training scenes cut from a real photo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from datasets.scenes.canvas import Placed
from datasets.scenes.lens import from_afar
from datasets.scenes.scene import SIDE, Scene, jpeg_of
from vision.geometry import Array, card_width, corner_frames, to_pixels

#: How much of a corner is taken to show, where that is not known.
_MAY_SHOW = 0.3
#: The share of views that are made as poor as a webcam's.
_FROM_AFAR = 0.25


def in_photo(name: str, quad: Array, found: Sequence[bool], marks: tuple[bool, ...]) -> Placed:
    """A card of which these corners were found. The others may or may not show."""
    return Placed(name, quad, np.where(found, 1, _MAY_SHOW), sum(found) / 4.5, marks)


def view_of(photo: Scene, rng: Random) -> Scene:
    """A scene cut from a photo round one of its cards, at any size and angle."""
    image, quad = photo.pixels(), rng.choice(photo.cards).quad
    size, width = np.array(image.shape[1::-1]), card_width(corner_frames(quad)[0])
    scale = min(2.0, rng.lognormvariate(np.log(122), 0.28) / width)
    view = cv2.getRotationMatrix2D((0, 0), rng.choice((rng.gauss(0, 8), rng.uniform(0, 360))), scale)
    view[:, :2] *= np.exp(rng.gauss(0, 0.08) * np.array([1, -1]))
    view[:, 2] = SIDE / 2 - view[:, :2] @ ((quad.mean(axis=0) * 2 + size / 2) / 3)
    source = cv2.GaussianBlur(image, (0, 0), 0.35 / scale) if scale < 0.7 else image
    pixels = cv2.warpAffine(source, view, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=cv2.mean(image))
    if rng.random() < _FROM_AFAR:
        pixels = from_afar(pixels, rng, width * scale, rng.choice((1, rng.uniform(0.5, 1))))
    cards = []
    for card in photo.cards:
        outline = to_pixels(view, card.quad)
        inside = ((card.quad > -3) & (card.quad < size + 3)).all(axis=1)
        in_view = ((outline > 0) & (outline < SIDE)).all(axis=1) & inside
        corners = np.minimum(card.corners, np.where(in_view, 1, _MAY_SHOW))
        cards.append(replace(card, quad=outline, corners=corners))
    outlines = to_pixels(view, photo.unknown[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])
    unknown = np.hstack([outlines.min(axis=1), outlines.max(axis=1)])
    return Scene(jpeg_of(pixels, 92), cards, unknown, real=True)
