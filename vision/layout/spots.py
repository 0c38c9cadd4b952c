"""Where a card lies, in a form that is easy to compare."""

from __future__ import annotations

from dataclasses import dataclass

from vision.reading import Quad

#: The smallest meld. Fewer cards than this, lying by themselves, are strays or a discard pile.
SMALLEST_HAND = 3


@dataclass(frozen=True)
class Spot:
    """Points and directions are complex numbers, x + yj, in pixels."""

    centre: complex
    #: Along a short edge, and as long as it.
    across: complex

    @classmethod
    def of(cls, quad: Quad) -> Spot:
        a, b, c, d = (complex(*corner) for corner in quad)
        return cls((a + b + c + d) / 4, (b - a + c - d) / 2)

    @property
    def width(self) -> float:
        return max(abs(self.across), 1.0)

    def distance(self, other: Spot) -> float:
        """Between the centres, in card widths."""
        return 2 * abs(self.centre - other.centre) / (self.width + other.width)

    def twist(self, other: Spot) -> float:
        """How far the two are turned from each other, roughly in radians. Half a turn is no turn."""
        mine, theirs = self.across / self.width, other.across / other.width
        return min(abs(mine - theirs), abs(mine + theirs))
