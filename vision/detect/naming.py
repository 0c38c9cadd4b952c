"""Puts a name to each card that was found, and says how far to believe it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from vision.detect.detection import Detection
from vision.detect.reader import CornerReading
from vision.geometry import contains, widths
from vision.names import NAMES, TWINS
from vision.plane import Plane
from vision.reading import SeenCard

SURE = 0.9
#: The index alone, and the picture alone, object to a name that they give less than these odds against their
#: own favourite. A maker's seal counts as a pip, and only the index knows better.
_OBJECTS = 0.03
#: What is left of the confidence after the strongest objection.
_OBJECTED = 0.75
#: Doubts under these, about the pack and about there being a card, are the networks' ordinary noise.
_PACK_SLACK, _BELIEF_SLACK = 0.02, 0.04
#: Under this width in pixels, an index is a few pixels high: the reader's doubts count for more.
_LEGIBLE_WIDTH = 80
#: A second copy of a card is possible, with two packs, but this much less likely.
_SECOND_COPY = 0.25
_MOST_ODDS, _MOST_ALTERNATIVES, _LEAST_ALTERNATIVE = 8, 3, 0.01


def _agreement(card: Detection, name: int) -> float:
    index, picture = card.support(name)
    if card.marked > 0.5 and len(card.readings) < 4:
        picture = 1  # Pips that may be covered cannot be counted.
    return _OBJECTED + (1 - _OBJECTED) * min(1, index / _OBJECTS, picture / _OBJECTS)


def _anchors(cards: Sequence[Detection]) -> list[int]:
    """Each card's index corner. Of two, the one that lies on other cards, which shows that it is on top."""
    quads = np.array([card.quad for card in cards])

    def rank(reading: CornerReading) -> tuple[int, float]:
        return int(contains(quads, reading.corner.point).sum()), -reading.corner.point[1]

    shown = [
        [s for s in card.readings.values() if s.marked > 0.5] or card.readings.values() for card in cards
    ]
    return [card.quad_corner(max(corners, key=rank)) for card, corners in zip(cards, shown, strict=True)]


def named(
    cards: Sequence[Detection], game: str, plane: Plane, allowed: Collection[str] | None
) -> tuple[SeenCard, ...]:
    names = NAMES[game]
    in_pack = np.array([allowed is None or name in allowed for name in names])
    seen: dict[int, SeenCard] = {}
    scarce, anchors = np.ones(len(names)), _anchors(cards)
    for k in sorted(range(len(cards)), key=lambda k: -cards[k].odds.max()):
        card = cards[k]
        own = card.odds[:-1] * in_pack + 1e-12 * in_pack
        odds = own * scarce / (own @ scarce)
        first, *others = np.argsort(-odds)[:_MOST_ODDS].tolist()
        # A card that looks like one from outside the pack is never sure, however clear the runner-up.
        possible = min(1, own.sum() + _PACK_SLACK) * min(1, card.belief + _BELIEF_SLACK)
        confidence = float(odds[first] * possible * _agreement(card, first))
        quad = plane.to_photo(card.quad)
        confidence **= max(1, _LEGIBLE_WIDTH / float(widths(quad))) ** 2
        if game not in TWINS:
            scarce[first] = _SECOND_COPY
        a, b, c, d = ((float(x), float(y)) for x, y in quad + 0.5)
        sure = confidence >= SURE and (card.marked > 0.5 or len(card.readings) > 1)
        rivals = [j for j in others[:_MOST_ALTERNATIVES] if not sure or odds[j] > _LEAST_ALTERNATIVE]
        seen[k] = SeenCard(
            card=names[first],
            confidence=confidence,
            sure=sure,
            alternatives=tuple(names[j] for j in rivals if in_pack[j]),
            quad=(a, b, c, d),
            odds={names[j]: float(own[j] / own.sum()) for j in (first, *others) if in_pack[j]},
            anchor=anchors[k],
        )
    return tuple(seen[k] for k in range(len(cards)))
