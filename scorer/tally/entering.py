"""A round entered in a game, completed with what the game knows: rules, packs, seats and totals."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from scorer.errors import InvalidInput
from scorer.fields import Json, as_list, as_object, find_player
from scorer.referee import game_kind
from scorer.rounds import ROUND_FIELDS, listed_players
from scorer.tally.game import Game
from scorer.tally.replay import Row


def in_game(game: Game, entered: object, editing: Row | None = None) -> Json:
    """The round for the referee. An edited round is ruled on as things stood when it was played."""
    data = as_object(entered, "round", ROUND_FIELDS)
    tally = game.before(editing) if editing else game.tally
    rules = editing.event.data["round"]["rules"] if editing else tally.rules
    if "game" in data and game_kind(data["game"]) is not tally.kind:
        raise InvalidInput("other_rules", field="game")
    if "rules" in data and tally.kind.rules(data["rules"]) != tally.kind.rules(rules):
        raise InvalidInput("other_rules", field="rules")
    if tally.packs and str(data.get("packs", tally.packs)) != str(tally.packs):
        raise InvalidInput("other_rules", field="packs")

    # Earlier edits can leave a round with players who are now out, or without some who are now in.
    recorded = list(editing.points) if editing else tally.names
    seated = list(
        dict.fromkeys([p.name for p in tally.players if p.name in tally.names + recorded] + recorded)
    )
    given: dict[str, Json] = {}
    for player in listed_players(data):
        name = find_player(player["name"], seated)
        if name in given:
            raise InvalidInput("same_name", player=name)
        given[name] = player
    totals = {player.name: player.total for player in tally.players}
    players = [
        given.get(name, {}) | {"name": name, "total": totals.get(name, 0)}
        for name in seated
        if name in given or name in recorded
    ]
    kept = {field: value for field, value in data.items() if field not in ("points", "key", "number")}
    return kept | {"game": tally.kind.name, "rules": rules, "packs": tally.packs, "players": players}


def photos_of(played: Mapping[str, Any]) -> list[str]:
    named = [
        *as_list(played.get("photos", []), "photos"),
        *(player.get("photo") for player in played["players"]),
    ]
    return list(dict.fromkeys(photo for photo in named if isinstance(photo, str)))
