"""The melds that a round leaves on the table, in any game that has them."""

from dataclasses import dataclass
from typing import Literal

from scorer.reasons import Json

MeldKind = Literal["run", "group"]


@dataclass(frozen=True)
class TableCard:
    """A card in a meld on the table."""

    card: str
    #: The card itself, unless it is a wild.
    stands_for: str
    by: str
    #: Its place among the round's lay-offs, from 1; None for a card that the meld was laid with.
    order: int | None
    #: That `by` laid it off was neither told nor proved. The points are the same whoever did.
    assumed: bool = False

    def to_json(self) -> Json:
        placed = {"card": self.card, "stands_for": self.stands_for, "by": self.by, "order": self.order}
        return placed | {"assumed": True} if self.assumed else placed


@dataclass(frozen=True)
class FinalMeld:
    """A meld as the round leaves it, with its lay-offs."""

    id: int
    owner: str
    kind: MeldKind
    cards: tuple[TableCard, ...]

    @property
    def pin(self) -> str:
        """The meld as `check_layoff` takes it: `4e 5e J=6e`."""
        return " ".join(c.card if c.card == c.stands_for else f"{c.card}={c.stands_for}" for c in self.cards)

    def to_json(self) -> Json:
        cards = [card.to_json() for card in self.cards]
        return {"id": self.id, "owner": self.owner, "kind": self.kind, "cards": cards}
