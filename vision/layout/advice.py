"""What would make a poor photo better."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.detect.found import Found
from vision.detect.reader import Pyramid
from vision.geometry import Array, shrunk
from vision.reading import Advice

_DARK_PAPER = 70
_SMALLEST_WIDTH = 60
_SOFTEST = 0.3


def _crispness(grey: Array) -> float:
    """The steepest edges' step from one pixel to the next, as a share of the picture's contrast."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.7)
    slope = np.hypot(*np.gradient(smooth))
    darkest, brightest = np.percentile(smooth, (1, 99))
    return float(2 * np.percentile(slope, 99) / max(20.0, brightest - darkest))


def advise(image: Array, picture: Pyramid, cards: Sequence[Found], zoom: float) -> tuple[Advice, ...]:
    """For a photo that was not read well. `zoom` is the full photo's size over that of `image`."""
    advice: list[Advice] = [] if cards else ["no_cards"]
    if cards:
        views = [picture.crop(card.best.corner.frame)[10:170, 10:110] for card in cards[:6]]
    else:
        views = [shrunk(image, (320, 240))]
    greys = [cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) for view in views]
    dark = np.median([np.percentile(grey, 90) for grey in greys]) < _DARK_PAPER
    if dark:
        advice.append("too_dark")
    if cards and np.median([card.best.corner.width for card in cards]) * zoom < _SMALLEST_WIDTH:
        advice.append("too_far")
    elif (
        not dark
        and all(grey.std() > 8 for grey in greys)
        and np.median([_crispness(g) for g in greys]) < _SOFTEST
    ):
        advice.append("too_blurred")
    if cards and any(np.percentile(grey, 2) > 170 and np.median(grey) > 245 for grey in greys):
        advice.append("glare")
    return tuple(advice)
