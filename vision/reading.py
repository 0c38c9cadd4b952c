"""What the recogniser saw in one photo. Cards are written in the short notation (`7e`, `J`, `25`)."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
Advice = Literal["no_cards", "too_dark", "too_blurred", "too_far", "glare"]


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
    hands: tuple[tuple[int, ...], ...]
    #: The runs of touching cards that hands are made of, each in the order laid.
    clusters: tuple[tuple[int, ...], ...] = ()
    mirrored: bool = False
    advice: tuple[Advice, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [card.to_json() for card in self.cards],
            "hands": [list(hand) for hand in self.hands],
            "size": list(self.size),
            "mirrored": self.mirrored,
            "advice": list(self.advice),
        }
