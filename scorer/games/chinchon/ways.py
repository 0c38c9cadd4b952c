"""The ways in which a seat may lay down, given its pins and the cards that others have laid on its melds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.deal import Deal, Lying, PinnedMeld, signature
from scorer.games.chinchon.layoffs import Addition, LayOffs, Spread, chains
from scorer.games.chinchon.melds import (
    Held,
    HeldCards,
    Meld,
    MeldRules,
    Melds,
    arrangements,
    as_hand,
    lies_as,
)


class Way(NamedTuple):
    """One way for a player to lay down."""

    melds: Melds
    #: Their cards that are in none of those melds.
    rest: HeldCards
    #: Other players' cards that already lie on those melds, each meld going by its index in `melds`.
    received: tuple[Addition, ...] = ()

    @property
    def with_received(self) -> Melds:
        """The melds as they lie, with the cards received after their own."""
        added = {addition.meld: addition.cards for addition in self.received}
        return tuple(Meld(meld.is_run, meld.cards + added.get(n, ())) for n, meld in enumerate(self.melds))

    @property
    def chains(self) -> list[HeldCards]:
        """The cards received at each end of each meld, from the meld outwards."""
        found = (chain for added in self.received for chain in chains(self.melds[added.meld], added.cards))
        return [tuple(laid.held for laid in chain) for chain in found if chain]


def ways_to_lay_down(deal: Deal, index: int, rules: MeldRules) -> list[Way]:
    """Those that match how the cards lie come first."""
    seat = deal.seats[index]
    received = as_hand(held for other in deal.seats for held in other.given if held.onto == index)
    ways = [
        Way(melds, rest)
        for melds, rest in arrangements(seat.to_play, rules)
        if seat.melds is None or as_pinned(melds, seat.melds)
    ]
    if received or seat.together or seat.safe:
        placings = (
            ways_with(way.melds, way.rest, received, seat.together + seat.safe, rules) for way in ways
        )
        ways = [way for each in placings for way in _best_for_givers(deal, each)]
    if received and not deal.rules.go_round_again:
        ways = [way for way in ways if all(map(_in_turn, way.chains))]
    if seat.lying:
        likeness = cache(lambda meld: _likeness(meld, seat.lying))
        ways.sort(key=lambda way: -sum(map(likeness, way.melds)))
    return ways


def _best_for_givers(deal: Deal, placings: Iterable[Way]) -> list[Way]:
    """A card that fits two melds went where its player could build on it with their loose cards."""
    ways, rules = list(placings), MeldRules.of(deal.rules)
    if len(ways) < 2:
        return ways

    def gain(way: Way) -> int:
        points = 0
        for index, cards, _ in way.received:
            ends = chains(way.melds[index], cards) if way.melds[index].is_run else ((), ())
            for end, step in zip(ends, (1, -1), strict=True):
                if end and 0 <= (at := rules.ranks.index(end[-1].face.rank) + step) < len(rules.ranks):
                    following = Card(rules.ranks[at], end[-1].face.suit)
                    _, loose = arrangements(deal.seats[end[-1].held.laid_by].to_play, rules)[0]
                    if Held(following) in loose:
                        points += deal.rules.value(following)
        return points

    most = max(map(gain, ways))
    return [way for way in ways if gain(way) == most]


def ways_with(
    melds: Melds, rest: HeldCards, received: HeldCards, together: Sequence[PinnedMeld], rules: MeldRules
) -> Iterator[Way]:
    """Each way to put all the received cards on these melds that keeps each of `together` in one meld."""
    if len(melds) < len(together):
        return
    ways = [Way(melds, rest)]
    if received:
        targets = enumerate(Spread.of(meld, 0, rules) for meld in melds)
        layoffs = LayOffs(targets, received, rules, len)
        if layoffs.least(received) > 0:
            return
        ways = [Way(melds, rest, additions) for additions, _ in layoffs.ways(received)]
    for way in ways:
        if not together or _holds(way.with_received, together):
            yield way


def as_pinned(melds: Melds, pins: tuple[PinnedMeld, ...]) -> bool:
    """Whether these are exactly the pinned melds."""
    return len(melds) == len(pins) and any(
        all(signature(meld) in pin for meld, pin in zip(order, pins, strict=True))
        for order in permutations(melds)
    )


def _holds(melds: Melds, parts: Sequence[PinnedMeld]) -> bool:
    """Whether each of `parts` is within a meld of its own."""
    return any(all(map(_within, parts, order)) for order in permutations(melds, len(parts)))


def _within(part: PinnedMeld, meld: Meld) -> bool:
    is_run, cards = signature(meld)
    return any(
        run == is_run and len(wanted) <= len(cards) and (wanted == cards or Counter(wanted) <= Counter(cards))
        for run, wanted in part
    )


def _in_turn(chain: HeldCards) -> bool:
    """With one turn each, a lay-off cannot build on a later player's."""
    return all(inner.laid_by <= outer.laid_by for inner, outer in pairwise(chain))


def _likeness(meld: Meld, lying: Lying) -> int:
    """How much the table looks like this meld: its cards touch, are in order, and lie apart from the rest."""
    size, cards = len(meld.cards), sorted(laid.held.card for laid in meld.cards)
    best = 0
    for cluster in lying:
        for start in range(len(cluster) - size + 1):
            window = list(cluster[start : start + size])
            if sorted(window) == cards:
                in_order = 2 if lies_as(meld, window) else 0
                apart = 1 if size == len(cluster) else 0
                best = max(best, 2 + in_order + apart)
    return best * size
