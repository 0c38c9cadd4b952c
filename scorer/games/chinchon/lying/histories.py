"""Every way in which lay-offs can have brought hands of seven to the table as it lies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, islice, pairwise
from typing import NamedTuple

from scorer.games.chinchon.cards import JOKER, Card
from scorer.games.chinchon.closing import Close, faults
from scorer.games.chinchon.deal import layoff_bar
from scorer.games.chinchon.lying.splits import Split, without
from scorer.games.chinchon.melds import plain_hand
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.ways import Way

#: How many ways to count the lay-offs are tried. Only eight hands full of long runs have more.
MOST_COUNTS = 600


class Moved(NamedTuple):
    """A card that lies in front of one seat and came from another."""

    card: Card
    onto: int
    by: int


class History(NamedTuple):
    """Who laid off what, and so whose each card is."""

    moved: tuple[Moved, ...]
    #: By seat.
    splits: tuple[Split, ...]

    def onto(self, seat: int) -> list[Moved]:
        return [moved for moved in self.moved if moved.onto == seat]


@dataclass(frozen=True)
class Histories:
    """Iterates over the histories, those with the fewest lay-offs first. Anyone may both give and receive."""

    rules: HouseRules
    closer_total: int
    #: By seat, the closer first: how its cards can be split, and how many over seven it has.
    splits: tuple[Sequence[Split], ...]
    surplus: tuple[int, ...]
    #: The seats that show only their loose cards, so that no count says how many they laid off.
    uncounted: tuple[int, ...] = ()
    #: The lay-offs that every history has, and one that none has.
    required: tuple[Moved, ...] = ()
    excluded: Moved | None = None
    #: Without this, the rules on who may lay off, and when, are left out.
    legal: bool = True

    def first(self) -> History | None:
        return next(iter(self), None)

    def only(self, seat: int, splits: Iterable[Split]) -> Histories:
        return replace(self, splits=(*self.splits[:seat], list(splits), *self.splits[seat + 1 :]))

    def requiring(self, moved: Moved) -> Histories:
        return replace(self, required=(*self.required, moved))

    @property
    def unexplained(self) -> list[int]:
        """How many cards over seven each seat has once the required lay-offs are handed back."""
        surplus = list(self.surplus)
        for _, onto, by in self.required:
            surplus[onto] -= 1
            if by not in self.uncounted:
                surplus[by] += 1
        return surplus

    def __iter__(self) -> Iterator[History]:
        splits = [self._usable(seat) for seat in range(len(self.splits))]
        for needs, gifts in islice(self._counts(splits), MOST_COUNTS):
            yield from self._from(History((), ()), splits, needs, gifts, set())

    def _usable(self, seat: int) -> list[Split]:
        wanted = [card for card, onto, _ in self.required if onto == seat]
        fewest = len(wanted) + max(0, self.unexplained[seat])
        splits = [
            split
            for split in self.splits[seat]
            if len(split.received) >= fewest
            and all(wanted.count(c) <= split.received.count(c) for c in wanted)
        ]
        return [split for split in splits if self._allowed(split)] if self.legal else splits

    def _allowed(self, split: Split) -> bool:
        if JOKER in split.received and not self.rules.wild_layoffs:
            return False
        if split.close is None:
            return True
        if not split.close.scores or layoff_bar(self.rules, split.close, 1, 0 if split.received else 2):
            return False
        given = len(split.received) - self.surplus[0]
        if given <= 0:
            return True
        elsewhere = {card for others in self.splits[1:] for other in others for card in other.received}
        return any(self._may_lay(Moved(card, 1, 0), split.close) for card in elsewhere)

    def _counts(self, splits: list[list[Split]]) -> Iterator[tuple[list[int], list[int]]]:
        """How many cards each seat received and how many it gave, besides the required ones."""
        required = [sum(moved.onto == seat for moved in self.required) for seat in range(len(splits))]
        counts = [
            sorted({len(s.received) - known for s in own})
            for own, known in zip(splits, required, strict=True)
        ]
        surplus = self.unexplained
        if not all(counts) or sum(surplus) < 0:
            return
        for size in range(sum(map(min, counts)), sum(map(max, counts)) + 1):
            for needs in _adding_up(counts, size):
                for givers in combinations_with_replacement(self.uncounted, sum(surplus)):
                    gifts = [need - surplus[seat] + givers.count(seat) for seat, need in enumerate(needs)]
                    yield list(needs), gifts

    def _from(
        self,
        history: History,
        splits: list[list[Split]],
        needs: list[int],
        gifts: list[int],
        dead: set[object],
    ) -> Iterator[History]:
        """Settle the seats in turn. `needs` and `gifts` are what each has yet to get and to give."""
        seat = len(history.splits)
        state = seat, *gifts, *history.splits[:1], *(moved.card for moved in history.moved if moved.by == 0)
        if state in dead or not self._can_be_shared(needs, gifts) or not self._still_closes(history):
            return
        if seat == len(splits):
            yield history
            return
        dead.add(state)
        later = [0] * (seat + 1) + needs[seat + 1 :]
        required = tuple(moved for moved in self.required if moved.onto == seat)
        for split in splits[seat]:
            close = (*history.splits, split)[0].close
            if len(split.received) != needs[seat] + len(required):
                continue
            if not all(self._may_lay(moved, close) for moved in required):
                continue
            cards = without(split.received, (moved.card for moved in required))
            for moved, left in self._givers(cards, seat, gifts, close):
                if self._in_turn(split, required + moved):
                    longer = History(history.moved + required + moved, (*history.splits, split))
                    for whole in self._from(longer, splits, later, left, dead):
                        dead.discard(state)
                        yield whole

    def _can_be_shared(self, needs: list[int], gifts: list[int]) -> bool:
        """Hall's condition for matching the cards given to the cards received."""
        if self.legal and not self.rules.go_round_again:
            return all(sum(needs[seat:]) <= sum(gifts[seat + 1 :]) for seat in range(len(needs)))
        return all(need + gift <= sum(gifts) for need, gift in zip(needs, gifts, strict=True))

    def _still_closes(self, history: History) -> bool:
        """What the closer laid off was loose when they closed."""
        given = plain_hand(moved.card for moved in history.moved if moved.by == 0)
        if not (self.legal and given):
            return True
        kept = [way.rest for way in history.splits[0].ways] or [()]
        return any(not faults(rest + given, self.rules, self.closer_total) for rest in kept)

    def _givers(
        self, cards: tuple[Card, ...], onto: int, gifts: list[int], close: Close | None, first: int = 0
    ) -> Iterator[tuple[tuple[Moved, ...], list[int]]]:
        """Each way to find a giver for these cards, and the gifts left. Two copies of a card are alike."""
        if not cards:
            yield (), gifts
            return
        for by in range(first, len(gifts)):
            moved = Moved(cards[0], onto, by)
            if gifts[by] and by != onto and moved != self.excluded and self._may_lay(moved, close):
                fewer = [gift - (seat == by) for seat, gift in enumerate(gifts)]
                start = by if cards[1:2] == cards[:1] else 0
                for rest, left in self._givers(cards[1:], onto, fewer, close, start):
                    yield (moved, *rest), left

    def _may_lay(self, moved: Moved, close: Close | None) -> bool:
        if not self.legal:
            return True
        if close is None or layoff_bar(self.rules, close, moved.by, moved.onto):
            return False
        if not self.rules.go_round_again:
            return moved.by > moved.onto
        return moved.by > 0 or self.rules.value(moved.card) <= self.rules.close_limit

    def _in_turn(self, split: Split, moved: Sequence[Moved]) -> bool:
        if not self.legal or self.rules.go_round_again or len(moved) < 2:
            return True
        return any(out_of_turn(way, moved) is None for way in split.ways)


def chains_of(way: Way, moved: Sequence[Moved]) -> list[list[Moved]]:
    """These lay-offs at each end of each meld, from the meld outwards."""
    left = sorted(moved, key=lambda each: each.by)

    def take(card: Card) -> Moved:
        return left.pop([each.card for each in left].index(card))

    return [[take(held.card) for held in chain] for chain in way.chains]


def out_of_turn(way: Way, moved: Sequence[Moved]) -> tuple[Moved, Moved] | None:
    """A lay-off, and one that is built on it by a player whose turn came earlier."""
    pairs = (pair for chain in chains_of(way, moved) for pair in pairwise(chain))
    return next(((inner, outer) for inner, outer in pairs if outer.by < inner.by), None)


def _adding_up(choices: Sequence[Sequence[int]], total: int) -> Iterator[tuple[int, ...]]:
    """Each way to take one number from each of `choices` so that they come to `total`."""
    if not choices:
        yield ()
        return
    least, most = (sum(map(pick, choices[1:])) for pick in (min, max))
    for number in choices[0]:
        if least <= total - number <= most:
            yield from ((number, *rest) for rest in _adding_up(choices[1:], total - number))
