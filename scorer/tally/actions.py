"""What can be done to a game. Each action gives the event that records it, or is refused."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, cast

from scorer.errors import Conflict, InvalidInput, WrongClose
from scorer.input.names import check_new_name, clean_name, find_player, player_names
from scorer.input.rounds import WrittenRound
from scorer.reasons import Json, reason
from scorer.referee import score_round
from scorer.tally.changes import changes_between
from scorer.tally.events import (
    AboutPlayer,
    Data,
    Event,
    Joined,
    Played,
    PotChanged,
    Removed,
    Renamed,
    Reversed,
    RulesChanged,
)
from scorer.tally.game import Game
from scorer.tally.pot import Pot
from scorer.tally.replay import Row
from scorer.tally.round_in_game import in_game, photos_of


class GameConflict(Conflict):
    """The game is not where the sender thought. It carries the game, and any round that came first."""

    def __init__(self, code: str, game: Game, row: Row | None = None, /, **facts: object) -> None:
        super().__init__(code, **facts)
        self.game, self.row = game, row


class Action(ABC):
    type: ClassVar[str]
    #: It rewrites what has happened, so it is allowed after the end and recorded with what it changed.
    rewrites: ClassVar[bool] = False
    #: It returns the game to a state that the table has seen, so even grave changes need no confirming.
    reverses: ClassVar[bool] = False

    def event(self, game: Game, key: str | None = None) -> Event:
        """Nothing is stored, so `game.then(action.event(game))` is a preview."""
        if game.tally.winner and not self.rewrites:
            raise GameConflict("game_over", game)
        data = self._data(game)
        event = Event(game.version + 1, self.type, data.to_json(), key, fresh=data)
        if not self.rewrites or game.subject(event).type == "rename":
            return event
        after = game.then(event)
        if not self.reverses and len(after.tally.names) > len(game.tally.names):
            _check_room(after)
        return _keeping_dealers(game, after).with_changes(changes_between(game.tally, after.tally))

    @abstractmethod
    def _data(self, game: Game) -> Data: ...


@dataclass(frozen=True)
class RecordRound(Action):
    type = "round"
    #: As it was entered.
    round: Mapping[str, object]
    #: Which round the sender takes this for, so that two screens that enter one round do not record two.
    number: int | None = None

    def event(self, game: Game, key: str | None = None) -> Event:
        expected = game.tally.next_round
        wanted = expected if self.number is None else self.number
        if wanted < 1:
            raise InvalidInput("no_such_round", number=wanted)
        if wanted < expected:
            raise GameConflict("round_taken", game, game.row(wanted), number=wanted)
        if wanted > expected:
            raise GameConflict("round_ahead", game, number=wanted, expected=expected)
        return super().event(game, key)

    def _data(self, game: Game) -> Data:
        return _scored(game.tally.next_round, in_game(game, self.round))


@dataclass(frozen=True)
class EditRound(Action):
    type, rewrites = "edit", True
    number: int
    round: Mapping[str, object]

    def _data(self, game: Game) -> Data:
        row = game.row(self.number)
        scored = _scored(row.number, in_game(game, self.round, row))
        return replace(scored, target=row.id, photos=list(dict.fromkeys(row.photos + scored.photos)))


@dataclass(frozen=True)
class RemoveRound(Action):
    type, rewrites = "remove", True
    id: int

    def _data(self, game: Game) -> Data:
        return Removed(self.id, game.row_by_id(self.id).number)


@dataclass(frozen=True)
class Undo(Action):
    type, rewrites, reverses = "undo", True, True
    #: The `seq` of the event that the sender means. It is refused if another is next.
    target: int | None = None

    def _data(self, game: Game) -> Data:
        if not (event := self._next(game)):
            raise GameConflict(f"nothing_to_{self.type}", game)
        if self.target not in (None, event.seq):
            raise GameConflict("stale", game)
        return Reversed(event.seq)

    def _next(self, game: Game) -> Event | None:
        return game.last_done


class Redo(Undo):
    type = "redo"

    def _next(self, game: Game) -> Event | None:
        return game.last_undone


@dataclass(frozen=True)
class Join(Action):
    """Someone who left may come back, to their old seat."""

    type = "join"
    name: str
    #: By default the highest total in play, and the last seat.
    total: int | None = None
    after: str | None = None

    def event(self, game: Game, key: str | None = None) -> Event:
        event = super().event(game, key)
        start = max(player.total for player in game.tally.playing) if self.total is None else self.total
        if start < game.tally.rules.ending.over_at:
            return event
        return event.with_changes([reason("starts_over_limit", player=clean_name(self.name), total=start)])

    def _data(self, game: Game) -> Data:
        tally, name = game.tally, clean_name(self.name)
        known = next((player for player in tally.players if player.name.casefold() == name.casefold()), None)
        if known and known.status != "left":
            raise InvalidInput("already_playing", player=known.name)
        player_names([*tally.names, name])
        check_new_name(name, [player.name for player in tally.players if player is not known])
        game.card_game.read_packs(game.setup.packs, tally.rules, len(tally.names) + 1)
        after = self.after and find_player(self.after, [player.name for player in tally.players])
        return Joined(known.name if known else name, self.total, after)


@dataclass(frozen=True)
class Rename(Action):
    type, rewrites = "rename", True
    name: str
    to: str

    def _data(self, game: Game) -> Data:
        name, to = find_player(self.name, [player.name for player in game.tally.players]), clean_name(self.to)
        # With anyone whose arrival an edit has put after the end, as another edit may bring them back.
        check_new_name(to, game.ids.keys() - {name})
        return Renamed(name, to)


@dataclass(frozen=True)
class _AboutPlayer(Action):
    name: str

    def _data(self, game: Game) -> Data:
        name = find_player(self.name, game.tally.names)
        self._check(game, name)
        return AboutPlayer(name)

    def _check(self, game: Game, name: str) -> None:
        """By default, anyone who is playing will do."""


class Leave(_AboutPlayer):
    type = "leave"


class PassDeal(_AboutPlayer):
    type = "dealer"


class StayOut(_AboutPlayer):
    type = "stay_out"

    def _check(self, game: Game, name: str) -> None:
        if not any(p.name == name and p.reentered_from is not None for p in game.tally.players):
            raise GameConflict("not_reentered", game, player=name)


class Reenter(StayOut):
    """A player re-enters unless they stay out. This only takes the question off every screen."""

    type = "reenter"


class NameWinner(_AboutPlayer):
    type = "winner"

    def _check(self, game: Game, name: str) -> None:
        if name not in game.tally.tied:
            raise GameConflict("not_tied", game, player=name)


class EndGame(Action):
    type = "end"

    def _data(self, game: Game) -> Data:
        return Data()


@dataclass(frozen=True)
class ChangeRules(Action):
    type = "rules"
    #: Rules in any form. Options given with no preset change those in force, and leave the rest.
    rules: object

    def event(self, game: Game, key: str | None = None) -> Event:
        event = super().event(game, key)
        after = game.then(event).tally
        if after.tied and after.rules.ending.max_rounds != game.tally.rules.ending.max_rounds:
            raise GameConflict("still_tied", game)
        return event

    def _data(self, game: Game) -> Data:
        old, given = game.tally.rules, self.rules
        if isinstance(given, dict) and "preset" not in given:
            given = old.changed(given)
        new = game.card_game.read_rules(given)
        game.card_game.read_packs(game.setup.packs, new, len(game.tally.names))
        reopens = bool(game.tally.tied) and new.ending != old.ending
        return RulesChanged(new.to_json(), new.differences(old), reopens)


@dataclass(frozen=True)
class ChangePot(Action):
    """It holds for the whole game, so it is how a wrong stake is corrected."""

    type, rewrites = "pot", True
    #: As in a new game. None plays for nothing.
    pot: object

    def _data(self, game: Game) -> Data:
        return PotChanged(Pot.read(self.pot))


def _check_room(game: Game) -> None:
    """Refuse to bring someone back to a table that has filled up since they went out."""
    count = len(game.tally.names)
    try:
        player_names(game.tally.names)
        game.card_game.read_packs(game.setup.packs, game.tally.rules, count)
    except InvalidInput as error:
        raise InvalidInput("player_count.after_edit", count=count) from error


def _keeping_dealers(before: Game, after: Game) -> Event:
    """The last event. Who dealt a round is a fact, which a change to an earlier round must not rewrite."""
    event = after.events[-1]
    if not isinstance(event.data, Played | Removed):
        return event
    dealt = {row.id: row.dealer for row in before.tally.rows if row.counts}
    rows = [row for row in after.tally.rows if row.id in dealt and row.id > (event.data.target or 0)]
    if all(row.dealer == dealt[row.id] for row in rows):
        return event
    return event.with_dealt({row.id: dealt[row.id] for row in rows})


def _scored(number: int, played: Json) -> Played:
    ruling = score_round(played)
    if not ruling.points:
        raise WrongClose(ruling)
    return Played(number, cast(WrittenRound, played), ruling, photos_of(played))
