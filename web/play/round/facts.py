"""What the table has decided about a round. Only a person takes a fact back.

Each fact says one thing and no more, so that it still holds when a card elsewhere is mended. One that the
cards have made impossible stays in the list, and the verdict leaves it out and says why.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scorer.input.card_words import as_text
from scorer.reasons import Json
from scorer.ruling import LaidOff, Pin

F = TypeVar("F", bound="Fact")


@dataclass(frozen=True)
class Fact(ABC):
    #: The draft numbers a fact when it takes it.
    id: int = field(default=0, kw_only=True, compare=False)

    @property
    @abstractmethod
    def names(self) -> list[str]:
        """Everyone whom it is about."""

    @abstractmethod
    def renamed(self: F, names: Mapping[str, str]) -> F:
        """`names` has everyone whom it is about."""

    @abstractmethod
    def to_json(self) -> Json:
        """As it is stored, and as `read_fact` takes it."""


@dataclass(frozen=True)
class Ending(Fact):
    """Who ended the round, or with an `outcome`, how it ended on a person's word.

    It is about a person. The other facts are about cards, and go with them when a hand changes owner.
    """

    #: None for an outcome in which nobody closes.
    player: str | None
    outcome: str | None = None

    @property
    def names(self) -> list[str]:
        return [self.player] if self.player else []

    def renamed(self, names: Mapping[str, str]) -> Ending:
        return replace(self, player=self.player and names[self.player])

    def to_json(self) -> Json:
        kind = "declared" if self.outcome else "closer"
        return {"id": self.id, "kind": kind, "player": self.player, "value": self.outcome}


@dataclass(frozen=True)
class LayOff(Fact):
    """A card of one player's went onto another's melds. If they are the same, it is their own."""

    card: str
    onto: str
    by: str

    @property
    def names(self) -> list[str]:
        return [self.by, self.onto]

    @property
    def answer(self) -> LaidOff:
        return LaidOff(card=self.card, onto=self.onto, by=self.by)

    def renamed(self, names: Mapping[str, str]) -> LayOff:
        return replace(self, onto=names[self.onto], by=names[self.by])

    def to_json(self) -> Json:
        return {"id": self.id, "kind": "laid_off", "player": self.by, "value": self.card, "onto": self.onto}


@dataclass(frozen=True)
class Pinned(Fact):
    """Something about how a player played, in the card game's own terms."""

    pin: Pin
    #: The player's cards when it was said. It says nothing about a card that came later.
    hand: tuple[str, ...] = field(default=(), compare=False)

    @property
    def names(self) -> list[str]:
        return [self.pin.player]

    def renamed(self, names: Mapping[str, str]) -> Pinned:
        return replace(self, pin=self.pin._replace(player=names[self.pin.player]))

    def to_json(self) -> Json:
        return {"id": self.id, **self.pin._asdict(), "hand": self.hand}


@dataclass(frozen=True)
class Choice(Fact):
    """Which of the equally good plays was made, where no pin tells them apart."""

    #: Only those that differ between the plays.
    points: Mapping[str, int]

    @property
    def names(self) -> list[str]:
        return list(self.points)

    def allows(self, points: Mapping[str, int]) -> bool:
        return self.points.items() <= points.items()

    def renamed(self, names: Mapping[str, str]) -> Choice:
        return replace(self, points={names[name]: points for name, points in self.points.items()})

    def to_json(self) -> Json:
        return {"id": self.id, "kind": "choice", "player": None, "value": {"points": dict(self.points)}}


def read_fact(stored: Json) -> Fact:
    number, kind, player, value = stored["id"], stored["kind"], stored["player"], stored.get("value")
    if kind in ("closer", "declared"):
        return Ending(player, value, id=number)
    if kind == "laid_off":
        return LayOff(stored["value"], stored["onto"], player, id=number)
    if kind == "choice":
        return Choice(dict(stored["value"]["points"]), id=number)
    pin = Pin(player, kind, value if isinstance(value, str) else tuple(map(as_text, stored["value"])))
    return Pinned(pin, tuple(stored.get("hand", ())), id=number)
