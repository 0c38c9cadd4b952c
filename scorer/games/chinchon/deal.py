"""A round of Chinchón ready to be played out, and the result of playing it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import Close
from scorer.games.chinchon.layoffs import Addition
from scorer.games.chinchon.melds import UNSAID, Hand, Meld, Melds, as_hand
from scorer.games.chinchon.rules import HouseRules

#: What a pin says about a meld: whether it is a run, and each card with the rank that it counts as.
Signature = tuple[bool, tuple[tuple[Card, int], ...]]
#: A pinned meld, as each signature that fits what was said.
PinnedMeld = frozenset[Signature]
Lying = tuple[tuple[Card, ...], ...]


def signature(meld: Meld) -> Signature:
    return meld.is_run, tuple(sorted((laid.held.card, laid.face.rank) for laid in meld.cards))


@dataclass(frozen=True)
class Seat:
    name: str
    #: Their own seven cards; empty if they showed none.
    hand: Hand = ()
    #: Every meld that they laid, or None to find their best.
    melds: tuple[PinnedMeld, ...] | None = None
    #: The runs of touching cards in front of them.
    lying: Lying = ()
    #: The cards that they say were left loose, which count as given. `hand` then has only their lay-offs.
    left: Hand = ()

    @property
    def pinned(self) -> bool:
        return self.melds is not None or any(held.struck or held.stands_for != UNSAID for held in self.hand)

    def unpinned(self) -> Seat:
        hand = as_hand(held._replace(struck=False, stands_for=UNSAID) for held in self.hand)
        return replace(self, hand=hand, melds=None)


@dataclass(frozen=True)
class Deal:
    rules: HouseRules
    #: In turn, the closer first.
    seats: tuple[Seat, ...]
    closer_total: int = 0
    #: The close, where the table gave it in place of the closer's cards.
    told: Close | None = None
    #: Seats whose melds take no cards but those that already lie on them.
    sealed: frozenset[int] = frozenset()
    #: A card that lies on a meld may have waited for play to go round, so no meld is broken to lay it sooner.
    patient: bool = False

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def with_seat(self, index: int, seat: Seat) -> Deal:
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def stops_melds(rules: HouseRules, close: Close) -> bool:
    return close.outcome == "wild_chinchon" and rules.wild_chinchon_stops_melds


def layoff_bar(rules: HouseRules, close: Close, seat: int, owner: int) -> str | None:
    """The option or outcome that stops `seat` from laying any card on the melds of `owner`, if any."""
    if stops_melds(rules, close):
        return "wild_chinchon_stops_melds"
    if close.outcome == "stock_out":
        return "stock_out"
    if not rules.layoffs:
        return "layoffs"
    if close.outcome != "closed":
        allowed = rules.layoffs_when_all_melded
        if allowed == "none" or (allowed == "not_onto_closer" and owner == 0):
            return "layoffs_when_all_melded"
    return "closer_lays_off" if seat == 0 and not rules.closer_lays_off else None


class Move(NamedTuple):
    """One player's turn."""

    seat: int
    melds: Melds
    additions: tuple[Addition, ...]
    loose: Hand
    #: Whether an equally good move would have been the default.
    departs: bool = False


class Play(NamedTuple):
    """One way that the whole round can go."""

    close: Close
    moves: tuple[Move, ...]
    #: By seat, as are the points.
    loose: tuple[Hand, ...]
    points: tuple[int, ...]

    @property
    def result(self) -> tuple[str, tuple[int, ...]]:
        return self.close.outcome, self.points
