"""The best lay-offs for one player onto the melds that are on the table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.melds import (
    FULL_GROUP,
    HeldCards,
    Laid,
    Meld,
    MeldRules,
    as_hand,
    group_fillers,
    run_fillers,
)


class Spread(NamedTuple):
    """A meld on the table, reduced to what decides which cards can join it."""

    owner: int
    #: Empty for a group.
    suit: str
    #: A group's rank, or the index among the ranks of a run's low end.
    low: int
    size: int
    wilds: int
    #: The first turn at which a card may go above a run, and below it. Nobody can build on a card that lies
    #: there until the turn of the player who laid it.
    opens: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, meld: Meld, owner: int, rules: MeldRules) -> Spread:
        rank, suit = meld.cards[0].face
        if meld.is_run:
            return cls(owner, suit, rules.ranks.index(rank), len(meld.cards), meld.wilds)
        return cls(owner, "", rank, len(meld.cards), meld.wilds)

    def ends(self, ranks: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The free ranks above a run and below it, each from the run outwards."""
        return ranks[self.low + self.size :], ranks[: self.low][::-1]

    def reach(self, cards: set[Card], wilds: int, ranks: tuple[int, ...]) -> list[Card]:
        """Those of `cards` that could join this meld, with so many wilds to bridge gaps."""
        if not self.suit:
            return [card for card in cards if card.rank == self.low] if self.size < FULL_GROUP else []
        found = []
        for end in self.ends(ranks):
            gaps = 0
            for rank in end:
                if (rank, self.suit) in cards:
                    found.append(Card(rank, self.suit))
                elif (gaps := gaps + 1) > wilds:
                    break
        return found


Table = tuple[Spread, ...]


class Addition(NamedTuple):
    """Cards that one player adds to one meld, in the order in which they can go down."""

    meld: int
    cards: tuple[Laid, ...]
    result: Spread


class LayOffs:
    """Finds the cheapest lay-offs by trying each meld in turn, remembering the best for each remainder.

    It is made for a whole hand, and then answers for any part of it. Most cards fit nowhere, and are set
    aside first, so that parts which differ only in those cards are solved once.
    """

    def __init__(
        self,
        targets: Iterable[tuple[int, Spread]],
        hand: HeldCards,
        rules: MeldRules,
        cost: Callable[[HeldCards], int],
        allowed: Callable[[Laid, Spread], bool] | None = None,
    ) -> None:
        self._rules, self._cost, self._allowed = rules, cost, allowed
        self._least: dict[tuple[int, HeldCards], int] = {}
        self._options: dict[tuple[int, HeldCards], list[tuple[Addition, HeldCards]]] = {}
        cards = {held.card for held in hand}
        wilds = sum(held.card in rules.wilds for held in hand)
        self._targets: list[tuple[int, Spread]] = []
        self._useful = set(rules.wilds)
        for meld, spread in targets:
            reach = spread.reach(cards, wilds, rules.ranks)
            if reach or wilds:
                self._targets.append((meld, spread))
                self._useful.update(reach)

    @property
    def work(self) -> int:
        """How much has been worked out so far, in units of about one move."""
        return len(self._options) // 2

    def at_best(self, hand: HeldCards) -> int:
        """A quick bound on `least`: the cost of the cards that fit nowhere."""
        return self._cost(tuple([held for held in hand if held.card not in self._useful]))

    def least(self, hand: HeldCards) -> int:
        """The lowest cost that `hand` can be brought down to."""
        return self.at_best(hand) + self._least_from(0, tuple([h for h in hand if h.card in self._useful]))

    def ways(self, hand: HeldCards) -> Iterator[tuple[tuple[Addition, ...], HeldCards]]:
        """Each way to reach that cost, with the cards left. Earlier melds are preferred."""
        aside = tuple([held for held in hand if held.card not in self._useful])
        for additions, left in self._ways_from(0, tuple([h for h in hand if h.card in self._useful])):
            yield additions, as_hand(aside + left) if left else aside

    def _least_from(self, start: int, hand: HeldCards) -> int:
        if not hand or start == len(self._targets):
            return self._cost(hand)
        least = self._least.get((start, hand))
        if least is None:
            least = self._cost(hand)
            for _, rest in self._additions(start, hand):
                least = min(least, self._least_from(start + 1, rest))
                if not least:
                    break
            self._least[start, hand] = least
        return least

    def _ways_from(self, start: int, hand: HeldCards) -> Iterator[tuple[tuple[Addition, ...], HeldCards]]:
        if not hand or start == len(self._targets):
            yield (), hand
            return
        least = self._least_from(start, hand)
        for addition, rest in self._additions(start, hand):
            if self._least_from(start + 1, rest) == least:
                for later, left in self._ways_from(start + 1, rest):
                    yield (addition, *later) if addition.cards else later, left

    def _additions(self, index: int, hand: HeldCards) -> list[tuple[Addition, HeldCards]]:
        """Everything that may be added to one meld, adding nothing last."""
        known = self._options.get((index, hand))
        if known is None:
            meld, spread = self._targets[index]
            known = self._options[index, hand] = [
                (Addition(meld, cards, result), rest)
                for cards, result, rest in _fitting(spread, hand, self._rules)
                if not (cards and self._allowed) or all(self._allowed(laid, spread) for laid in cards)
            ]
        return known


@lru_cache(maxsize=512)
def _fitting(
    spread: Spread, hand: HeldCards, rules: MeldRules
) -> list[tuple[tuple[Laid, ...], Spread, HeldCards]]:
    """Each set of cards that fits a meld, the meld that results, and the cards left."""
    if spread.suit:
        above, below = spread.ends(rules.ranks)
        ways = [
            (top + bottom, spread.low - len(bottom), left)
            for top, rest in run_fillers(hand, above, spread.suit, rules.wilds)
            for bottom, left in run_fillers(rest, below, spread.suit, rules.wilds)
        ]
    else:
        groups = group_fillers(hand, spread.low, FULL_GROUP - spread.size, rules.wilds)
        ways = [(cards, spread.low, rest) for cards, rest in groups]
    return [
        (cards, Spread(spread.owner, spread.suit, low, spread.size + len(cards), wilds, spread.opens), rest)
        for cards, low, rest in ways
        if (wilds := spread.wilds + sum(laid.wild for laid in cards)) <= rules.max_wilds
    ]


def chains(meld: Meld, added: tuple[Laid, ...]) -> tuple[tuple[Laid, ...], tuple[Laid, ...]]:
    """The cards added above a run and those below it, each from the run outwards. A group has only one."""
    low = meld.cards[0].face.rank
    above = tuple(laid for laid in added if laid.face.rank >= low)
    return above, added[len(above) :]
