"""Groups the cards on a table into hands, and leaves out the discards and strays.

Say that three people play, and that these pieces of overlapping cards lie round a stock:

            [4][3][3]
    [2]   (stock) [2]      [5][4]

The two cards by the stock are cheapest as the discard heap. Blind to the rest, the two on the left might be
strays. But with them there are three hands for three players and 21 cards in all, so they are what is left of
a hand after its lay-offs.

Every grouping has a cost, roughly a negative log likelihood, and a search finds the cheapest. Distances are
in card widths on the table. The costs were set with `python -m datasets.evaluation.seating`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from vision.geometry import ASPECT, Array
from vision.layout.distances import (
    Members,
    centres,
    connected,
    gaps,
    headings,
    middle_of,
    offsets,
    spanning_gaps,
)

#: Sets of pieces: first those in no hand, and then each hand's.
Grouping = list[Members]
_NONE: Members = frozenset()

#: Cards are one piece, and never parted, if their centres are this near, as in a heap.
_HEAPED = 0.6
#: So are cards that overlap by this much, if they are turned less than this many radians from each other.
_OVERLAP, _SAME_HEADING = 0.2, 0.4

#: The cost of a gap between two pieces of a hand, by its width. Melds lie about half a card apart.
_GAPS, _GAP_COSTS = (-0.2, 0.0, 0.3, 0.8, 2.0, 3.0, 100.0), (-2.5, -1.8, -0.7, 0.0, 4.2, 14.0, 1000.0)
#: For two pieces of a hand that point different ways: all of it from this many radians.
_TWIST_COST, _FULL_TWIST = 2.5, 0.8
#: A single card is tossed down less carefully than a meld is laid, so its heading counts for this share.
_LONE_CARD_TWIST = 0.6
#: For each card width by which a hand is deeper than two lines of cards.
_DEPTH_COST, _TWO_LINES = 1.5, 2.6
#: For a hand with this many cards too many or too few, as after lay-offs.
_MISCOUNTS, _MISCOUNT_COSTS = (0, 1, 4, 6, 100), (0.0, 1.0, 2.8, 4.4, 100.0)
#: For a table whose hands do not come to a hand's worth each, by how many cards are wrong.
_WRONG_TOTALS, _WRONG_TOTAL_COSTS = (0, 1, 3), (0.0, 2.5, 4.0)
_HAND_COST = 0.5
#: For each player who shows no hand, and for each hand more than there are players.
_ABSENT_COST, _EXTRA_HAND_COST = 3.0, 5.0
#: For each square card width between a hand and the nearest place where one is expected, up to a limit.
_OFF_PLACE_COST, _MOST_OFF_PLACE_COST = 0.25, 4.0

#: For each card that is left out as a stray, by its gap to the nearest other. One that lies close is never
#: dropped to make a count come right.
_STRAY_GAPS, _STRAY_COSTS = (1.0, 2.2), (9.0, 3.0)
#: For a piece that is left out as discards, by its gap to a face-down card.
_STOCK_GAPS, _BY_STOCK_COSTS = (0.7, 1.5, 4.0), (0.5, 2.5, 20.0)
#: The same by its distance from the middle of the table, as a share of most cards' distance.
_FROM_MIDDLE, _IN_MIDDLE_COSTS = (0.25, 0.5, 1.0), (1.0, 2.5, 12.0)
#: For each card width by which a piece is longer than a heap is: discards are not laid in a row.
_ROW_COST, _HEAP_LENGTH = 2.5, 0.6
#: A table has discards, so a card that lies like them should not fill a short hand.
_DISCARDS_BONUS = 2.0
#: For further discards that lie a card width or more from the heap.
_SECOND_HEAP_COST = 2.5
#: A grouping that costs less than this more than the best is too close to rule out.
_CLOSE = 1.5
#: In hands' worth of cards. A picture with more shows a table, which has a middle.
_TABLE_CARDS = 1.5
#: The search moves no piece to a hand further off than this.
_REACH = 3.0


class Hands(NamedTuple):
    """Indexes into the face-up cards."""

    hands: list[Members]
    #: The cards that could about as well be in another hand, or in none.
    contested: Members


def group_hands(
    faces: Array, backs: Array, hand_size: int, players: int | None = None, places: Sequence[complex] = ()
) -> Hands:
    """The hands among `faces`, the outlines of the face-up cards on the table.

    The face-down `backs` show where the stock is. `players` is how many hands to expect, and `places` where.
    """
    if not len(faces):
        return Hands([], _NONE)
    alone = players is None and not len(backs) and len(faces) <= _TABLE_CARDS * hand_size
    if alone and len(connected(gaps(faces) < _STRAY_GAPS[0])) == 1:
        return Hands([frozenset(range(len(faces)))], _NONE)  # The usual frame of a webcam needs no search.
    search = _Search(faces, backs, hand_size, players, places)
    best = min(map(search.improved, search.first_guesses()), key=search.cost)
    return Hands([search.cards_of(hand) for hand in best[1:]], search.cards_of(search.contested(best)))


def _twist(one: Array, other: Array) -> Array:
    """The angle between two headings, in radians."""
    return np.asarray(np.abs(np.angle(one * other.conj())) / 2)


def _pieces(faces: Array, gap: Array) -> list[Members]:
    (across, along), heading = offsets(faces), headings(faces)
    overlapping = (across < 1 - _OVERLAP) & (along < ASPECT / 2)
    aligned = _twist(heading[:, None], heading) < _SAME_HEADING
    return connected((gap < 0) & ((np.hypot(across, along) < _HEAPED) | (overlapping & aligned)))


class _Search:
    def __init__(
        self, faces: Array, backs: Array, hand_size: int, players: int | None, places: Sequence[complex]
    ) -> None:
        self._hand_size, self._players, self._places = hand_size, players, np.array(places)
        count, gap = len(faces), gaps(np.concatenate([faces, backs]))
        self.pieces = _pieces(faces, gap[:count, :count])
        rows = [sorted(piece) for piece in self.pieces]
        at, heading = centres(faces), headings(faces)
        self._counts = np.array([len(row) for row in rows])
        self._at = np.array([at[row].mean() for row in rows])
        self._heading = np.array([heading[row].sum() for row in rows])

        to_card = np.stack([gap[row].min(axis=0) for row in rows])
        self._gap = np.stack([to_card[:, row].min(axis=1) for row in rows])
        twist = (_twist(self._heading[:, None], self._heading) / _FULL_TWIST).clip(0, 1) ** 2
        lone = np.minimum.outer(self._counts, self._counts) == 1
        twist_cost = _TWIST_COST * twist * np.where(lone, _LONE_CARD_TWIST, 1)
        self._link = np.interp(self._gap, _GAPS, _GAP_COSTS) + twist_cost

        discards = np.interp(to_card[:, count:].min(axis=1, initial=np.inf), _STOCK_GAPS, _BY_STOCK_COSTS)
        if count > _TABLE_CARDS * hand_size:
            middle = middle_of(at)
            share = np.abs(self._at - middle) / (np.median(np.abs(at - middle)) + 1e-9)
            in_middle = np.interp(share, _FROM_MIDDLE, _IN_MIDDLE_COSTS)
            discards = np.minimum(discards + in_middle / 4, in_middle)
        length = np.array([np.abs(at[row][:, None] - at[row]).max() for row in rows])
        self._as_discards = discards + _ROW_COST * (length - _HEAP_LENGTH).clip(0)
        nearest = (self._gap + np.diag(np.full(len(rows), np.inf))).min(axis=1)
        self._as_strays = np.interp(nearest, _STRAY_GAPS, _STRAY_COSTS) * self._counts
        self._count = cache(lambda members: int(self._counts[list(members)].sum()))
        self._hand_cost, self._left_out_cost = cache(self._cost_of_hand), cache(self._cost_of_leaving_out)

    def cost(self, grouping: Grouping) -> float:
        left_out, *hands = grouping
        if not hands:
            return np.inf
        held = sum(map(self._count, hands))
        wrong = abs(held - self._hand_size * len(hands))
        cost = self._left_out_cost(left_out) + sum(map(self._hand_cost, hands))
        if self._players is not None:
            absent = self._players - len(hands)
            cost += _ABSENT_COST * absent if absent > 0 else -_EXTRA_HAND_COST * absent
            if absent > 0:  # They may have laid off every card.
                wrong = min(wrong, abs(held - self._hand_size * self._players))
        return cost + float(np.interp(wrong, _WRONG_TOTALS, _WRONG_TOTAL_COSTS))

    def first_guesses(self) -> list[Grouping]:
        """Join the nearest pieces first, and keep each union's cheapest grouping for each number of hands."""
        tables = {frozenset([k]): self._choices(frozenset([k]), []) for k in range(len(self.pieces))}
        for one, other in sorted(combinations(range(len(self.pieces)), 2), key=self._link.__getitem__):
            first, second = (next(members for members in tables if k in members) for k in (one, other))
            if first != second:
                left, right = tables.pop(first), tables.pop(second)
                apart = [[a[0] | b[0], *a[1:], *b[1:]] for a in left for b in right]
                tables[first | second] = self._choices(first | second, apart)
        (groupings,) = tables.values()
        return sorted((each for each in groupings if len(each) > 1), key=self.cost)[:2]

    def improved(self, grouping: Grouping) -> Grouping:
        while True:
            best = min((changed for _, changed in self._moves(grouping)), key=self.cost, default=grouping)
            if self.cost(best) > self.cost(grouping) - 1e-9:
                return grouping
            grouping = best

    def contested(self, best: Grouping) -> Members:
        limit, hands = self.cost(best) + _CLOSE, set(best[1:])
        moves = self._moves(best)
        return _NONE.union(
            *(part for part, other in moves if self.cost(other) < limit and set(other[1:]) != hands)
        )

    def cards_of(self, members: Members) -> Members:
        return _NONE.union(*(self.pieces[piece] for piece in members))

    def _choices(self, members: Members, apart: list[Grouping]) -> list[Grouping]:
        def own_cost(grouping: Grouping) -> float:
            return self._left_out_cost(grouping[0]) + sum(map(self._hand_cost, grouping[1:]))

        dearest_first = sorted([[members], [_NONE, members], *apart], key=own_cost, reverse=True)
        return list({len(grouping): grouping for grouping in dearest_first}.values())

    def _moves(self, grouping: Grouping) -> Iterator[tuple[Members, Grouping]]:
        """Each piece or end of a hand, and the groupings that move it to a near hand, a new one or none."""
        grouping = [*grouping, _NONE]
        near = [self._gap[list(members)].min(axis=0, initial=np.inf) < _REACH for members in grouping]
        for source, members in enumerate(grouping[:-1]):
            for moved in self._parts(members):
                for target, others in enumerate(grouping):
                    if target != source and (target == 0 or not others or near[target][list(moved)].any()):
                        changed = {source: members - moved, target: others | moved}
                        left_out, *hands = (changed.get(k, part) for k, part in enumerate(grouping))
                        yield moved, [left_out, *filter(None, hands)]

    def _parts(self, members: Members) -> set[Members]:
        """Each piece, and the pieces on either side of every straight cut along or across the cards."""
        pieces = np.array(sorted(members), int)
        at = self._at[pieces] / np.exp(0.5j * np.angle(self._heading[pieces].sum()))
        orders = [pieces[np.argsort(side)].tolist() for side in (at.real, -at.real, at.imag, -at.imag)]
        ends = {frozenset(order[: k + 1]) for order in orders for k in range(len(order))}
        return ends | {frozenset([piece]) for piece in members}

    def _cost_of_leaving_out(self, members: Members) -> float:
        if not members:
            return 0.0
        pieces = list(members)
        heap = min(pieces, key=self._as_discards.__getitem__)
        discards = self._as_discards[pieces] + _SECOND_HEAP_COST * self._gap[heap, pieces].clip(0, 1)
        bonus = np.clip(2 * _DISCARDS_BONUS - self._as_discards[heap], 0, _DISCARDS_BONUS)
        return float(np.minimum(discards, self._as_strays[pieces]).sum() - bonus)

    def _cost_of_hand(self, members: Members) -> float:
        pieces = list(members)
        cost = _HAND_COST + sum(spanning_gaps(self._link[np.ix_(pieces, pieces)]))
        cost += np.interp(abs(self._count(members) - self._hand_size), _MISCOUNTS, _MISCOUNT_COSTS)
        at = self._at[pieces] / np.exp(0.5j * np.angle(self._heading[pieces].sum()))
        cost += _DEPTH_COST * max(0, min(np.ptp(at.imag) - _TWO_LINES, np.ptp(at.real)))
        if len(self._places):
            middle = np.average(self._at[pieces], weights=self._counts[pieces])
            cost += min(_OFF_PLACE_COST * np.abs(self._places - middle).min() ** 2, _MOST_OFF_PLACE_COST)
        return float(cost)
