"""Every way in which lay-offs can have brought hands of seven to the table as it lies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from scorer.games.chinchon.cards import JOKER, Card
from scorer.games.chinchon.deal import layoff_bar
from scorer.games.chinchon.fronts import Split, without
from scorer.games.chinchon.layoffs import takes_all
from scorer.games.chinchon.melds import MeldRules, plain_hand
from scorer.games.chinchon.rules import HouseRules

#: How many ways to count the lay-offs are tried. Only eight hands full of long runs have more.
MOST_COUNTS = 600


class Moved(NamedTuple):
    """A card that lies in front of one seat and came from another."""

    card: Card
    onto: int
    by: int


class History(NamedTuple):
    #: Besides those that the table told of.
    moved: tuple[Moved, ...]
    #: By seat.
    splits: tuple[Split, ...]


@dataclass(frozen=True)
class Histories:
    """Iterates over the histories, those with the fewest lay-offs first. Anyone may both give and receive."""

    rules: HouseRules
    #: By seat, the closer first: how its front can be read, and how many cards over seven it has.
    splits: tuple[Sequence[Split], ...]
    surplus: tuple[int, ...]
    told: tuple[Moved, ...]
    #: How many lay-offs there may be besides those.
    sizes: range = range(100)
    #: Without this, the rules on who may lay off, and when, are left out.
    legal: bool = True

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __iter__(self) -> Iterator[History]:
        if self.legal and not all(self._may_lay(moved) for moved in self.told):
            return
        splits = [list(filter(self._allowed, options)) for options in self.splits]
        counts = [
            sorted({len(split.received) for split in options if len(split.received) >= surplus})
            for options, surplus in zip(splits, self.surplus, strict=True)
        ]
        if not all(counts):
            return
        sizes = range(sum(map(min, counts)), sum(map(max, counts)) + 1)
        every = (needs for size in sizes if size in self.sizes for needs in _adding_up(counts, size))
        for needs in islice(every, MOST_COUNTS):
            gifts = [need - surplus for need, surplus in zip(needs, self.surplus, strict=True)]
            yield from self._from(History((), ()), splits, list(needs), gifts)

    def only(self, seat: int, splits: Iterable[Split]) -> Histories:
        return replace(self, splits=(*self.splits[:seat], list(splits), *self.splits[seat + 1 :]))

    def given(self, moved: Moved) -> Histories:
        """Those that have this lay-off."""
        card, onto, by = moved
        splits = (
            split._replace(received=without(split.received, [card]))
            for split in self.splits[onto]
            if card in split.received
        )
        return replace(
            self.only(onto, splits),
            surplus=tuple(extra + (seat == by) - (seat == onto) for seat, extra in enumerate(self.surplus)),
            told=(*self.told, moved),
            sizes=range(self.sizes.start - 1, self.sizes.stop - 1),
        )

    def _allowed(self, split: Split) -> bool:
        if not self.legal:
            return True
        if JOKER in split.received and not self.rules.wild_layoffs:
            return False
        if split.close is None:
            return True
        if not split.close.scores:
            return False
        # Some card has moved, so others must at least be free to lay off among themselves.
        receives = split.received or any(moved.onto == 0 for moved in self.told)
        return not layoff_bar(self.rules, split.close, 1, 0 if receives else 2)

    def _may_lay(self, moved: Moved) -> bool:
        rules = self.rules
        if not rules.go_round_again:
            return moved.by > moved.onto
        return moved.by > 0 or (rules.closer_lays_off and rules.value(moved.card) <= rules.close_limit)

    def _from(
        self, history: History, splits: list[list[Split]], needs: list[int], gifts: list[int]
    ) -> Iterator[History]:
        """Settle the seats in turn. `needs` and `gifts` are what each has yet to get and to give."""
        seat = len(history.splits)
        if not self._can_be_shared(needs, gifts):
            return
        if seat == len(splits):
            yield history
            return
        later = [0] * (seat + 1) + needs[seat + 1 :]
        for split in splits[seat]:
            if len(split.received) == needs[seat]:
                for moved, left in self._givers(split.received, seat, gifts):
                    if self._in_turn(split, [*(m for m in self.told if m.onto == seat), *moved]):
                        longer = History(history.moved + moved, (*history.splits, split))
                        yield from self._from(longer, splits, later, left)

    def _can_be_shared(self, needs: list[int], gifts: list[int]) -> bool:
        """Hall's condition for matching the cards given to the cards received."""
        rules = self.rules
        if self.legal and not rules.go_round_again:
            return all(sum(needs[seat:]) <= sum(gifts[seat + 1 :]) for seat in range(len(needs)))
        if self.legal and gifts[0] and not rules.closer_lays_off:
            return False
        return max(map(sum, zip(needs, gifts, strict=True))) <= sum(gifts)

    def _givers(
        self, cards: tuple[Card, ...], onto: int, gifts: list[int], first: int = 0
    ) -> Iterator[tuple[tuple[Moved, ...], list[int]]]:
        """Each way to find a giver for these cards, and the gifts left. Two copies of a card are alike."""
        if not cards:
            yield (), gifts
            return
        for by in range(first, len(gifts)):
            moved = Moved(cards[0], onto, by)
            if gifts[by] and by != onto and (not self.legal or self._may_lay(moved)):
                fewer = [gift - (seat == by) for seat, gift in enumerate(gifts)]
                for rest, left in self._givers(cards[1:], onto, fewer, by if cards[1:2] == cards[:1] else 0):
                    yield (moved, *rest), left

    def _in_turn(self, split: Split, moved: list[Moved]) -> bool:
        """With one turn each, a lay-off cannot build on a later player's."""
        if not self.legal or self.rules.go_round_again or len(moved) < 2:
            return True
        rules = MeldRules.of(self.rules)
        so_far = {plain_hand(m.card for m in moved if m.by <= last.by) for last in moved}
        return any(all(takes_all(melds, cards, rules) for cards in so_far) for melds in split.melds)


def _adding_up(choices: Sequence[Sequence[int]], total: int) -> Iterator[tuple[int, ...]]:
    """Each way to take one number from each of `choices` so that they come to `total`."""
    if not choices:
        yield ()
        return
    least, most = (sum(map(pick, choices[1:])) for pick in (min, max))
    for number in choices[0]:
        if least <= total - number <= most:
            yield from ((number, *rest) for rest in _adding_up(choices[1:], total - number))
