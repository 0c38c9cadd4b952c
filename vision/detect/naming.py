"""Puts a name to each card that was found, and says how far to believe it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from vision.detect.found import Found
from vision.detect.reader import Sighting
from vision.names import NAMES, TWINS
from vision.reading import SeenCard

SURE = 0.9


def _anchors(cards: Sequence[Found]) -> list[int]:
    """Each card's index corner. Of two, the one that lies on other cards, which shows that it is on top."""
    outlines = [card.quad.astype(np.float32) for card in cards]

    def rank(sighting: Sighting) -> tuple[int, float]:
        x, y = sighting.corner.point.tolist()
        return sum(cv2.pointPolygonTest(outline, (x, y), False) > 0 for outline in outlines), -y

    shown = [
        [s for s in card.sightings.values() if s.marked > 0.5] or card.sightings.values() for card in cards
    ]
    return [card.quad_corner(max(corners, key=rank)) for card, corners in zip(cards, shown, strict=True)]


def named(
    cards: Sequence[Found], game: str, zoom: float, allowed: Collection[str] | None
) -> tuple[SeenCard, ...]:
    names = NAMES[game]
    in_pack = np.array([allowed is None or name in allowed for name in names])
    seen: dict[int, SeenCard] = {}
    scarce, anchors = np.ones(len(names)), _anchors(cards)
    for k in sorted(range(len(cards)), key=lambda k: -cards[k].odds.max()):
        card = cards[k]
        own = card.odds[:-1] * in_pack + 1e-12 * in_pack
        odds = own * scarce / (own @ scarce)
        first, *others = np.argsort(-odds)[:8].tolist()
        # A card that looks like one from outside the pack is never sure, however clear the runner-up.
        confidence = float(odds[first] * min(1, own.sum() + 0.02) * min(1, card.belief + 0.04))
        if game not in TWINS:
            scarce[first] = 0.25  # A second copy is possible, with two packs, but less likely.
        a, b, c, d = ((float(x), float(y)) for x, y in (card.quad + 0.5) * zoom)
        sure = confidence >= SURE and (card.marked > 0.5 or len(card.sightings) > 1)
        seen[k] = SeenCard(
            card=names[first],
            confidence=confidence,
            sure=sure,
            alternatives=tuple(names[j] for j in others[:3] if in_pack[j] and (not sure or odds[j] > 0.01)),
            quad=(a, b, c, d),
            odds={names[j]: float(own[j] / own.sum()) for j in (first, *others) if in_pack[j]},
            anchor=anchors[k],
        )
    return tuple(seen[k] for k in range(len(cards)))
