"""One game: its events, and the tally and history that follow from them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorer.errors import NotFound
from scorer.games.base import CardGame
from scorer.input.names import PLAYER_COUNTS
from scorer.reasons import Reason, reason
from scorer.tally.events import REVERSALS, Event, in_effect, redoable, standing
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
    def story(self) -> list[Event]:
        """The events in effect. The first is the start."""
        return in_effect(self.events)

    @cached_property
    def setup(self) -> Setup:
        return Setup.from_json(self.story[0].data)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.setup, self.story[1:])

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
    def last_undone(self) -> Event | None:
        """What a redo would bring back."""
        return next((self.events[seq - 1] for seq in reversed(redoable(self.events))), None)

    @property
    def updated(self) -> str:
        """When it last changed. A new name for a player does not make an old game recent."""
        return next(event.at for event in reversed(self.events) if self.subject(event).type != "rename")

    @property
    def photos(self) -> set[str]:
        return {photo for event in self.events for photo in event.data.get("photos", ())}

    def then(self, event: Event) -> Game:
        return Game(self.id, (*self.events, event))

    def row(self, number: int) -> Row:
        if not 1 <= number <= len(self.tally.rows):
            raise NotFound("no_such_round", number=number)
        return self.tally.rows[number - 1]

    def row_by_id(self, round_id: int) -> Row:
        """A round's number changes when an earlier one is removed. Its id never does."""
        for row in self.tally.rows:
            if row.id == round_id:
                return row
        raise NotFound("no_such_round.gone")

    def subject(self, event: Event) -> Event:
        """What an undo or a redo is about. Any other event is its own subject."""
        return self.events[event.data["target"] - 1] if event.type in REVERSALS else event

    def before(self, row: Row) -> Tally:
        """The tally as it stood when a round was played."""
        return Tally(self.setup, (event for event in self.story[1:] if event.seq < row.event.seq))

    def rematch(self) -> Setup:
        """The same rules, stakes and seats again, less anyone who left."""
        stayed = [player.name for player in self.tally.players if player.status != "left"]
        return self.setup.again(
            stayed if len(stayed) in PLAYER_COUNTS else self.setup.players, self.tally.rules
        )

    def describe(self, event: Event) -> Reason:
        """An event as a line of the history."""
        if event.type in REVERSALS:
            return reason(f"did_{event.type}", what=self.describe(self.subject(event)))
        shown = ("number", "players", "options", "to")
        facts = {name: event.data[name] for name in shown if name in event.data}
        line = reason(f"did_{event.type}", **facts)
        return line.adding(player=event.data["name"]) if "name" in event.data else line
