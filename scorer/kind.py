"""What a game must provide for the referee and the tally to run it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from scorer.fields import Json
from scorer.rounds import Round
from scorer.ruling import Outcome, Ruling


@dataclass(frozen=True)
class Ending:
    """How totals end a game."""

    over_at: int
    #: Whether going over puts that player out, and not ends the game.
    knockout: bool = False
    reentries: int = 0
    wins_at: int | None = None


class GameKind(Protocol):
    """One card game. To add another, write a package with such a class and list it in `referee.GAMES`."""

    name: str
    hand_size: int
    #: Which way play passes, seen from above.
    clockwise: bool
    #: The outcomes that can be entered without cards.
    declarable: tuple[Outcome, ...]

    def parse_cards(self, typed: object) -> list[str]:
        """Typed cards, in notation."""

    def rules(self, value: object) -> Json:
        """The value of every house-rule option."""

    def packs(self, value: object, rules: Json, players: int) -> int | None:
        """How many packs so many players use."""

    def pack(self, rules: Json, packs: int) -> dict[str, int | None]:
        """Each card and its copies, None meaning any number."""

    def ending(self, rules: Json) -> Ending:
        """How a game under these rules ends."""

    def score(self, played: Round) -> Ruling:
        """Rule on a round."""

    def check_hand(self, question: Json) -> Json:
        """Whether one hand may end the round."""

    def possible_closers(self, played: Round) -> list[str]:
        """Who could have ended the round with the cards that they show, likeliest first."""
