"""A game's tally, for the Python API."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from scorer import Card, HouseRules, Ruling
from scorer.errors import InvalidInput
from scorer.input.fields import Fields, check_depth, read_key
from scorer.ledger.games import Ledger
from scorer.reasons import plain_json
from scorer.tally import game as events
from scorer.tally.actions import Action, RecordRound, Undo
from scorer.tally.game_json import public_json
from scorer.tally.setup import Setup


class Game:
    """Keeps the totals of one game. It lives in memory, unless it is given a `data_dir` to be stored in.

    `players` are in order of play. The other arguments are those of a new game in the HTTP API. A stored
    game shows on the page, and may use house rules saved there. Whatever is refused raises ScorerError, and
    changes nothing.
    """

    def __init__(
        self,
        players: Iterable[str],
        game: str | None = None,
        rules: str | HouseRules | Mapping[str, Any] | None = None,
        *,
        packs: int | None = None,
        pot: Mapping[str, int] | None = None,
        data_dir: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Iterable):
            raise InvalidInput("not_a_list", field="players")
        written = {"players": list(players), "game": game, "rules": rules, "packs": packs, "pot": pot}
        fields = Fields(written, "game")
        self._ledger = None if data_dir is None else Ledger(Path(data_dir))
        if self._ledger:
            self._known, _ = self._ledger.new_game(fields)
        else:
            self._known = events.Game.start(secrets.token_hex(6), Setup.read(fields))

    def record(self, played: Mapping[str, Any]) -> Ruling:
        """Score the next round, written as the HTTP API takes it. A `key` is optional, and records once."""
        fields = Fields(played, "round")
        check_depth(played)
        key = read_key(fields.get("key"))
        game = self._act(RecordRound(_in_notation(played), fields.optional_number("number")), key)
        event = next(event for event in reversed(game.events) if key in (None, event.key))
        return Ruling.from_json(plain_json(event.stored["ruling"]))

    def undo(self) -> None:
        """Take back the last thing that was done."""
        self._act(Undo())

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total, in order of play."""
        return {player.name: player.total for player in self._current().tally.players}

    @property
    def playing(self) -> list[str]:
        """Who is still in, in order of play."""
        return self._current().tally.names

    @property
    def winner(self) -> str | None:
        """None until the game is over. After a tie for first, the next round decides."""
        return self._current().tally.winner

    def to_json(self) -> dict[str, Any]:
        """The game as the HTTP API gives it, with its rounds and its pot."""
        return plain_json(public_json(self._current()))

    def _current(self) -> events.Game:
        """A stored game may have been changed on the page."""
        if self._ledger and self._ledger.stamp(self._known.id) != self._known.stamp:
            self._known = self._ledger.game(self._known.id)
        return self._known

    def _act(self, action: Action, key: str | None = None) -> events.Game:
        if self._ledger:
            self._known, _ = self._ledger.act(self._known.id, action, key=key)
        elif not (key and any(event.key == key for event in self._known.events)):
            self._known = self._known.then(action.event(self._known, key))
        return self._known


def _in_notation(value: Any) -> Any:
    """A copy to keep, with each `Card` as its text: JSON would make a list of it."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Mapping):
        return {name: _in_notation(item) for name, item in value.items()}
    return list(map(_in_notation, value)) if isinstance(value, list | tuple) else value
