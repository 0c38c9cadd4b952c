"""Groups cards into hands, and leaves out the discard pile and strays. Distances are in card widths."""

from __future__ import annotations

from functools import cache

import numpy as np

from vision.geometry import ASPECT, Array
from vision.layout.spots import SMALLEST_HAND

Members = frozenset[int]

#: Cards nearer than this are touching, for the purpose of telling melds apart.
TOUCHING = 0.22
#: About the error in two outlines. Cards nearer than this may overlap, and are never parted.
_INSEPARABLE = 0.08
#: About 12 cm. Nobody lays a card this far from the rest of their hand.
_FAR = 2.0
#: As a ratio of widths. A steep slant and a poor outline together make neighbours differ by about 1.3.
_OTHER_SIZE = 1.45
#: The gap that stands for "never in one hand".
_UNBRIDGEABLE = 100.0

# The costs of a grouping, which were set by trial on rendered tables. Only their ratios matter.
_HAND_COST = 0.3
#: For the first card too many or too few, and for each further one.
_MISCOUNT_COST, _FURTHER_MISCOUNT_COST = 0.8, 0.35
#: For each card width of gap inside a hand, and again for each beyond `_MELD_GAP`.
_GAP_COST, _WIDE_GAP_COST = 0.15, 0.7
_MELD_GAP = 0.8
_PILE_CARD_COST = 0.3
#: For a pile with no stock in view, and for each card width that it lies from the middle of the table.
_LONE_PILE_COST, _OFF_CENTRE_COST = 0.6, 0.3
#: For each card width beyond `_STOCK_GAP` between the pile and the stock.
_FROM_STOCK_COST = 0.8
_STOCK_GAP = 0.6
#: A stock has a discard pile beside it, so a card that lies like one should not fill a short hand.
_EXPECTED_PILE_BONUS = 0.75
#: In hands' worth of cards. A picture with more shows a table, which has a middle.
_TABLE_CARDS = 1.5
#: The search moves no cards to a hand further off than this.
_SEARCH_REACH = 4


def group_hands(faces: Array, backs: Array, hand_size: int) -> list[Members]:
    """Indexes into the quads of the face-up cards. `backs`, the face-down quads, show where the stock is."""
    if not len(faces):
        return []
    count = len(faces)
    gap = separations(np.concatenate([faces, backs]))
    neighbourhoods = touching(gap[:count, :count], _FAR)
    least = min(SMALLEST_HAND, max(map(len, neighbourhoods)))
    kept = sorted(card for cards in neighbourhoods if len(cards) >= least for card in cards)
    between = gap[np.ix_(kept, kept)]
    if len(kept) <= hand_size - bool(len(backs)) and len(touching(between, _UNBRIDGEABLE)) == 1:
        return [frozenset(kept)]

    to_stock = gap[:count, count:].min(axis=1, initial=np.inf)
    stray_is_pile = (np.delete(to_stock, kept) < _FAR).any()
    pile_expected = len(backs) > 0 and not stray_is_pile
    search = _Search(faces[kept], between, to_stock[kept], hand_size, pile_expected)
    _pile, *hands = search.improved(search.first_guess())
    return [frozenset(kept[card] for k in hand for card in search.clusters[k]) for hand in hands]


def widths(quads: Array) -> Array:
    """Each card's width in pixels, from its area, so that a slant in any direction counts alike."""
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


def separations(quads: Array) -> Array:
    """As `gaps`, but cards of different sizes count as endlessly far apart."""
    size = widths(quads)
    alike = np.maximum.outer(size, size) < _OTHER_SIZE * np.minimum.outer(size, size)
    return np.where(alike, gaps(quads), _UNBRIDGEABLE)


def spanning_gaps(gap: Array) -> list[float]:
    """The gaps along a minimum spanning tree."""
    rest = list(range(len(gap)))
    reach, found = gap[rest.pop()], []
    while rest:
        rest.remove(nearest := min(rest, key=reach.__getitem__))
        found.append(float(reach[nearest]))
        reach = np.minimum(reach, gap[nearest])
    return found


def touching(gap: Array, within: float = TOUCHING) -> list[Members]:
    """The connected components, where a gap under `within` connects two cards."""
    groups: list[Members] = []
    for card in range(len(gap)):
        near = [members for members in groups if any(gap[card, other] < within for other in members)]
        groups = [members for members in groups if members not in near] + [frozenset([card]).union(*near)]
    return groups


