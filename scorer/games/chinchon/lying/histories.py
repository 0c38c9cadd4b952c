"""Every way in which lay-offs can have brought hands of seven to the table as it lies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, islice, pairwise
from operator import or_
from typing import NamedTuple

from scorer.games.chinchon.cards import JOKER, Card
from scorer.games.chinchon.closing import Close, faults
from scorer.games.chinchon.deal import layoff_bar
from scorer.games.chinchon.lying.splits import Split, without
from scorer.games.chinchon.melds import Held, HeldCards, plain_hand
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.ways import Way

#: The work after which a search for histories gives up: about half a second's. A count and not a time, so
#: that rulings repeat. Only proving that a table of eight has no history takes so long.
MOST_STEPS = 20_000
#: The same for each of the many searches that only compare histories.
FEW_STEPS = 1500
#: How many ways to share one seat's cards among the same givers are tried against the pins.
MOST_SHARINGS = 6
#: A number of cards for each seat.
Counts = tuple[int, ...]


class _GaveUp(Exception):
    """A search has used up its steps."""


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


#: Nobody has laid off yet, so each player holds the cards that they show.
AS_HELD = History((), ())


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

    def first(self, *, quickly: bool = False) -> History | None:
        with suppress(_GaveUp):
            return next(self._search(FEW_STEPS if quickly else MOST_STEPS), None)
        return None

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
        with suppress(_GaveUp):
            yield from self._search(MOST_STEPS)

    def possible(self) -> bool:
        """False only if there is certainly none."""
        try:
            return next(self._search(FEW_STEPS), None) is not None
        except _GaveUp:
            return True

    def _search(self, steps: int) -> Iterator[History]:
        splits = [self._usable(seat) for seat in range(len(self.splits))]
        matching = _Matching(self, splits, steps)
        for needs, gifts in self._counts(splits):
            yield from matching.completing(AS_HELD, needs, gifts)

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
        return split.close.scores and not layoff_bar(self.rules, split.close, 1, 0 if split.received else 2)

    def _counts(self, splits: list[list[Split]]) -> Iterator[tuple[Counts, Counts]]:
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
                    yield needs, tuple(gifts)

    def may_lay(self, moved: Moved, close: Close | None) -> bool:
        if not self.legal:
            return True
        if close is None or layoff_bar(self.rules, close, moved.by, moved.onto):
            return False
        if not self.rules.go_round_again:
            return moved.by > moved.onto
        return moved.by > 0 or self.rules.value(moved.card) <= self.rules.close_limit


class _Matching:
    """Finds a giver for each card received, one seat after another, and remembers its dead ends."""

    def __init__(self, histories: Histories, splits: list[list[Split]], steps: int) -> None:
        self._steps = steps
        self._histories, self._rules, self._splits = histories, histories.rules, splits
        self._one_turn = histories.legal and not histories.rules.go_round_again
        self._dead: set[object] = set()
        self._layoffs = cache(self._layoffs_at)
        self._cheapest = cache(self._cheapest_from)

    def completing(self, history: History, needs: Counts, gifts: Counts) -> Iterator[History]:
        """`needs` and `gifts` are how many cards each seat has yet to receive and to give."""
        self._step()
        seat = len(history.splits)
        by_closer = plain_hand(moved.card for moved in history.moved if moved.by == 0)
        # Only the closer's split limits the others', and then only by its close and its loose cards.
        closer = history.splits[:1] if by_closer or gifts[0] else [each.close for each in history.splits[:1]]
        state = seat, needs, gifts, by_closer, *closer
        if state in self._dead or not self._can_be_shared(needs, gifts):
            return
        if seat and (by_closer or gifts[0]):
            to_give = self._cheapest(seat)[: gifts[0]]
            if len(to_give) < gifts[0] or not self._closes_with(history.splits[0], by_closer + to_give):
                return
        if seat == len(self._splits):
            yield history
            return
        found = False
        for whole in self._with_next_seat(history, needs, gifts):
            found = True
            yield whole
        if not found:
            self._dead.add(state)

    def _step(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise _GaveUp

    def _cheapest_from(self, seat: int) -> HeldCards:
        """Every card that this seat and the later ones may have received, the cheapest first."""
        cards: list[Card] = []
        for splits in self._splits[seat:]:
            cards += reduce(or_, (Counter(split.received) for split in splits)).elements()
        return tuple(map(Held, sorted(cards, key=self._rules.value)))

    def _with_next_seat(self, history: History, needs: Counts, gifts: Counts) -> Iterator[History]:
        seat = len(history.splits)
        later = (0,) * (seat + 1) + needs[seat + 1 :]
        size = needs[seat] + sum(moved.onto == seat for moved in self._histories.required)
        able = [by for by, gift in enumerate(gifts) if by != seat for _ in range(gift)]
        for givers in dict.fromkeys(combinations(able, needs[seat])):
            self._step()
            left = tuple(gift - givers.count(by) for by, gift in enumerate(gifts))
            if not self._can_be_shared(later, left):
                continue
            for split in (split for split in self._splits[seat] if len(split.received) == size):
                splits = (*history.splits, split)
                # Which of them gave which card is nothing to the later seats, unless the closer is one.
                for moved in self._layoffs(seat, split, givers, splits[0].close):
                    rest = self.completing(History(history.moved + moved, splits), later, left)
                    if whole := next(rest, None):
                        yield whole
                        yield from rest
                    elif 0 not in givers:
                        break

    def _layoffs_at(
        self, seat: int, split: Split, givers: Counts, close: Close | None
    ) -> list[tuple[Moved, ...]]:
        """The first few ways to share a seat's received cards among these givers that the rules allow."""
        required = tuple(moved for moved in self._histories.required if moved.onto == seat)
        if not all(self._histories.may_lay(moved, close) for moved in required):
            return []
        cards = without(split.received, (moved.card for moved in required))
        every = (required + moved for moved in self._shared(cards, seat, givers, close))
        if self._one_turn and len(split.received) > 1:
            every = (moved for moved in every if any(not out_of_turn(way, moved) for way in split.ways))
        return list(islice(every, MOST_SHARINGS))

    def _shared(
        self, cards: tuple[Card, ...], onto: int, givers: Counts, close: Close | None
    ) -> Iterator[tuple[Moved, ...]]:
        if not cards:
            yield ()
            return
        for by in dict.fromkeys(givers):
            moved = Moved(cards[0], onto, by)
            if moved != self._histories.excluded and self._histories.may_lay(moved, close):
                others = givers[: givers.index(by)] + givers[givers.index(by) + 1 :]
                yield from ((moved, *rest) for rest in self._shared(cards[1:], onto, others, close))

    def _can_be_shared(self, needs: Counts, gifts: Counts) -> bool:
        """Hall's condition for matching the cards given to the cards received."""
        if self._one_turn:
            return all(sum(needs[seat:]) <= sum(gifts[seat + 1 :]) for seat in range(len(needs)))
        return all(need + gift <= sum(gifts) for need, gift in zip(needs, gifts, strict=True))

    def _closes_with(self, closer: Split, given: HeldCards) -> bool:
        """What the closer laid off was loose when they closed."""
        kept = [way.rest for way in closer.ways] or [()]
        total = self._histories.closer_total
        return not self._histories.legal or any(not faults(rest + given, self._rules, total) for rest in kept)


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
