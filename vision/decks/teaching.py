"""Cutting lessons out of photos."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.decks.cover import uncovered
from vision.decks.lessons import PICTURE_SIZE
from vision.decks.taught import TaughtDeck
from vision.detect.detection import Detection
from vision.detect.detector import Detector
from vision.detect.joining import join
from vision.detect.naming import named
from vision.detect.pyramid import Pyramid
from vision.geometry import OUTLINE, Array, contains, homography_of, project, widths
from vision.layout.order import in_rows
from vision.photo import Photo
from vision.reading import Quad, Reading, SeenCard
from vision.recogniser import Recogniser

__all__ = ["TaughtDeck", "cut_card", "laid_out", "lesson_from_correction"]

#: A lesson's card needs corners whose scores add up to this: two clear ones, or more that are faint.
_LEAST_WEIGHT = 1.45
#: Cards for teaching lie apart, and are of much the same size.
_MOST_OVERLAP, _SIZES = 0.3, (0.55, 1.8)
#: Points all over a card, in card units.
_ALL_OVER = (np.indices((8, 8)).reshape(2, -1).T + 0.5) / 8 * OUTLINE[2]
#: The reader may take a strange face for a back, so only what it is this sure of is left out.
_SURELY_A_BACK = 0.985


def _upright(card: SeenCard) -> SeenCard:
    a, b, c, d = card.quad
    return (
        card if a[1] + b[1] <= c[1] + d[1] else replace(card, quad=(c, d, a, b), anchor=(card.anchor + 2) % 4)
    )


def _weight(card: Detection) -> float:
    return sum(s.corner.score * (0.6 + 0.4 * s.real) for s in card.readings.values())


def _overlap(a: Array, b: Array) -> float:
    """The share of the smaller quad that lies in the other."""
    smaller, larger = sorted((a, b), key=lambda quad: float(widths(quad)))
    return float(contains(larger, project(homography_of(smaller), _ALL_OVER)).mean())


def laid_out(recogniser: Recogniser, photo: Photo, game: str, deck: TaughtDeck | None = None) -> Reading:
    """Cards that lie apart in rows, in reading order. They are found by shape, whatever their design.

    Their names are guessed with what `deck` has learnt so far.
    """
    locator, picture = recogniser.networks.locator, Pyramid(photo)
    surface = locator.confirm(picture, locator.find(picture))
    readings = Detector(recogniser.networks, picture, surface, game).read_corners(surface.corners)
    # The reader's names are left out of the joining, since it may make nothing of this design.
    unread = [replace(s, real=max(s.real, 0.8), odds=np.full_like(s.odds, 1 / len(s.odds))) for s in readings]
    if deck and readings:
        revised = zip(readings, deck.revise(recogniser.networks.reader, readings), strict=True)
        # To a deck that is nearly whole, a card that it still lacks looks like no card.
        readings = [replace(new, real=max(new.real, old.real)) for old, new in revised]
    as_read = dict(zip(map(id, unread), readings, strict=True))
    cards: list[Detection] = []
    for card in sorted(join(recogniser.networks.joiner, unread, twins=True), key=_weight, reverse=True):
        card = Detection({place: as_read[id(s)] for place, s in card.readings.items()})
        if _weight(card) > _LEAST_WEIGHT and all(
            _overlap(card.quad, other.quad) < _MOST_OVERLAP for other in cards
        ):
            cards.append(card)
    cards = [card for card in cards if card.odds[-1] < _SURELY_A_BACK]
    if cards:
        quads = np.stack([card.quad for card in cards])
        size = widths(quads)
        order = in_rows(quads.mean(axis=1), float(np.median(size)), np.array([1, 0]), np.array([0, 1]))
        cards = [cards[k] for k in order if _SIZES[0] < size[k] / np.median(size) < _SIZES[1]]
    seen = named(cards, game, surface.plane, None)
    hands = (tuple(range(len(seen))),) if seen else ()
    return Reading(photo.size, tuple(map(_upright, seen)), hands, advice=() if seen else ("no_cards",))


def cut_card(photo: Photo, quad: Quad) -> Array:
    """The card straightened to `PICTURE_SIZE`."""
    return Pyramid(photo).flat(np.array(quad) - 0.5, PICTURE_SIZE)


def lesson_from_correction(photo: Photo, reading: Reading, index: int) -> Array:
    """One card of a reading, as BGRA that is transparent where other cards may cover it."""
    quads = [np.array(card.quad) * photo.size[0] / reading.size[0] for card in reading.cards]
    shown = [
        (0.78 * quad[card.anchor] + 0.22 * quad.mean(axis=0))[None]
        for quad, card in zip(quads, reading.cards, strict=True)
    ]
    a, b, c, d = ((float(x), float(y)) for x, y in quads[index])
    return np.dstack([cut_card(photo, (a, b, c, d)), uncovered(quads, shown, PICTURE_SIZE)[index]])