class _Search:
    """A local search for the cheapest grouping: a list of sets of clusters, with the pile first."""

    def __init__(
        self, faces: Array, gap: Array, to_stock: Array, hand_size: int, pile_expected: bool
    ) -> None:
        self.clusters = touching(gap, _INSEPARABLE)
        self._hand_size = hand_size
        rows = [sorted(cluster) for cluster in self.clusters]
        nearest = np.stack([gap[row].min(axis=0) for row in rows])
        self._gap = np.stack([nearest[:, row].min(axis=1) for row in rows])

        from_stock = np.array([to_stock[row].min() for row in rows])
        self._as_pile = _FROM_STOCK_COST * (from_stock - _STOCK_GAP).clip(0)
        if len(faces) > _TABLE_CARDS * hand_size:
            centres = faces.mean(axis=1) / widths(faces).mean()
            middle = (centres.min(axis=0) + centres.max(axis=0)) / 2
            off_centre = np.array([np.hypot(*(centres[row].mean(axis=0) - middle)) for row in rows])
            self._as_pile = np.minimum(self._as_pile, _LONE_PILE_COST + _OFF_CENTRE_COST * off_centre)
        self._pile_bonus = _EXPECTED_PILE_BONUS * pile_expected
        self._cached_hand_cost = cache(self._hand_cost)

    def first_guess(self) -> list[Members]:
        """Join the nearest clusters first, keeping the cheapest grouping of each union."""
        groupings = {frozenset([k]): self._hand_or_pile(frozenset([k])) for k in range(len(self.clusters))}
        for a, b in zip(*np.unravel_index(np.argsort(self._gap, axis=None), self._gap.shape), strict=True):
            if len(groupings) == 1:
                break
            first, second = (next(members for members in groupings if k in members) for k in (a, b))
            if first != second:
                left, right = groupings.pop(first), groupings.pop(second)
                apart = [left[0] | right[0], *left[1:], *right[1:]]
                groupings[first | second] = min(apart, self._hand_or_pile(first | second), key=self._cost)
        return next(iter(groupings.values()))

    def improved(self, grouping: list[Members]) -> list[Members]:
        while True:
            best = min([grouping, *self._neighbours(grouping)], key=self._cost)
            if self._cost(best) > self._cost(grouping) - 1e-9:
                return grouping
            grouping = best

    def _neighbours(self, grouping: list[Members]) -> list[list[Members]]:
        """Every grouping that moves one cluster, or a whole hand, to somewhere near it."""
        found, grouping = [], [*grouping, frozenset()]
        for source, members in enumerate(grouping[:-1]):
            for moved in {members, *(frozenset([k]) for k in members)} - {frozenset()}:
                for target, others in enumerate(grouping):
                    if target != source and (target == 0 or not others or self._near(moved, others)):
                        changed = {source: members - moved, target: others | moved}
                        found.append([changed.get(k, part) for k, part in enumerate(grouping)])
        return [[option[0], *filter(None, option[1:])] for option in found]

    def _near(self, some: Members, others: Members) -> bool:
        return bool(self._gap[np.ix_([*some], [*others])].min() < _SEARCH_REACH)

    def _hand_or_pile(self, members: Members) -> list[Members]:
        return min([frozenset(), members], [members], key=self._cost)

    def _cost(self, grouping: list[Members]) -> float:
        return self._pile_cost(grouping[0]) + sum(map(self._cached_hand_cost, grouping[1:]))

    def _count(self, members: Members) -> int:
        return sum(len(self.clusters[k]) for k in members)

    def _pile_cost(self, members: Members) -> float:
        if not members:
            return 0.0
        place = float(sum(self._as_pile[k] for k in members))
        return place + _PILE_CARD_COST * self._count(members) - self._pile_bonus

    def _hand_cost(self, members: Members) -> float:
        off = abs(self._count(members) - self._hand_size)
        miscount = min(_MISCOUNT_COST * off, _MISCOUNT_COST + _FURTHER_MISCOUNT_COST * off)
        spread = sum(
            _GAP_COST * max(0, gap) + _WIDE_GAP_COST * max(0, gap - _MELD_GAP)
            for gap in spanning_gaps(self._gap[np.ix_([*members], [*members])])
        )
        return _HAND_COST + miscount + spread
