"""The ways in which a seat may lay down, given its pins, with those that match how the cards lie first."""

from functools import cache
from itertools import permutations

from scorer.games.chinchon.deal import Deal, Lying, PinnedMeld, signature
from scorer.games.chinchon.layoffs import takes_all
from scorer.games.chinchon.melds import Hand, Meld, MeldRules, Melds, arrangements, as_hand, lies_as


def ways_to_lay_down(deal: Deal, index: int, rules: MeldRules) -> list[tuple[Melds, Hand]]:
    seat = deal.seats[index]
    ways = list(arrangements(seat.hand, rules))
    if seat.melds is not None:
        ways = [way for way in ways if as_pinned(way[0], seat.melds)]
    if received := as_hand(held for other in deal.seats for held in other.hand if held.lies_at == index):
        ways = [way for way in ways if takes_all(way[0], received, rules)]
    if seat.lying:
        likeness = cache(lambda meld: _likeness(meld, seat.lying))
        ways.sort(key=lambda way: -sum(map(likeness, way[0])))
    return ways


def as_pinned(melds: Melds, pins: tuple[PinnedMeld, ...]) -> bool:
    return len(melds) == len(pins) and any(
        all(signature(meld) in pin for meld, pin in zip(order, pins, strict=True))
        for order in permutations(melds)
    )


def _likeness(meld: Meld, lying: Lying) -> int:
    """How much the table looks like this meld: its cards touch, are in order, and lie apart from the rest."""
    size, cards = len(meld.cards), sorted(laid.held.card for laid in meld.cards)
    best = 0
    for cluster in lying:
        for start in range(len(cluster) - size + 1):
            window = list(cluster[start : start + size])
            if sorted(window) == cards:
                best = max(best, 2 + 2 * lies_as(meld, window) + (size == len(cluster)))
    return best * size
