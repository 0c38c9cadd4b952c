"""The best lay-offs for one player onto the melds that are on the table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scorer.chinchon.cards import Card
from scorer.chinchon.melds import FULL_GROUP, Hand, Held, Laid, Meld, MeldRules, group_fillers, run_fillers


class Spread(NamedTuple):
    """A meld on the table, reduced to what decides which cards can join it."""

    owner: int
    #: Empty for a group.
    suit: str
    #: A group's rank, or the index among the ranks of a run's low end.
    low: int
    size: int
    wilds: int

    @classmethod
    def of(cls, meld: Meld, owner: int, rules: MeldRules) -> Spread:
        rank, suit = meld.cards[0].face
        if meld.is_run:
            return cls(owner, suit, rules.ranks.index(rank), len(meld.cards), meld.wilds)
        return cls(owner, "", rank, len(meld.cards), meld.wilds)

    def ends(self, ranks: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The free ranks above a run and below it, each from the run outwards."""
        return ranks[self.low + self.size :], ranks[: self.low][::-1]


Table = tuple[Spread, ...]


class Addition(NamedTuple):
    """Cards that one player adds to one meld, in the order in which they can go down."""

    meld: int
    cards: tuple[Laid, ...]
    result: Spread


class LayOffs:
    """Finds the cheapest lay-offs by trying each meld in turn, remembering the best for each remainder."""

    def __init__(
        self,
        targets: Iterable[tuple[int, Spread]],
        hand: Hand,
        rules: MeldRules,
        cost: Callable[[Hand], int],
        allowed: Callable[[Laid, int], bool],
    ) -> None:
        self._rules, self._cost, self._allowed = rules, cost, allowed
        cards = {held.card for held in hand}
        self._targets = [target for target in targets if self._within_reach(target[1], cards)]
        self._least: dict[tuple[int, Hand], int] = {}
        self._options: dict[tuple[int, Hand], list[tuple[Addition, Hand]]] = {}

    @property
    def work(self) -> int:
        """How much has been worked out so far, in units of about one move."""
        return len(self._options) // 2

    def least(self, hand: Hand, start: int = 0) -> int:
        """The lowest cost that `hand` can be brought down to."""
        if not hand or start == len(self._targets):
            return self._cost(hand)
        known = self._least.get((start, hand))
        if known is None:
            known = min(self.least(rest, start + 1) for _, rest in self._additions(start, hand))
            self._least[start, hand] = known
        return known

    def ways(self, hand: Hand, start: int = 0) -> Iterator[tuple[tuple[Addition, ...], Hand]]:
        """Each way to reach that cost, with the cards left. Earlier melds are preferred."""
        if not hand or start == len(self._targets):
            yield (), hand
            return
        least = self.least(hand, start)
        for addition, rest in self._additions(start, hand):
            if self.least(rest, start + 1) == least:
                for later, left in self.ways(rest, start + 1):
                    yield (addition, *later) if addition.cards else later, left

    def _within_reach(self, spread: Spread, cards: set[Card]) -> bool:
        if not cards.isdisjoint(self._rules.wilds):
            return True
        if not spread.suit:
            return spread.size < FULL_GROUP and any(card.rank == spread.low for card in cards)
        return any(end and (end[0], spread.suit) in cards for end in spread.ends(self._rules.ranks))

    def _additions(self, index: int, hand: Hand) -> list[tuple[Addition, Hand]]:
        """Everything that may be added to one meld, adding nothing last."""
        known = self._options.get((index, hand))
        if known is None:
            meld, spread = self._targets[index]
            known = self._options[index, hand] = []
            for cards, below, rest in self._fitting(spread, hand):
                wilds = spread.wilds + sum(laid.wild for laid in cards)
                if wilds <= self._rules.max_wilds and all(self._allowed(c, spread.owner) for c in cards):
                    result = Spread(
                        spread.owner, spread.suit, spread.low - below, spread.size + len(cards), wilds
                    )
                    known.append((Addition(meld, cards, result), rest))
        return known

    def _fitting(self, spread: Spread, hand: Hand) -> Iterator[tuple[tuple[Laid, ...], int, Hand]]:
        """Cards that fit, how many of them go below a run, and the cards left."""
        wilds = self._rules.wilds
        if not spread.suit:
            for cards, rest in group_fillers(hand, spread.low, FULL_GROUP - spread.size, wilds):
                yield cards, 0, rest
            return
        above, below = spread.ends(self._rules.ranks)
        for top, rest in run_fillers(hand, above, spread.suit, wilds):
            for bottom, left in run_fillers(rest, below, spread.suit, wilds):
                yield top + bottom, len(bottom), left


def takes_all(melds: Iterable[Meld], cards: tuple[Held, ...], rules: MeldRules) -> bool:
    """Whether all of `cards` fit onto these melds, leaving aside whose turn it is."""
    targets = enumerate(Spread.of(meld, 0, rules) for meld in melds)
    return LayOffs(targets, cards, rules, len, lambda laid, owner: True).least(cards) == 0
