"""What the recogniser saw in one photo. Cards are written in the short notation (`7e`, `J`, `25`)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from vision.photo import Photo
from vision.pixels import Pixels
from vision.plane import Plane

Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
Groups = tuple[tuple[int, ...], ...]
Advice = Literal["no_cards", "too_dark", "too_blurred", "too_far", "too_low", "glare"]
#: An attribute and not a field, so that it is no part of a reading's value, nor of `dataclasses.asdict`.
_OPEN_PHOTO = "_open_photo"


@dataclass(frozen=True)
class SeenCard:
    """One face-up physical card."""

    card: str
    confidence: float
    #: False where a person should check the card.
    sure: bool
    alternatives: tuple[str, ...]
    #: The whole card, covered parts too, clockwise from a corner that starts a short edge.
    quad: Quad
    #: The probability of each name that is at all likely, `card` included.
    odds: dict[str, float] = field(default_factory=dict, compare=False, repr=False)
    #: The corner of `quad` that shows best, where a label can be drawn.
    anchor: int = 0

    def to_json(self) -> dict[str, Any]:
        return {
            "card": self.card,
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            "alternatives": list(self.alternatives),
            "quad": [[round(x, 1), round(y, 1)] for x, y in self.quad],
        }


@dataclass(frozen=True)
class Reading:
    """Every card in a photo, and how they lie."""

    #: Width and height of the upright photo, the space that quads are in.
    size: tuple[int, int]
    cards: tuple[SeenCard, ...]
    #: Indexes into `cards`. Hands go clockwise round the real table (a mirrored picture is allowed
    #: for), from the one nearest the bottom edge; each runs left to right as its owner sees it.
    hands: Groups
    #: The runs of touching cards that hands are made of, each in the order laid.
    clusters: Groups = ()
    mirrored: bool = False
    advice: tuple[Advice, ...] = ()
    #: The outlines of the face-down cards.
    backs: tuple[Quad, ...] = field(default=(), compare=False, repr=False)
    #: The table that the cards lie on.
    plane: Plane | None = field(default=None, compare=False, repr=False)
    #: What lies round the cards, as `vision.layout.surroundings` writes it. None for a single hand.
    surroundings: str | None = field(default=None, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [card.to_json() for card in self.cards],
            "hands": [list(hand) for hand in self.hands],
            "size": list(self.size),
            "mirrored": self.mirrored,
            "advice": list(self.advice),
        }

    def plot(self, picture: Pixels | None = None) -> Pixels:
        """A new BGR array: the upright picture, each card outlined and named. Unsure ones are orange.

        A photo that was given by its path is opened again. A reading that was pickled or copied has left
        its picture behind, and needs `picture`, which may be of any scale.
        """
        from vision.plot import (
            Label,
            plot,
        )  # It loads OpenCV, which reading a photo does not need everywhere.

        if picture is None and _OPEN_PHOTO not in vars(self):
            raise ValueError("this reading has no picture of its own: give plot() the one to draw on")
        pixels = (vars(self)[_OPEN_PHOTO]() if picture is None else Photo.from_pixels(picture)).pixels()
        scale = np.divide(pixels.shape[1::-1], self.size)
        return plot(pixels, [Label(c.card, c.sure, np.array(c.quad) * scale, c.anchor) for c in self.cards])

    def with_photo(self, open_photo: Callable[[], Photo]) -> Reading:
        """An equal reading, which can plot itself."""
        reading = replace(self)
        vars(reading)[_OPEN_PHOTO] = open_photo
        return reading

    def with_hands(self, hands: Groups, clusters: Groups) -> Reading:
        """The same cards and picture, grouped otherwise."""
        reading = replace(self, hands=hands, clusters=clusters)
        return reading.with_photo(vars(self)[_OPEN_PHOTO]) if _OPEN_PHOTO in vars(self) else reading

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != _OPEN_PHOTO}
