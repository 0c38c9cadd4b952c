"""One game: its events, and the tally and history that follow from them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any

from scorer.errors import NotFound
from scorer.games.base import CardGame
from scorer.input.names import PLAYER_COUNTS
from scorer.reasons import Reason, reason
from scorer.tally.events import (
    AboutPlayer,
    Event,
    Played,
    Removed,
    Renamed,
    Reversed,
    RulesChanged,
    Started,
    redoable,
    standing,
)
from scorer.tally.replay import Row, Tally
from scorer.tally.setup import Setup
from scorer.tally.story import Story


@dataclass(frozen=True)
class Game:
    """It never changes, so threads may share it. `then` gives the game after one more event."""

    id: str
    events: tuple[Event, ...]
    #: How many events it had when its database left format 2, whose notes know players only by name.
    upgraded_at: int | None = field(default=None, compare=False)

    @classmethod
    def start(cls, game_id: str, setup: Setup) -> Game:
        return cls(game_id, (Event(1, "start", Started(setup, game_id).to_json()),))

    @cached_property
    def story(self) -> Story:
        return Story(self.events)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.setup, self.ids, self.story.steps)

    @property
    def setup(self) -> Setup:
        return self.story.setup

    @property
    def ids(self) -> dict[str, str]:
        """Each player's id, by their name today. Whatever is stored about a player is keyed by it."""
        return self.story.ids

    @cached_property
    def names(self) -> dict[str, str]:
        """Each player's name today, by their id and by the name under which an earlier format stored them."""
        return self.story.names(Story(self.events[: self.upgraded_at]).ids if self.upgraded_at else self.ids)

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
    def stamp(self) -> str:
        """Unlike `version`, it tells this game from a copy that went on differently."""
        return f"{self.version} {self.events[-1].at}"

    @property
    def day(self) -> date:
        """When it began, by this computer's clock."""
        return datetime.fromisoformat(self.events[0].at).astimezone().date()

    @property
    def updated(self) -> str:
        """When it was last played. An undo, an edit or a new name does not make an old game recent."""
        return max((row.at for row in self.tally.rows if row.counts), default=self.events[0].at)

    @property
    def photos(self) -> set[str]:
        return {photo for e in self.events if isinstance(e.data, Played) for photo in e.data.photos}

    def then(self, event: Event) -> Game:
        return replace(self, events=(*self.events, event))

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
        return self.events[event.data.target - 1] if isinstance(event.data, Reversed) else event

    def before(self, row: Row) -> Tally:
        """The tally as it stood when a round was played."""
        return Tally(self.setup, self.ids, (step for step in self.story.steps if step.event.seq < row.id))

    def rematch(self) -> Setup:
        """The same rules, stakes and seats again, less anyone who left."""
        stayed = [player.name for player in self.tally.players if player.status != "left"]
        return self.setup.again(
            stayed if len(stayed) in PLAYER_COUNTS else self.setup.players, self.tally.rules
        )

    def describe(self, event: Event) -> Reason:
        """An event as a line of the history."""
        line = reason(f"did_{event.type}")
        match event.data:
            case Reversed():
                return line.adding(what=self.describe(self.subject(event)))
            case Started(setup=setup):
                return line.adding(players=setup.players)
            case Played(number=number) | Removed(number=number):
                return line.adding(number=number)
            case AboutPlayer(name=name):
                return line.adding(player=name)
            case Renamed(name=name, to=to):
                return line.adding(player=name, to=to)
            case RulesChanged(options=options):
                return line.adding(options=options, game=self.card_game.name)
        return line
