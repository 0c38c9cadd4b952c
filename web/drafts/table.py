"""What a draft is for: the next round of a game, an edit of an earlier one, or a question to the referee."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from flask_babel import gettext as _

import scorer
from web import game_notes
from web.pictures import Reader
from web.refusal import Refusal
from web.services import Json, services


@dataclass(frozen=True)
class Table:
    kind: Literal["round", "edit", "referee"]
    game: str
    #: Who plays this round, in order of play.
    names: list[str]
    rules: Json | None
    packs: int | None
    #: The ledger's state of the game. The referee has none.
    state: Json | None = None
    number: int | None = None

    @classmethod
    def for_next_round(cls, state: Json) -> Table:
        names = [player["name"] for player in state["players"] if player["status"] == "playing"]
        return cls("round", state["game"], names, state["rules"], state["packs"], state, state["next_round"])

    @classmethod
    def for_edit(cls, state: Json, recorded: Json) -> Table:
        """An old round keeps the rules that it was played under."""
        played = {*recorded["points"], *recorded["not_counted"], *recorded["absent"]}
        names = [player["name"] for player in state["players"] if player["name"] in played]
        rules = recorded["ruling"].get("rules", state["rules"])
        return cls("edit", state["game"], names, rules, state["packs"], state, recorded["number"])

    @property
    def game_id(self) -> str | None:
        return self.state["id"] if self.state else None

    @property
    def hand_size(self) -> int:
        return scorer.GAMES[self.game].hand_size

    @property
    def has_target(self) -> bool:
        return self.game == "chaching"

    @cached_property
    def pack(self) -> dict[str, int | None]:
        return dict(scorer.pack(self.game, self.rules, self.packs or 1))

    @cached_property
    def copies(self) -> dict[str, int] | None:
        """How many of each card there are, or None in a game that sets no limit."""
        counted = {card: count for card, count in self.pack.items() if count is not None}
        return counted if len(counted) == len(self.pack) else None

    def heading(self) -> Json:
        """The fields that tell the scorer what is being played."""
        fields = {"game": self.game, "rules": self.rules, "packs": self.packs}
        return {name: value for name, value in fields.items() if value is not None}

    def player(self, name: str) -> str:
        if name not in self.names:
            raise Refusal("unknown_player", _("%(name)s is not playing this round.", name=name))
        return name

    def total(self, name: str) -> int:
        """A player's total before the next round. The referee has none, and takes it as 0."""
        seats = self.state["players"] if self.state and self.kind == "round" else []
        return next((int(seat["total"]) for seat in seats if seat["name"] == name), 0)

    def reader(self) -> Reader:
        deck = game_notes.usable_deck(self.game_id, self.game) if self.game_id else None
        return Reader(self.game, services().decks, deck, tuple(self.pack))
