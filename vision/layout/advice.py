"""What would make a poor photo better."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import Array, shrunk
from vision.reading import Advice

#: How many cards' crops are worth looking at.
SAMPLE_CARDS = 6
#: The part of a crop that is all card, whatever the error in its outline.
_INSIDE_CROP = np.s_[10:170, 10:110]
_THUMBNAIL_SIZE = (320, 240)

#: Grey levels, 0 to 255. A card's paper is its 90th percentile, and its ink the 2nd.
_DARK_PAPER = 70
_GLARING_PAPER = 245
_WASHED_OUT_INK = 170
#: A picture with a lower standard deviation is blank, and so neither sharp nor blurred.
_BLANK = 8
_LEAST_CONTRAST = 20.0
_LEAST_SHARPNESS = 0.3
#: In pixels of the full photo.
_LEAST_CARD_WIDTH = 60


def advise(image: Array, crops: Sequence[Array], card_widths: Sequence[float]) -> tuple[Advice, ...]:
    """For a photo that was not read well.

    `crops` are up to `SAMPLE_CARDS` of its face-up cards, as `vision.geometry.cut` gives them.
    `card_widths` are those of all its face-up cards, in pixels of the full photo.
    """
    advice: list[Advice] = [] if crops else ["no_cards"]
    views = [crop[_INSIDE_CROP] for crop in crops] or [shrunk(image, _THUMBNAIL_SIZE)]
    greys = [cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) for view in views]
    dark = np.median([np.percentile(grey, 90) for grey in greys]) < _DARK_PAPER
    if dark:
        advice.append("too_dark")
    if crops and np.median(card_widths) < _LEAST_CARD_WIDTH:
        advice.append("too_far")
    elif not dark and _blurred(greys):
        advice.append("too_blurred")
    if crops and any(map(_glaring, greys)):
        advice.append("glare")
    return tuple(advice)


def _glaring(grey: Array) -> bool:
    return bool(np.percentile(grey, 2) > _WASHED_OUT_INK and np.median(grey) > _GLARING_PAPER)


def _blurred(greys: Sequence[Array]) -> bool:
    if any(grey.std() <= _BLANK for grey in greys):
        return False
    return bool(np.median([_sharpness(grey) for grey in greys]) < _LEAST_SHARPNESS)


def _sharpness(grey: Array) -> float:
    """The steepest edges' step from one pixel to the next, as a share of the picture's contrast."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.7)
    slope = np.hypot(*np.gradient(smooth))
    darkest, brightest = np.percentile(smooth, (1, 99))
    return float(2 * np.percentile(slope, 99) / max(_LEAST_CONTRAST, brightest - darkest))
