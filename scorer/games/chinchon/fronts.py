"""The cards in front of one seat, once people have laid off: which may be its own, and which received?"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from scorer.games.chinchon.cards import Card, in_order
from scorer.games.chinchon.choices import as_pinned
from scorer.games.chinchon.closing import Close, judge, loose_points
from scorer.games.chinchon.deal import Lying, PinnedMeld
from scorer.games.chinchon.layoffs import takes_all
from scorer.games.chinchon.melds import (
    FULL_GROUP,
    HAND_SIZE,
    NOBODY,
    SMALLEST_MELD,
    Hand,
    Held,
    MeldRules,
    Melds,
    arrangements,
    as_hand,
    plain_hand,
)
from scorer.games.chinchon.rules import HouseRules

Cards = tuple[Card, ...]
#: Stands in for a card that the closer laid off, not yet known. No card is cheaper.
_UNKNOWN_LAYOFF = Held(Card(1, "c"), lies_at=0)


def highest_first(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank, in_order(card)), reverse=True))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    return highest_first((Counter(cards) - Counter(taken)).elements())


class Split(NamedTuple):
    """One way to read a front: these cards are other players' lay-offs, and the rest are its own."""

    received: Cards = ()
    #: The cheapest ways to lay the own cards down that take every lay-off, and what those leave loose.
    melds: tuple[Melds, ...] = ()
    loose: frozenset[Cards] = frozenset()
    #: Only for the closer.
    close: Close | None = None
    #: Whether the own cards could have scored no less.
    best: bool = True

    def scores_as(self, other: "Split") -> bool:
        """Whether nothing can come of this split that cannot come of `other`."""
        bonuses = {None if not c or c.outcome == "closed" else c for c in (self.close, other.close)}
        return len(bonuses) == 1 and self.loose <= other.loose

    def lies_as(self, lying: Lying) -> bool:
        """Whether no loose card touches a meld."""
        for loose in map(Counter, self.loose):
            apart = Counter(card for cluster in lying if Counter(cluster) <= loose for card in cluster)
            if apart >= loose:
                return True
        return False


class Front(NamedTuple):
    """What lies in front of a seat, by what the table has said of it."""

    rules: HouseRules
    unexplained: Cards
    #: Said to be this player's, with those that lie in front of others.
    own: Hand
    #: Said to be other players' lay-offs.
    received: Cards
    pins: tuple[PinnedMeld, ...] | None
    #: None for anyone but the closer.
    closer_total: int | None

    @property
    def surplus(self) -> int:
        return len(self.unexplained) + len(self.own) - HAND_SIZE

    @property
    def possible_layoffs(self) -> Cards:
        """The unexplained cards that have enough neighbours here to be lying on a meld."""
        rules = self.rules
        here = [*self.unexplained, *self.received, *(held.card for held in self.own)]
        wilds = sum(map(rules.is_wild, here))

        def has_neighbours(card: Card) -> bool:
            at = rules.ranks.index(card.rank)
            near = rules.ranks[max(0, at - SMALLEST_MELD) : at + SMALLEST_MELD + 1]
            in_run = sum((rank, card.suit) in here for rank in near)
            return max(in_run, sum(other.rank == card.rank for other in here)) + wilds >= FULL_GROUP

        return tuple(card for card in self.unexplained if rules.is_wild(card) or has_neighbours(card))


@lru_cache(maxsize=128)
def splits(front: Front) -> tuple[Split, ...]:
    """The splits worth believing, those with the fewest lay-offs first."""
    found = list(_possible_splits(front._replace(pins=None)))
    if front.pins is not None:
        # Pins that fit no split are left for the search to refuse, with the reason.
        found = [pinned for split in found if (pinned := _split(front, split.received))] or found
    elif front.closer_total is not None and front.surplus > 0:
        found = [split for split in found if split.best]
    # Any end of a long run could be called a loose card, but nobody gives points away like that.
    fewest = min((len(split.received) for split in found if split.best), default=len(front.unexplained) + 1)
    return tuple(split for split in found if split.best or len(split.received) < fewest)


def _possible_splits(front: Front) -> Iterator[Split]:
    """A lay-off that touches a meld could have been part of it, so each split extends a smaller one."""
    cards = front.possible_layoffs
    may_lay_off = front.closer_total is None or (front.rules.closer_lays_off and front.rules.go_round_again)
    subsets: list[Cards] = list(combinations(cards, max(0, front.surplus)))
    while subsets:
        found = {subset: _split(front, subset) for subset in dict.fromkeys(subsets)}
        yield from filter(None, found.values())
        # A card that is said to be a lay-off may be built on one that nobody has spoken of yet.
        may_fill_a_gap = (
            front.received and len(subsets[0]) == max(0, front.surplus) and not any(found.values())
        )
        subsets = [
            highest_first([*subset, card])
            for subset, split in found.items()
            if may_lay_off and (split or may_fill_a_gap or _lacks_only_a_close(front, subset))
            for card in without(cards, subset)
        ]


def _lacks_only_a_close(front: Front, received: Cards) -> bool:
    """A card beyond one that is said to be a lay-off counts as loose, until it is taken for one too."""
    is_closer = front.closer_total is not None
    return bool(is_closer and front.received and _split(front._replace(closer_total=None), received))


def _split(front: Front, received: Cards) -> Split | None:
    rules, meld_rules = front.rules, MeldRules.of(front.rules)
    hand = as_hand([*map(Held, without(front.unexplained, received)), *front.own])
    layoffs = plain_hand([*front.received, *received])
    unknown = (_UNKNOWN_LAYOFF,) * (HAND_SIZE - len(hand))
    by_cost: dict[tuple[int, ...], list[tuple[Melds, Hand, Close | None]]] = {}
    for melds, loose in arrangements(hand, meld_rules):
        if front.closer_total is None:
            by_cost.setdefault((loose_points(loose, rules),), []).append((melds, loose, None))
        elif (close := judge(melds, loose + unknown, rules, front.closer_total)).outcome != "invalid_close":
            by_cost.setdefault(close.merit, []).append((melds, loose, close))
    for cost in sorted(by_cost):
        ways = [
            way
            for way in by_cost[cost]
            if (front.pins is None or as_pinned(way[0], front.pins))
            and (not layoffs or takes_all(way[0], layoffs, meld_rules))
        ]
        if ways:
            kept = (tuple(held.card for held in loose if held.lies_at == NOBODY) for _, loose, _ in ways)
            return Split(
                received, tuple(w[0] for w in ways), frozenset(kept), ways[0][2], cost == min(by_cost)
            )
    return None
