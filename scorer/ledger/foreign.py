"""Checking a game that came from an archive, which anyone may have written."""

from __future__ import annotations

import re
from datetime import datetime
from typing import Any, get_args

from scorer.fields import Json, clean_name, player_names, whole_number
from scorer.ledger.database import to_text
from scorer.referee import GAMES
from scorer.ruling import Outcome
from scorer.tally.actions import key_of
from scorer.tally.events import Event
from scorer.tally.game import Game


def checked_game(game_id: str, listed: list[Json]) -> Game:
    """The game, if it can be stored and replayed. Otherwise any error may be raised."""
    game = Game(game_id, tuple(Event(**event) for event in listed))
    start = game.events[0]
    keys = [event.key for event in game.events if event.key is not None]
    _expect(re.fullmatch(r"[0-9a-f]{12}", game_id))
    _expect([event.seq for event in game.events] == list(range(1, len(listed) + 1)))
    _expect(start.type == "start" and len(set(keys)) == len(keys))
    _expect(player_names(start.data["players"]) == start.data["players"])
    _expect(start.data["dealer"] in start.data["players"] and start.data["packs"] in (None, 1, 2))
    for event in game.events:
        _check_event(event, start.data["game"])
    names = [player.name.casefold() for player in game.tally.players]
    _expect(len(set(names)) == len(names))
    game.to_json()
    return game


def _check_event(event: Event, game: str) -> None:
    data = event.data
    to_text(data)
    _expect(type(event.seq) is int and re.fullmatch(r"[a-z_]+", event.type))
    _expect(key_of({"key": event.key}) == event.key)
    _expect(re.fullmatch(r"[-+:.TZ0-9]+", event.at) and datetime.fromisoformat(event.at).tzinfo)
    if "rules" in data:
        _expect(GAMES[game].rules(data["rules"]).items() >= _options(data["rules"]).items())
    if "name" in data:
        _expect(clean_name(data["name"]) == data["name"])
    if "target" in data:
        _expect(_is_whole(data["target"]) and 1 < data["target"] < event.seq)
    _expect(data.get("total") is None or _is_whole(data["total"]))
    _expect(all(isinstance(photo, str) and photo.isprintable() for photo in data.get("photos", [])))
    if event.type in ("round", "edit"):
        ruling = data["ruling"]
        names = [player["name"] for player in ruling["players"]]
        _expect(player_names(names) == names and {ruling["closer"], ruling["winner"]} <= {None, *names})
        _expect(all(_is_whole(player["points"]) for player in ruling["players"]))
        _expect(ruling["outcome"] in get_args(Outcome) and isinstance(data["round"]["rules"], dict))


def _options(rules: Json) -> Json:
    return {option: value for option, value in rules.items() if option != "preset"}


def _is_whole(value: object) -> bool:
    return type(value) is int and whole_number(value) == value


def _expect(condition: Any) -> None:
    if not condition:
        raise ValueError("not a game as Tanteo writes one")
