"""Training scenes cut from a real photo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from datasets.scenes.canvas import Placed
from datasets.scenes.generator import SIDE, Scene, jpeg_of
from vision.geometry import ASPECT, Array, to_pixels

#: How much of a corner is taken to show, where that is not known.
_MAY_SHOW = 0.3


def in_photo(name: str, quad: Array, found: Sequence[bool], marks: tuple[bool, ...]) -> Placed:
    """A card of which these corners were found. The others may or may not show."""
    return Placed(name, quad, np.where(found, 1, _MAY_SHOW), sum(found) / 4.5, marks)


def views(image: Array, cards: Sequence[Placed], unknown: Array, rng: Random, count: int) -> Iterator[Scene]:
    """Scenes cut from a photo round its cards, at several sizes and angles."""
    for _ in range(count if cards else 0):
        quad = rng.choice(cards).quad
        width = float(np.sqrt(abs(cv2.contourArea(quad.astype(np.float32))) / ASPECT))
        scale = min(2.0, rng.lognormvariate(np.log(122), 0.25) / width)
        view = cv2.getRotationMatrix2D((0, 0), rng.choice((rng.gauss(0, 8), rng.uniform(0, 360))), scale)
        view[:, :2] *= np.exp(rng.gauss(0, 0.06) * np.array([1, -1]))
        view[:, 2] = SIDE / 2 - view[:, :2] @ ((quad.mean(axis=0) * 2 + np.array(image.shape[1::-1]) / 2) / 3)
        source = cv2.GaussianBlur(image, (0, 0), 0.35 / scale) if scale < 0.7 else image
        pixels = cv2.warpAffine(
            source, view, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=cv2.mean(image)
        )
        moved = []
        for card in cards:
            outline = to_pixels(view, card.quad)
            inside = ((card.quad > -3) & (card.quad < np.array(image.shape[1::-1]) + 3)).all(axis=1)
            in_view = ((outline > 0) & (outline < SIDE)).all(axis=1) & inside
            moved.append(
                replace(card, quad=outline, corners=np.minimum(card.corners, np.where(in_view, 1, _MAY_SHOW)))
            )
        outlines = to_pixels(view, unknown[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])
        yield Scene(jpeg_of(pixels, 88), moved, np.hstack([outlines.min(axis=1), outlines.max(axis=1)]))
