"""How far apart cards lie, and which touch. Distances are in card widths."""

from __future__ import annotations

import numpy as np

from vision.geometry import ASPECT, Array, widths

Members = frozenset[int]

#: As a ratio of widths. Cards that differ by more do not lie on one table: some are held up, or are no cards.
_OTHER_SIZE = 1.45
#: The gap that stands for "never in one hand".
UNBRIDGEABLE = 100.0
#: Cards nearer than this touch. It is about 7 mm, and three times the error in an outline.
_TOUCHING = 0.12
#: Where a hand's cards lie side by side, a gap must be this much wider than their usual one to part two runs.
_WIDER_THAN_USUAL = 0.14
#: However evenly the cards are spaced, they do not touch across a gap wider than this.
_WIDEST_IN_RUN = 0.3
#: Cards overlap on purpose if their usual gap is below this.
_OVERLAPPING = -0.15
#: In a hand of overlapping cards, one that overlaps another's end by less than this is in the next line.
_NEXT_LINE = 0.35


def centres(quads: Array) -> Array:
    """As complex numbers, x + yj."""
    return np.asarray(quads.mean(axis=1) @ (1, 1j))


def middle_of(points: Array) -> complex:
    """The middle of the ring that these points make, however they crowd on one side of it."""
    directions = np.exp(1j * np.pi * np.arange(8) / 8)
    along = (points[:, None] / directions).real
    return complex(((along.min(axis=0) + along.max(axis=0)) * directions).mean())


def headings(quads: Array) -> Array:
    """The direction of each card's short edges, as a complex number of size 1.

    It is squared, since a card is the same after half a turn. So headings can be added and compared.
    """
    across = (quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]) @ (1, 1j)
    along = (quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]) @ (1, 1j)
    return np.asarray(np.exp(1j * np.angle(across**2 - along**2)))


def gaps(quads: Array) -> Array:
    """The widest strip that separates each pair of cards; negative where they overlap."""
    edges = np.roll(quads, -1, axis=1) - quads
    outwards = np.stack([edges[..., 1], -edges[..., 0]], axis=-1)
    outwards /= np.linalg.norm(edges, axis=-1)[..., None] + 1e-6
    own_edges = np.einsum("aei,aei->ae", outwards, quads)[:, None, :, None]
    widest = (np.einsum("aei,bci->abec", outwards, quads) - own_edges).min(axis=3).max(axis=2)
    size = widths(quads)
    alike = np.maximum.outer(size, size) < _OTHER_SIZE * np.minimum.outer(size, size)
    return np.where(alike, np.maximum(widest, widest.T) / ((size[:, None] + size) / 2), UNBRIDGEABLE)


def offsets(quads: Array) -> tuple[Array, Array]:
    """For each pair of cards, how far apart their centres are across the cards, and along them."""
    at, heading, size = centres(quads), headings(quads), widths(quads)
    across = np.exp(0.5j * np.angle(heading[:, None] + heading))
    offset = (at[:, None] - at) / across / np.median(size)
    return np.abs(offset.real), np.abs(offset.imag)


def spanning_gaps(gap: Array) -> list[float]:
    """The gaps along a minimum spanning tree."""
    rest = list(range(len(gap)))
    reach, found = gap[rest.pop()], []
    while rest:
        rest.remove(nearest := min(rest, key=reach.__getitem__))
        found.append(float(reach[nearest]))
        reach = np.minimum(reach, gap[nearest])
    return found


def connected(linked: Array) -> list[Members]:
    """The connected components of a symmetric matrix of booleans."""
    groups: list[Members] = []
    for card, row in enumerate(linked.tolist()):
        near = [members for members in groups if any(row[other] for other in members)]
        groups = [members for members in groups if members not in near] + [frozenset([card]).union(*near)]
    return groups


def runs(quads: Array) -> list[Members]:
    """The runs of touching cards in one hand.

    They are judged by the cards' centres, since the corners of two melds that lie askew may meet by chance.
    """
    across, along = offsets(quads)
    gap = np.maximum(across - 1, along - ASPECT)
    usual = float(np.median(spanning_gaps(gap) or [0]))
    linked = gap < np.clip(usual + _WIDER_THAN_USUAL, _TOUCHING, _WIDEST_IN_RUN)
    side_by_side = along < ASPECT - _NEXT_LINE
    if usual < _OVERLAPPING or (linked & side_by_side).sum() > len(quads):
        linked &= side_by_side
    return connected(linked)
