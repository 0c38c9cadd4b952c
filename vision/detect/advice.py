"""What would make a poor photo better."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision import pixels
from vision.detect.pyramid import Pyramid
from vision.geometry import ASPECT, Array, widths
from vision.reading import Advice, SeenCard

#: With this share of its cards sure, a photo needs no advice.
_GOOD_ENOUGH = 0.8
#: How many cards are looked at, the least sure first; at what size; and the part that is all card, whatever
#: the error in its outline.
_SAMPLE_CARDS, _SAMPLE_SIZE, _INSIDE = 6, (106, 164), np.s_[3:-3, 3:-3]
_THUMBNAIL_SIDE = 320

#: Grey levels, 0 to 255. A card's paper is its 90th percentile, and its ink the 2nd.
_DARK_PAPER = 70
#: Darker than this, some cards go unseen while the rest are still read well.
_DARKEST_PAPER = 40
_GLARING_PAPER = 245
_WASHED_OUT_INK = 170
#: A picture with a lower standard deviation is blank, and so neither sharp nor blurred.
_BLANK = 8
_LEAST_CONTRAST = 20.0
_LEAST_SHARPNESS = 0.3
#: In pixels of the full photo.
_LEAST_CARD_WIDTH = 60
#: How flat cards look from 68 degrees off the vertical, and from 75, where some go unseen.
_FLAT, _FLATTEST = 0.37, 0.26


def advise(picture: Pyramid, cards: Sequence[SeenCard]) -> tuple[Advice, ...]:
    """A photo that was read well gets none, unless it is so low or dark that cards may have been missed."""
    quads = np.array([card.quad for card in sorted(cards, key=lambda card: card.confidence)[:_SAMPLE_CARDS]])
    flatness = np.median(_flatness(quads)) if cards else 1
    if sum(card.sure for card in cards) > _GOOD_ENOUGH * len(cards):
        if _paper(pixels.grey(picture.flat(quads[0], _SAMPLE_SIZE))) < _DARKEST_PAPER:
            return ("too_dark",)
        return ("too_low",) if flatness < _FLATTEST else ()
    views = [picture.flat(quad, _SAMPLE_SIZE)[_INSIDE] for quad in quads]
    greys = [pixels.grey(view) for view in views or [picture.thumbnail(_THUMBNAIL_SIDE)]]
    advice: list[Advice] = [] if cards else ["no_cards"]
    dark = np.median([_paper(grey) for grey in greys]) < _DARK_PAPER
    if dark:
        advice.append("too_dark")
    if flatness < _FLAT:
        advice.append("too_low")
    elif cards and np.median(widths(quads)) < _LEAST_CARD_WIDTH:
        advice.append("too_far")
    elif not dark and _blurred(greys):
        advice.append("too_blurred")
    if cards and any(map(_glaring, greys)):
        advice.append("glare")
    return tuple(advice)


def _flatness(quads: Array) -> Array:
    """For each card, the cosine of the angle from the vertical at which the camera sees it."""
    across = quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]
    along = (quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]) / ASPECT
    longest, shortest = np.linalg.svd(np.stack([across, along], axis=1), compute_uv=False).T
    return np.asarray(shortest / longest)


def _paper(grey: Array) -> float:
    return float(np.percentile(grey, 90))


def _glaring(grey: Array) -> bool:
    return bool(np.percentile(grey, 2) > _WASHED_OUT_INK and np.median(grey) > _GLARING_PAPER)


def _blurred(greys: Sequence[Array]) -> bool:
    if any(grey.std() <= _BLANK for grey in greys):
        return False
    return bool(np.median([_sharpness(grey) for grey in greys]) < _LEAST_SHARPNESS)


def _sharpness(grey: Array) -> float:
    """The steepest edges' step from one pixel to the next, as a share of the picture's contrast."""
    smooth = pixels.blur(grey, 0.7).astype(np.float32)
    slope = np.hypot(*np.gradient(smooth))
    darkest, brightest = np.percentile(smooth, (1, 99))
    return float(2 * np.percentile(slope, 99) / max(_LEAST_CONTRAST, brightest - darkest))
