"""What the table has decided about a round. Only a person takes a fact back.

One that the cards have made impossible stays in the list, and the verdict leaves it out and says why.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["closer", "declared", "laid_off", "melds", "wilds", "struck", "choice"]
#: These are about a person. The others are about cards, and go with them when a hand changes owner.
ENDINGS = ("closer", "declared")
#: Named as in a round's `pins`.
PINS: tuple[Kind, ...] = ("melds", "wilds", "struck")


@dataclass
class Fact:
    """By kind, `value` is:

    closer: nothing. declared: the outcome. laid_off: a card of the player's that lies in front of `onto`.
    melds: all that they laid. wilds: what one wild stood for. struck: one card that they did not lay off.
    choice: under `points`, those that tell one equally good play from another, by name.
    """

    id: int
    kind: Kind
    player: str | None
    value: Any = None
    onto: str | None = None

    @property
    def points(self) -> dict[str, int]:
        return dict(self.value["points"]) if self.kind == "choice" else {}

    @property
    def names(self) -> list[str]:
        """Everyone whom it is about."""
        return list(filter(None, (self.player, self.onto, *self.points)))

    def rename(self, names: Mapping[str, str]) -> None:
        self.player, self.onto = (name and names.get(name, name) for name in (self.player, self.onto))
        if self.kind == "choice":
            self.value = {"points": {names.get(name, name): n for name, n in self.points.items()}}


def pinned(pins: Mapping[str, object]) -> Iterator[tuple[Kind, object]]:
    """The kind and value of each fact in a player's `pins`."""
    for kind in PINS:
        if (said := pins.get(kind)) is not None:
            yield from (
                (kind, one) for one in (said if isinstance(said, list) and kind != "melds" else [said])
            )
