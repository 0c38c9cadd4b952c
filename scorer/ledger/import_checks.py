"""Checking a game that came from an archive, which anyone may have written."""

import re
from datetime import datetime
from typing import Any

from scorer.games.base import CardGame
from scorer.input.fields import read_key, whole_number
from scorer.input.names import clean_name, player_names
from scorer.ledger.database import to_text
from scorer.reasons import Json
from scorer.tally.events import Event
from scorer.tally.game import Game
from scorer.tally.game_json import game_json


def checked_game(game_id: str, listed: list[Json]) -> Game:
    """The game, if it can be stored and replayed. Otherwise any error may be raised."""
    game = Game(game_id, tuple(map(Event.from_json, listed)))
    start = game.events[0]
    keys = [event.key for event in game.events if event.key is not None]
    _expect(re.fullmatch(r"[0-9a-f]{12}", game_id))
    _expect([event.seq for event in game.events] == list(range(1, len(listed) + 1)))
    _expect(len(set(keys)) == len(keys))
    _expect(player_names(start.stored["players"]) == start.stored["players"])
    _expect(start.stored["dealer"] in start.stored["players"])
    _expect(game.setup.packs in (None, *game.card_game.pack_counts))
    for event in game.events:
        _check_event(event, game.card_game)
    names = [player.name.casefold() for player in game.tally.players]
    _expect(len(set(names)) == len(names))
    game_json(game)
    return game


def _check_event(event: Event, game: CardGame[Any]) -> None:
    data = event.stored
    to_text(data)
    _expect(type(event.seq) is int and (event.type == "start") == (event.seq == 1))
    _expect(("target" in data) == (event.type in ("edit", "remove", "undo", "redo")))
    _expect(read_key(event.key) == event.key)
    _expect(re.fullmatch(r"[-+:.TZ0-9]+", event.at) and datetime.fromisoformat(event.at).tzinfo)
    if "rules" in data:
        _expect(game.read_rules(data["rules"]).to_json().items() >= _options(data["rules"]).items())
    names = [data[field] for field in ("name", "to", "dealer") if field in data]
    _expect(all(clean_name(name) == name for name in [*names, *(name for _, name in data.get("dealt", ()))]))
    if "target" in data:
        _expect(_is_whole(data["target"]) and 1 < data["target"] < event.seq)
    _expect(data.get("total") is None or _is_whole(data["total"]))
    _expect(all(isinstance(photo, str) for photo in data.get("photos", [])))
    if event.type in ("round", "edit"):
        ruling = data["ruling"]
        names = [player["name"] for player in ruling["players"]]
        _expect(player_names(names) == names and {ruling["closer"], ruling["winner"]} <= {None, *names})
        _expect(all(_is_whole(player["points"]) for player in ruling["players"]))
        _expect(ruling["outcome"] in game.outcomes and isinstance(data["round"]["rules"], dict))


def _options(rules: Json) -> Json:
    return {option: value for option, value in rules.items() if option != "preset"}


def _is_whole(value: object) -> bool:
    return type(value) is int and whole_number(value) == value


def _expect(condition: object) -> None:
    if not condition:
        raise ValueError("not a game as Tanteo writes one")
