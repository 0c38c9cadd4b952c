"""Decides which of the joined corners are cards to report."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import Array
from vision.joining import Found


def overlap(a: Array, b: Array) -> float:
    """The share of the smaller quad that lies in the other."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    if (a.min(axis=0) > b.max(axis=0)).any() or (b.min(axis=0) > a.max(axis=0)).any():
        return 0.0
    return float(cv2.intersectConvexConvex(a, b)[0] / max(1.0, min(cv2.contourArea(a), cv2.contourArea(b))))


def _strength(card: Found) -> float:
    return float(card.presence * (card.odds.max() + card.marked) + 0.2 * len(card.sightings))


def _stray_part(card: Found, other: Found, twins: bool) -> bool:
    """Whether `card` is a corner or two of `other` that failed to join it."""
    shared, alike = overlap(card.quad, other.quad), float(card.odds @ other.odds)
    if shared < 0.4:
        return False
    taken = {other.quad_corner(s): s for s in other.sightings.values()}
    reach = max(card.best.corner.width, other.best.corner.width)
    for sighting in card.sightings.values():
        corner = other.quad_corner(sighting)
        if corner in taken:
            if np.hypot(*(taken[corner].corner.point - sighting.corner.point)) < 0.16 * reach:
                continue
            if twins or sighting.marked > 0.5:
                return False
        if np.hypot(*(other.quad[corner] - sighting.corner.frame[:, 2])) > (0.3 if twins else 0.55) * reach:
            return False
    return alike > (0.25 if card.marked > 0.5 else 0.03)


def _credible(card: Found) -> bool:
    confidence, corners = card.odds.max(), len(card.sightings)
    if card.presence < 0.4:
        return False
    if corners >= 3:
        return True
    if card.marked > 0.5:
        return bool(card.presence * (0.5 + confidence) > 0.6)
    return bool(card.presence * confidence > (0.5 if corners == 2 else 0.62))


def sift(cards: Sequence[Found], twins: bool) -> list[Found]:
    """`twins`: equal cards are common in this game, so equal names are no sign of a card seen twice."""
    kept: list[Found] = []
    for card in sorted(cards, key=_strength, reverse=True):
        if _credible(card) and not any(_stray_part(card, other, twins) for other in kept):
            kept.append(card)
    return kept
