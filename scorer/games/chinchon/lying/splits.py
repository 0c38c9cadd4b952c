"""Ways to split the cards in front of one seat into its own and those that others laid off on it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

from scorer.games.chinchon.cards import Card, in_order
from scorer.games.chinchon.closing import Close, close_of, loose_points
from scorer.games.chinchon.deal import Lying, PinnedMeld, signature
from scorer.games.chinchon.melds import (
    HAND_SIZE,
    SMALLEST_MELD,
    Held,
    HeldCards,
    Meld,
    MeldRules,
    Melds,
    arrangements,
    lies_as,
    melds_in,
    plain_hand,
    readings,
)
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.ways import Way, as_pinned, ways_with

Cards = tuple[Card, ...]
#: Stands in for a card that the closer laid off, until a history says which. No card is cheaper.
_CHEAPEST_CARD = Held(Card(1, "c"))


def highest_first(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank, in_order(card)), reverse=True))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    return highest_first((Counter(cards) - Counter(taken)).elements())


class SeatCards(NamedTuple):
    """The cards in front of one seat."""

    rules: HouseRules
    cards: Cards
    #: Its runs of touching cards; empty if those are not known.
    lying: Lying
    pinned: tuple[PinnedMeld, ...] | None
    #: None for anyone but the closer.
    closer_total: int | None


@dataclass(frozen=True, eq=False)
class Split:
    """These of a seat's cards are other players' lay-offs, and the rest are its own."""

    received: Cards = ()
    #: The cheapest ways to lay the own cards down that take every lay-off.
    ways: tuple[Way, ...] = ()
    #: Only for the closer.
    close: Close | None = None
    #: The melds that lie as such, and so are not broken up.
    safe: tuple[PinnedMeld, ...] = ()
    #: Whether the player gave no points away by laying down so, or is seen to have done it.
    sensible: bool = True
    #: Whether the cards that it leaves loose are just those that lie apart.
    as_it_lies: bool = False

    @cached_property
    def loose(self) -> set[Card]:
        """The cards that are loose in any of its ways."""
        return {held.card for way in self.ways for held in way.rest}

    @cached_property
    def effect(self) -> object:
        """Equal for splits that must score alike. Melds that are not safe may be broken up for a lay-off."""
        bonus = None if self.close is None or self.close.outcome == "closed" else self.close
        left = frozenset((way.rest, frozenset(map(signature, way.with_received))) for way in self.ways)
        whole = all(len(way.melds) == len(self.safe) for way in self.ways)
        return bonus, left, () if whole else self.received


@lru_cache(maxsize=512)
def _lying_as(cluster: Cards, rules: MeldRules) -> list[Meld]:
    """The melds that these touching cards make. Where their order shows a wild's place, that decides."""
    possible = readings(cluster, rules, longest=len(rules.ranks))
    return [meld for meld in possible if lies_as(meld, list(cluster))] or possible


@lru_cache(maxsize=128)
def receivable(seat: SeatCards) -> list[Cards]:
    """Each set of cards that may have been laid off here: the fewest first, and then the highest."""
    rules = MeldRules.of(seat.rules)
    on_one_meld: set[Cards] = {()}
    for cluster in seat.lying or [seat.cards]:
        melds = _lying_as(cluster, rules) if seat.lying else []
        for meld in melds or [meld for meld, _ in melds_in(plain_hand(cluster), rules)]:
            on_one_meld.update(_beyond_the_first_cards(meld))
    # Seven cards make at most two melds.
    sizes = range(len(seat.cards) - HAND_SIZE, max(0, len(seat.cards) - SMALLEST_MELD) + 1)
    pairs = combinations_with_replacement(on_one_meld, 2)
    on_both = {tuple(sorted(one + other)) for one, other in pairs if len(one) + len(other) in sizes}
    here = Counter(seat.cards)
    found = [highest_first(cards) for cards in on_both if all(cards.count(c) <= here[c] for c in cards)]
    return sorted(sorted(found, reverse=True), key=len)


def _beyond_the_first_cards(meld: Meld) -> Iterator[Cards]:
    """What is left of a meld without the three or more cards that its owner may have laid it with."""
    cards = tuple(laid.held.card for laid in meld.cards)
    if meld.is_run:
        for start in range(len(cards)):
            for end in range(start + SMALLEST_MELD, min(len(cards), start + HAND_SIZE) + 1):
                yield tuple(sorted(cards[:start] + cards[end:]))
    elif len(cards) > SMALLEST_MELD:
        yield from ((card,) for card in cards)


@lru_cache(maxsize=2048)
def split_off(seat: SeatCards, received: Cards) -> Split | None:
    """None if the other cards make no melds that take these, or no close for the closer."""
    rules = MeldRules.of(seat.rules)
    lying = {cluster: melds for cluster in seat.lying if (melds := _lying_as(cluster, rules))}
    safe = tuple(frozenset(map(signature, lying[cluster])) for cluster in seat.lying if cluster in lying)
    layoffs = plain_hand(received)
    for place, (close, tied) in enumerate(_cheapest_first(seat, plain_hand(without(seat.cards, received)))):
        ways = tuple(
            way
            for melds, rest in tied
            if seat.pinned is None or as_pinned(melds, seat.pinned)
            for way in ways_with(melds, rest, layoffs, safe, rules)
        )
        if ways:
            seen = bool(safe) and Counter(received) <= Counter(chain(*lying))
            sensible = place == 0 or seen or seat.pinned is not None
            return Split(
                received, ways, close, safe, sensible, any(_lies_so(way, seat.lying) for way in ways)
            )
    return None


def _cheapest_first(
    seat: SeatCards, own: HeldCards
) -> list[tuple[Close | None, list[tuple[Melds, HeldCards]]]]:
    """Every way to lay these cards down, grouped by what it costs, with the close that it makes."""
    given = (_CHEAPEST_CARD,) * (HAND_SIZE - len(own))
    by_cost: dict[tuple[int, ...], tuple[Close | None, list[tuple[Melds, HeldCards]]]] = {}
    for melds, rest in arrangements(own, MeldRules.of(seat.rules)):
        if seat.closer_total is None:
            by_cost.setdefault((loose_points(rest, seat.rules),), (None, []))[1].append((melds, rest))
        elif (
            close := close_of(melds, rest + given, seat.rules, seat.closer_total)
        ).outcome != "invalid_close":
            by_cost.setdefault(close.merit, (close, []))[1].append((melds, rest))
    return [by_cost[cost] for cost in sorted(by_cost)]


def _lies_so(way: Way, lying: Lying) -> bool:
    """Whether no loose card touches a meld, and no meld takes a card from elsewhere."""
    if not lying:
        return False
    loose = Counter(held.card for held in way.rest)
    apart = sum((cluster for cluster in map(Counter, lying) if cluster <= loose), Counter[Card]())
    return apart >= loose and melds_lie_so(way.with_received, lying)


def melds_lie_so(melds: Melds, lying: Lying) -> bool:
    """Whether the cards of each meld touch."""
    wanted = (Counter(laid.held.card for laid in meld.cards) for meld in melds)
    return all(any(cards <= Counter(cluster) for cluster in lying) for cards in wanted)


def sensible(splits: Sequence[Split]) -> list[Split]:
    """Any end of a long run could be called a loose card, but nobody gives points away like that.

    A split that is not sensible is kept only if it needs fewer lay-offs than any that is.
    """
    fewest = min((len(split.received) for split in splits if split.sensible), default=None)
    return [split for split in splits if fewest is None or split.sensible or len(split.received) < fewest]
