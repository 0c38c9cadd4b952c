"""A round of Chinchón ready to be played out, and the result of playing it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import Close
from scorer.games.chinchon.layoffs import Addition
from scorer.games.chinchon.melds import NOBODY, UNSAID, HeldCards, Meld, Melds, as_hand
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
    hand: HeldCards = ()
    #: Every meld that they laid, or None to find their best.
    melds: tuple[PinnedMeld, ...] | None = None
    #: The runs of touching cards in front of them.
    lying: Lying = ()
    #: The cards that they say were left loose, which count as given. `hand` then has only their lay-offs.
    left: HeldCards = ()
    #: Cards that they are said to have laid in one meld, whatever else they laid.
    together: tuple[PinnedMeld, ...] = ()
    #: The melds that lie in front of them, lay-offs included, on a table that has already played.
    safe: tuple[PinnedMeld, ...] = ()

    @cached_property
    def given(self) -> HeldCards:
        """Their cards that already lie on other players' melds."""
        return tuple(held for held in self.hand if held.laid_by != NOBODY)

    @cached_property
    def to_play(self) -> HeldCards:
        return tuple(held for held in self.hand if held.laid_by == NOBODY)

    @property
    def pinned(self) -> bool:
        said = any(held.struck or held.stands_for != UNSAID for held in self.hand)
        return said or self.melds is not None or bool(self.together)

    def unpinned(self) -> Seat:
        hand = as_hand(held._replace(struck=False, stands_for=UNSAID) for held in self.hand)
        return replace(self, hand=hand, melds=None, together=())


@dataclass(frozen=True)
class Deal:
    rules: HouseRules
    #: In turn, the closer first.
    seats: tuple[Seat, ...]
    closer_total: int = 0
    #: The close, where the table gave it in place of the closer's whole hand.
    declared: Close | None = None
    #: The lay-offs, as (card, onto, by), that were neither told nor proved.
    assumed: frozenset[tuple[Card, int, int]] = frozenset()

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
    loose: HeldCards
    #: Whether an equally good move would have been the default.
    departs: bool = False
    #: Other players' cards that already lie on these melds, each meld going by its index in `melds`.
    received: tuple[Addition, ...] = ()


class Playout(NamedTuple):
    """One way that the whole round can go."""

    close: Close
    moves: tuple[Move, ...]
    #: By seat, as are the points.
    loose: tuple[HeldCards, ...]
    points: tuple[int, ...]

    @property
    def new_layoffs(self) -> int:
        """How many cards it lays off besides those that were on the table already."""
        return sum(len(added.cards) for move in self.moves for added in move.additions)

    @property
    def result(self) -> tuple[str, tuple[int, ...]]:
        return self.close.outcome, self.points
