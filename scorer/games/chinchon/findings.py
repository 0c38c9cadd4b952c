"""Chinchón's part of a ruling: the melds on the table, the lay-offs, and each player's loose cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from scorer.games.base import IN_EVERY_RULING
from scorer.games.chinchon.cards import JOKER
from scorer.games.chinchon.rules import HouseRules
from scorer.melds import MeldKind, TableCard
from scorer.reasons import Json, Reason
from scorer.ruling import Breakdown, Findings, Pin


@dataclass(frozen=True)
class LayOff:
    """A card that one player added to another's meld."""

    placed: TableCard
    onto: str
    #: The id of the meld.
    meld: int
    #: The `pins.struck` of its player that would take it back.
    strike: tuple[str, ...]

    def to_json(self) -> Json:
        return self.placed.to_json() | {"onto": self.onto, "meld": self.meld}


@dataclass(frozen=True)
class MeldReading:
    """A meld's cards, and what each counts as."""

    cards: tuple[str, ...]
    stands_for: tuple[str, ...]

    @property
    def pin(self) -> str:
        """The meld as `pins.melds` gives it: `4e 5e J=6e`."""
        pairs = zip(self.cards, self.stands_for, strict=True)
        return " ".join(card if card == face else f"{card}={face}" for card, face in pairs)

    @property
    def wilds(self) -> list[str]:
        """What its wilds stand for, as `pins.wilds` gives it."""
        return [face for card, face in zip(self.cards, self.stands_for, strict=True) if card != face]

    def to_json(self) -> Json:
        return {"cards": list(self.cards), "stands_for": list(self.stands_for), "pin": self.pin}


@dataclass(frozen=True)
class OwnMeld:
    """A meld as its owner laid it down."""

    id: int
    kind: MeldKind
    laid: MeldReading
    #: Every way to read the same cards, this one included.
    readings: tuple[MeldReading, ...]

    def to_json(self) -> Json:
        readings = [reading.to_json() | {"wilds": reading.wilds} for reading in self.readings]
        return {"id": self.id, "kind": self.kind, **self.laid.to_json(), "readings": readings}


@dataclass(frozen=True)
class LooseCard:
    card: str
    value: int
    #: The house rule that sets its value; None for a plain number.
    option: str | None
    #: Why it was not laid off.
    why: tuple[Reason, ...]


@dataclass(frozen=True)
class PlayedHand(Breakdown):
    """Where each of a player's own cards went."""

    cards: tuple[str, ...] = ()
    melds: tuple[OwnMeld, ...] = ()
    layoffs: tuple[LayOff, ...] = ()
    loose: tuple[LooseCard, ...] = ()
    pinned: bool = False

    @property
    def _wilds(self) -> list[str]:
        """As `pins.wilds` gives them. A face alone is a joker's, so the ace of coins has to be named."""
        pairs = [(layoff.placed.card, layoff.placed.stands_for) for layoff in self.layoffs]
        pairs += [
            pair for meld in self.melds for pair in zip(meld.laid.cards, meld.laid.stands_for, strict=True)
        ]
        return sorted(
            face if card == str(JOKER) else f"{card}={face}" for card, face in pairs if card != face
        )

    def why_not(self, card: str, meld: int) -> tuple[Reason, ...]:
        answers = next((loose.why for loose in self.loose if loose.card == card), ())
        return tuple(answer for answer in answers if answer.get("meld_id") == meld)

    def pins_against(self, other: PlayedHand, player: str) -> tuple[Pin, ...]:
        """The least that tells this play from another: what the wilds stood for, or else some melds."""
        if self._wilds and self._wilds != other._wilds:
            return tuple(Pin(player, "wilds", wild) for wild in self._wilds)
        others = [sorted(meld.laid.cards) for meld in other.melds]
        differing = (meld.laid.cards for meld in self.melds if sorted(meld.laid.cards) not in others)
        return tuple(Pin(player, "together", " ".join(cards)) for cards in differing)

    def to_json(self) -> Json:
        return {
            "cards": self.cards,
            "melds": [meld.to_json() for meld in self.melds],
            "layoffs": [layoff.to_json() | {"strike": layoff.strike} for layoff in self.layoffs],
            "loose": [loose.card for loose in self.loose],
            "loose_cards": [vars(loose) for loose in self.loose],
            "pinned": self.pinned,
        }


@dataclass(frozen=True, kw_only=True)
class ChinchonFindings(Findings):
    """With no `rules`, the round was typed as points and there is nothing to find."""

    blank: ClassVar[Json] = IN_EVERY_RULING

    rules: HouseRules | None = None
    packs: int = 1
    #: In the order in which they were made.
    layoffs: tuple[LayOff, ...] = ()
    #: What the round would have scored without its pins, where they cost points.
    best_play: Reason | None = None
    decided_by: tuple[Reason, ...] = ()

    def to_json(self) -> Json:
        if self.rules is None:
            return {}
        written: Json = {
            "table": [meld.to_json() for meld in self.table],
            "layoffs": [layoff.to_json() for layoff in self.layoffs],
            "alternatives": [other.to_json() for other in self.alternatives],
            "proposals": [proposal.to_json() for proposal in self.proposals],
            "best_play": self.best_play,
            "decided_by": self.decided_by,
            "rules": self.rules.to_json(),
            "packs": self.packs,
        }
        if self.swaps:
            written["swaps"] = [swap.to_json() for swap in self.swaps]
        if self.feat:
            written["feat"] = True
        return written
