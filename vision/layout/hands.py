"""Groups cards into hands, and leaves out the discard pile. Distances are in card widths."""

from __future__ import annotations

from functools import cache

import numpy as np

from vision.geometry import ASPECT, Array

Members = frozenset[int]
#: Cards nearer than this are touching, for the purpose of telling melds apart.
TOUCHING = 0.22


def widths(quads: Array) -> Array:
    first, second = quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]
    return np.asarray(
        np.sqrt(np.abs(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]) / 2 / ASPECT) + 1e-6
    )


def gaps(quads: Array) -> Array:
    """The widest strip that separates each pair of quads; negative where they overlap."""
    edges = np.roll(quads, -1, axis=1) - quads
    outwards = np.stack([edges[..., 1], -edges[..., 0]], axis=-1) / (
        np.linalg.norm(edges, axis=-1)[..., None] + 1e-6
    )
    beyond = (
        np.einsum("aei,bci->abec", outwards, quads)
        - np.einsum("aei,aei->ae", outwards, quads)[:, None, :, None]
    )
    widest = beyond.min(axis=3).max(axis=2)
    size = widths(quads)
    return np.asarray(np.maximum(widest, widest.T) / ((size[:, None] + size) / 2))


def touching(gap: Array, within: float = TOUCHING) -> list[Members]:
    groups: list[Members] = []
    for card in range(len(gap)):
        near = [members for members in groups if any(gap[card, other] < within for other in members)]
        groups = [members for members in groups if members not in near] + [frozenset([card]).union(*near)]
    return groups


class _Table:
    """The price of calling some clusters a hand, or the pile."""

    def __init__(self, faces: Array, backs: Array, hand_size: int) -> None:
        gap, count = gaps(np.concatenate([faces, backs])), len(faces)
        self.hand_size = hand_size
        self.clusters = touching(gap[:count, :count], 0.08)
        rows = [sorted(cluster) for cluster in self.clusters]
        nearest = np.stack([gap[row].min(axis=0) for row in rows])
        self.gap = np.stack([nearest[:, row].min(axis=1) for row in rows])
        centres = faces.mean(axis=1)
        middle = (centres.min(axis=0) + centres.max(axis=0)) / 2
        off_centre = (
            np.array([np.hypot(*(centres[row].mean(axis=0) - middle)) for row in rows]) / widths(faces).mean()
        )
        self.from_pile = 0.6 + 0.3 * off_centre if count > 1.5 * hand_size else np.full(len(rows), np.inf)
        if len(backs):
            beside_stock = 0.8 * (nearest[:, count:].min(axis=1) - 0.6).clip(0)
            self.from_pile = np.minimum(self.from_pile, beside_stock)
        #: A stock has a discard pile beside it, so a card that lies like one should not fill a short hand.
        self.pile_expected = 0.75 if len(backs) else 0.0
        self.price = cache(self._price)

    def size(self, members: Members) -> int:
        return sum(len(self.clusters[k]) for k in members)

    def _price(self, members: Members, pile: bool) -> float:
        if not members:
            return 0.0
        if pile:
            return (
                float(sum(self.from_pile[k] for k in members)) + 0.3 * self.size(members) - self.pile_expected
            )
        off = abs(self.size(members) - self.hand_size)
        price, rest = 0.3 + min(0.8 * off, 0.8 + 0.35 * off), sorted(members)
        reach = self.gap[rest.pop()]
        while rest:  # The gaps along a minimum spanning tree.
            rest.remove(nearest := min(rest, key=reach.__getitem__))
            price += 0.15 * max(0, reach[nearest]) + 0.7 * max(0, reach[nearest] - 0.8)
            reach = np.minimum(reach, self.gap[nearest])
        return float(price)

    def first_guess(self) -> list[Members]:
        """Join the nearest clusters first, keeping the cheapest split of each. The pile comes first."""
        splits = {frozenset([k]): self._whole(frozenset([k])) for k in range(len(self.clusters))}
        for a, b in zip(*np.unravel_index(np.argsort(self.gap, axis=None), self.gap.shape), strict=True):
            if len(splits) == 1:
                break
            first, second = (next(members for members in splits if k in members) for k in (a, b))
            if first != second:
                left, right = splits.pop(first), splits.pop(second)
                apart = [left[0] | right[0], *left[1:], *right[1:]]
                splits[first | second] = min(apart, self._whole(first | second), key=self.total)
        return next(iter(splits.values()))

    def _whole(self, members: Members) -> list[Members]:
        return min([frozenset(), members], [members], key=self.total)

    def total(self, split: list[Members]) -> float:
        return sum(self.price(members, k == 0) for k, members in enumerate(split))

    def _neighbours(self, split: list[Members]) -> list[list[Members]]:
        """Every split that moves one cluster, or a whole hand, to somewhere near it."""
        found, split = [], [*split, frozenset()]
        for source, members in enumerate(split[:-1]):
            for moved in {members, *(frozenset([k]) for k in members)} - {frozenset()}:
                for target, others in enumerate(split):
                    near = target == 0 or not others or self.gap[np.ix_([*moved], [*others])].min() < 4
                    if target != source and near:
                        changed = {source: members - moved, target: others | moved}
                        found.append([changed.get(k, part) for k, part in enumerate(split)])
        return [[option[0], *filter(None, option[1:])] for option in found]

    def improved(self, split: list[Members]) -> list[Members]:
        while (
            self.total(better := min([split, *self._neighbours(split)], key=self.total))
            < self.total(split) - 1e-9
        ):
            split = better
        return split


def group_hands(faces: Array, backs: Array, hand_size: int) -> list[Members]:
    """Indexes into the quads of the face-up cards. `backs`, the face-down quads, show where the stock is."""
    if len(faces) <= hand_size - bool(len(backs)):
        return [frozenset(range(len(faces)))] if len(faces) else []
    table = _Table(faces, backs, hand_size)
    return [
        frozenset().union(*(table.clusters[k] for k in hand))
        for hand in table.improved(table.first_guess())[1:]
    ]
