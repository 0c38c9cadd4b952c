"""Two hands that touch, and were read as one."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.geometry import Array
from vision.layout.hands import gaps
from vision.layout.overhead import from_above
from vision.reading import Reading

#: How many cards two hands may be short between them, hidden or laid off, and still be taken for two.
_MOST_MISSING = 3
#: Straight cuts are tried every five degrees.
_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 180, 5)))

# The costs of a cut, set by trial on rendered pairs of hands. Parting two cards costs their overlap in card
# widths, beyond what an accident or an error in the outlines would give.
_CHANCE_OVERLAP = 0.1
#: For parting two cards that touch. It falls away with the gap between them.
_NEARNESS_COST = 0.02
#: For each card too many or too few.
_MISCOUNT_COST = 0.12
#: For each card width by which a card lies off the line of its hand.
_OFF_LINE_COST = 0.2
#: In radians. Neighbours in a fan are turned less than this, and the ends of two hands mostly more.
_SAME_HEADING = 0.5


def could_be_two(count: int, hand_size: int) -> bool:
    return count >= 2 * hand_size - _MOST_MISSING


def merged_hand(reading: Reading, hand_size: int, players: int) -> int | None:
    """The index of a hand that is probably two. With a hand for everyone, a long one only has lay-offs."""
    counts = [len(hand) for hand in reading.hands]
    if sum(count > hand_size // 2 for count in counts) >= players:
        return None
    return next((hand for hand, count in enumerate(counts) if could_be_two(count, hand_size)), None)


def split_hand(reading: Reading, hand: int, hand_size: int) -> Reading:
    """The reading with that hand cut in two, still in clockwise order. Its cards keep their indexes."""
    cards = np.array(reading.hands[hand])
    if len(cards) < 2:
        raise ValueError("A hand of one card cannot be split.")
    quads = from_above(reading)
    centres = quads.mean(axis=1) @ (1, 1j)
    side = _cheapest_cut(quads[cards], hand_size)
    first, second = cards[side], cards[~side]
    # The held cards' middle is the origin, and with y downwards a positive angle is clockwise.
    clockwise = (centres[second].mean() * centres[first].mean().conjugate()).imag > 0
    if len(reading.hands) == 1:
        clockwise = centres[first].mean().imag > centres[second].mean().imag  # the nearer hand comes first
    parts = [tuple(part.tolist()) for part in ((first, second) if clockwise else (second, first))]
    clusters = (
        tuple(index for index in cluster if (index in parts[0]) == inside)
        for cluster in reading.clusters
        for inside in (True, False)
    )
    return replace(
        reading,
        hands=(*reading.hands[:hand], *parts, *reading.hands[hand + 1 :]),
        clusters=tuple(filter(None, clusters)),
    )


def _cheapest_cut(quads: Array, hand_size: int) -> Array:
    """A mask of the cards on one side of the best straight cut."""
    count, gap = len(quads), gaps(quads)
    heading = np.angle((quads[:, 3] - quads[:, 0]) @ (1, 1j))
    aligned = np.exp(-((np.sin(heading[:, None] - heading) / _SAME_HEADING) ** 2))
    bond = aligned * (-gap - _CHANCE_OVERLAP).clip(0) + _NEARNESS_COST * np.exp(-gap.clip(0))

    centres = quads.mean(axis=1) @ (1, 1j)
    along = (_DIRECTIONS[:, None] * centres).real
    ranks = along.argsort(axis=1).argsort(axis=1)
    sides = (ranks[:, None] < np.arange(1, count)[:, None]).reshape(-1, count)
    sizes = sides.sum(axis=1)
    others = max(1, round(count / hand_size) - 1) * hand_size  # three hands lose one at a time
    miscount = np.abs(sizes - hand_size) + np.abs(count - sizes - others)
    miscount = np.minimum(miscount, np.abs(sizes - others) + np.abs(count - sizes - hand_size))
    off_line = _off_line(centres, sides) + _off_line(centres, ~sides)
    costs = ((sides @ bond) * ~sides).sum(axis=1) + _MISCOUNT_COST * miscount + _OFF_LINE_COST * off_line
    return np.asarray(sides[costs.argmin()])


def _off_line(centres: Array, masks: Array) -> Array:
    """For each mask, its count of cards times their RMS distance from their best straight line."""
    counts = masks.sum(axis=1)
    offsets = masks * (centres - (masks @ centres / counts)[:, None])
    squares = ((np.abs(offsets) ** 2).sum(axis=1) - np.abs((offsets**2).sum(axis=1))) / 2
    return np.asarray(np.sqrt(counts * squares.clip(0)))
