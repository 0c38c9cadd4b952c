"""For a hand with the wrong number of cards: which side to spread, or which card is one too many."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Literal

from vision.layout.spots import SMALLEST_HAND, Spot
from vision.reading import SeenCard

Side = Literal["left", "middle", "right"]

#: Distances between centres, in card widths.
_SAME_PLACE = 0.15
_TOUCHING = 1.1
_APART = 2.0
#: As multiples of the hand's usual step: room for a card that was not read, and cards bunched over one.
_WIDE_STEP, _TIGHT_STEP = 1.6, 0.6
#: The middle fifth of a hand, from its left end.
_MIDDLE = (0.4, 0.6)
#: Lying apart counts for half as much as being seen twice, since loose cards are laid apart too.
_APART_DOUBT = 0.5


@dataclass(frozen=True)
class CountAdvice:
    seen: int
    expected: int
    #: With too few cards: where one is probably hidden, as the hand's owner sees it. None if nothing shows.
    side: Side | None = None
    #: With too many: the indexes of those that least belong, most doubtful first.
    extras: tuple[int, ...] = ()


def count_advice(cards: Sequence[SeenCard], expected: int) -> CountAdvice | None:
    """Advice for one hand, given in the order laid. None if it has the right count, or no cards at all."""
    if len(cards) in (0, expected):
        return None
    spots = [Spot.of(card.quad) for card in cards]
    if len(cards) < expected:
        return CountAdvice(len(cards), expected, side=_side_to_spread(cards, spots))
    doubtful = sorted(range(len(cards)), key=lambda index: -_doubt(index, cards, spots))
    return CountAdvice(len(cards), expected, extras=tuple(doubtful[: len(cards) - expected]))


def _side_to_spread(cards: Sequence[SeenCard], spots: Sequence[Spot]) -> Side | None:
    if len(cards) < SMALLEST_HAND:
        return None
    gaps = [one.distance(other) for one, other in pairwise(spots)]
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


def _doubt(index: int, cards: Sequence[SeenCard], spots: Sequence[Spot]) -> float:
    card = cards[index]
    distances = {other: spots[index].distance(spots[other]) for other in range(len(cards)) if other != index}
    seen_twice = any(
        distance < _SAME_PLACE
        and cards[other].card == card.card
        and (cards[other].confidence, other) > (card.confidence, index)
        for other, distance in distances.items()
    )
    lies_apart = min(distances.values(), default=0) > _APART  # as a discard does
    return 1 - card.confidence + seen_twice + _APART_DOUBT * lies_apart
