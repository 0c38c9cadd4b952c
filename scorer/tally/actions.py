"""From what someone asks for to the event that records it, or to a refusal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from scorer.errors import Conflict, InvalidInput, WrongClose
from scorer.fields import (
    Json,
    as_list,
    as_object,
    clean_name,
    find_player,
    one_of,
    player_names,
    required,
    whole_number,
)
from scorer.referee import game_kind, score_round
from scorer.tally.changes import changes_between
from scorer.tally.entering import in_game, photos_of
from scorer.tally.events import Event
from scorer.tally.game import Game, row_json
from scorer.tally.replay import Row

MAX_KEY = 200
ACTION_FIELDS = ("type", "key", "version", "confirmed", "round", "number", "name", "total", "after", "rules")
SETUP_FIELDS = ("game", "rules", "players", "packs", "dealer", "sample", "key")
#: The actions that rewrite what has happened, and so are recorded with what they changed.
REWRITES = ("edit", "remove", "undo")


def key_of(data: Json) -> str | None:
    key = data.get("key")
    if key is None:
        return None
    if not isinstance(key, str | int) or not 1 <= len(str(key)) <= MAX_KEY or not str(key).isprintable():
        raise InvalidInput("bad_key", most=MAX_KEY)
    return str(key)


def start_event(setup: Json) -> Event:
    """The first event. It holds the value of every option, so a preset may change without changing a game."""
    kind = game_kind(setup.get("game"))
    listed = as_list(required(setup, "players"), "players")
    players = player_names(player.get("name") if isinstance(player, dict) else player for player in listed)
    rules = kind.rules(setup.get("rules"))
    data = {
        "game": kind.name,
        "rules": rules,
        "packs": kind.packs(setup.get("packs"), rules, len(players)),
        "players": players,
        "dealer": find_player(setup.get("dealer", players[0]), players),
        "sample": setup.get("sample") is True,
    }
    return Event(1, "start", data)


def event_for(game: Game, action: Json) -> Event:
    kind = one_of(required(action, "type"), "type", _ACTIONS)
    if "version" in action and whole_number(action["version"]) != game.version:
        raise conflict(game, "stale")
    if kind == "round":
        _check_number(game, action.get("number", as_object(required(action, "round"), "round").get("number")))
    if game.tally.winner and kind not in REWRITES:
        raise conflict(game, "game_over")
    event = Event(game.version + 1, kind, _ACTIONS[kind](game, action), key_of(action))
    if kind in REWRITES:
        return replace(
            event, data=event.data | {"changes": changes_between(game.tally, game.then(event).tally)}
        )
    return event


def conflict(game: Game, code: str, **facts: object) -> Conflict:
    return Conflict(code, game=game.to_json(), **facts)


def _check_number(game: Game, number: object) -> None:
    """Two screens that enter the same round must not record two."""
    expected = len(game.tally.rows) + 1
    wanted = expected if number is None else whole_number(number)
    if wanted < 1:
        raise InvalidInput("no_such_round", number=wanted)
    if wanted < expected:
        raise conflict(game, "round_taken", number=wanted, round=row_json(game.row(wanted)))
    if wanted > expected:
        raise conflict(game, "round_ahead", number=wanted, expected=expected)


def _scored(game: Game, action: Json, editing: Row | None) -> Json:
    played = in_game(game, required(action, "round"), editing)
    ruling = score_round(played)
    if not ruling.points:
        raise WrongClose("wrong_close", player=ruling.closer, ruling=ruling.to_json())
    return {"round": played, "ruling": ruling.to_json(), "photos": photos_of(played)}


def _round(game: Game, action: Json) -> Json:
    return {"number": len(game.tally.rows) + 1, **_scored(game, action, None)}


def _edit(game: Game, action: Json) -> Json:
    row = game.row(required(action, "number"))
    scored = _scored(game, action, row)
    photos = list(dict.fromkeys(row.event.data["photos"] + scored["photos"]))
    return {"target": row.event.seq, "number": row.number, **scored, "photos": photos}


def _remove(game: Game, action: Json) -> Json:
    row = game.row(required(action, "number"))
    return {"target": row.event.seq, "number": row.number}


def _undo(game: Game, action: Json) -> Json:
    if not game.last_done:
        raise conflict(game, "nothing_to_undo")
    return {"target": game.last_done.seq}


def _join(game: Game, action: Json) -> Json:
    """Someone who left may come back, to their old seat."""
    tally = game.tally
    name = clean_name(required(action, "name"))
    known = next((player for player in tally.players if player.name.casefold() == name.casefold()), None)
    if known and known.status != "left":
        raise InvalidInput("already_playing", player=known.name)
    player_names([*tally.names, name])
    tally.kind.packs(tally.packs, tally.rules, len(tally.names) + 1)
    everyone = [player.name for player in tally.players]
    return {
        "name": known.name if known else name,
        "total": whole_number(action["total"]) if action.get("total", "") != "" else None,
        "after": find_player(action["after"], everyone) if "after" in action else None,
    }


def _someone_playing(game: Game, action: Json) -> Json:
    return {"name": find_player(required(action, "name"), game.tally.names)}


def _stay_out(game: Game, action: Json) -> Json:
    data = _someone_playing(game, action)
    if not any(p.name == data["name"] and p.reentered_from is not None for p in game.tally.players):
        raise conflict(game, "not_reentered", player=data["name"])
    return data


def _winner(game: Game, action: Json) -> Json:
    data = _someone_playing(game, action)
    if data["name"] not in game.tally.tied:
        raise conflict(game, "not_tied", player=data["name"])
    return data


def _rules(game: Game, action: Json) -> Json:
    """Options given with no preset change the rules in force, and leave the rest as they are."""
    tally, asked = game.tally, required(action, "rules")
    rules = tally.kind.rules(
        tally.rules | asked if isinstance(asked, dict) and "preset" not in asked else asked
    )
    tally.kind.packs(tally.packs, rules, len(tally.names))
    changed = [name for name in rules if name != "preset" and rules[name] != tally.rules.get(name)]
    return {"rules": rules, "options": changed}


_ACTIONS: dict[str, Callable[[Game, Json], Json]] = {
    "round": _round,
    "edit": _edit,
    "remove": _remove,
    "undo": _undo,
    "join": _join,
    "leave": _someone_playing,
    "stay_out": _stay_out,
    "winner": _winner,
    "end": lambda game, action: {},
    "dealer": _someone_playing,
    "rules": _rules,
}
