"""One game: its events, and the tally and history that follow from them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorer.errors import NotFound
from scorer.games.base import CardGame
from scorer.input.names import PLAYER_COUNTS
from scorer.reasons import Reason, reason
from scorer.tally.events import Event, in_effect, standing
from scorer.tally.replay import Row, Tally
from scorer.tally.setup import Setup


@dataclass(frozen=True)
class Game:
    """It never changes, so threads may share it. `then` gives the game after one more event."""

    id: str
    events: tuple[Event, ...]

    @classmethod
    def start(cls, game_id: str, setup: Setup) -> Game:
        return cls(game_id, (Event(1, "start", setup.to_json()),))

    @cached_property
    def setup(self) -> Setup:
        return Setup.from_json(self.events[0].data)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.setup, in_effect(self.events[1:]))

    @property
    def card_game(self) -> CardGame[Any]:
        return self.setup.card_game

    @property
    def version(self) -> int:
        return len(self.events)

    @property
    def last_done(self) -> Event | None:
        """What an undo would take back."""
        return next(reversed(standing(self.events[1:])), None)

    @property
    def photos(self) -> set[str]:
        return {photo for event in self.events for photo in event.data.get("photos", ())}

    def then(self, event: Event) -> Game:
        return Game(self.id, (*self.events, event))

    def row(self, number: int) -> Row:
        if not 1 <= number <= len(self.tally.rows):
            raise NotFound("no_such_round", number=number)
        return self.tally.rows[number - 1]

    def before(self, row: Row) -> Tally:
        """The tally as it stood when a round was played."""
        return Tally(self.setup, (event for event in in_effect(self.events[1:]) if event.seq < row.event.seq))

    def rematch(self) -> Setup:
        """The same rules and seats again, less anyone who left."""
        stayed = [player.name for player in self.tally.players if player.status != "left"]
        return self.setup.again(
            stayed if len(stayed) in PLAYER_COUNTS else self.setup.players, self.tally.rules
        )

    def describe(self, event: Event) -> Reason:
        """An event as a line of the history."""
        if event.type == "undo":
            return reason("did_undo", what=self.describe(self.events[event.data["target"] - 1]))
        facts = {name: event.data[name] for name in ("number", "players", "options") if name in event.data}
        line = reason(f"did_{event.type}", **facts)
        return line.adding(player=event.data["name"]) if "name" in event.data else line
