"""For a hand with too few cards: which side of it to spread."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import Literal

from vision.layout.spots import SMALLEST_HAND, Spot
from vision.reading import SeenCard

Side = Literal["left", "middle", "right"]

#: The distance between the centres of cards that touch, in card widths.
_TOUCHING = 1.1
#: As multiples of the hand's usual step: room for a card that was not read, and cards bunched over one.
_WIDE_STEP, _TIGHT_STEP = 1.6, 0.6
#: The middle fifth of a hand, from its left end.
_MIDDLE = (0.4, 0.6)


def side_to_spread(cards: Sequence[SeenCard]) -> Side | None:
    """Where a card is probably hidden among these, in the order laid, as their owner sees it."""
    if len(cards) < SMALLEST_HAND:
        return None
    gaps = [one.distance(other) for one, other in pairwise(Spot.of(card.quad) for card in cards)]
    usual = median(gaps)
    # A wider gap than this lies between two melds, and hides nothing.
    inner = [index for index, gap in enumerate(gaps) if gap < _TOUCHING]
    widest = max(inner, key=gaps.__getitem__, default=None)
    tightest = min(inner, key=gaps.__getitem__, default=None)
    weakest = min(range(len(cards)), key=lambda index: cards[index].confidence)

    if widest is not None and gaps[widest] > _WIDE_STEP * usual:
        place = widest + 0.5
    elif tightest is not None and gaps[tightest] < _TIGHT_STEP * usual:
        place = tightest + 0.5
    elif not cards[weakest].sure:
        place = weakest
    else:
        return None
    along = place / (len(cards) - 1)
    return "left" if along < _MIDDLE[0] else "right" if along > _MIDDLE[1] else "middle"
