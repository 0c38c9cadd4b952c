"""A round entered in a game, completed with what the game knows: rules, packs, seats and totals."""

from collections.abc import Mapping
from typing import Any

from scorer.errors import InvalidInput
from scorer.games import card_game
from scorer.games.rules import Rules
from scorer.input.fields import Fields, as_list
from scorer.input.names import find_player
from scorer.input.rounds import ROUND_FIELDS, listed_players
from scorer.reasons import Json
from scorer.tally.game import Game
from scorer.tally.replay import Row


def rules_of(game: Game, row: Row | None) -> Rules:
    """The rules that a round was played under, or those of the next round."""
    return game.card_game.read_rules(row.written.get("rules")) if row else game.tally.rules


def in_game(game: Game, entered: object, editing: Row | None = None) -> Json:
    """The round for the referee. An edited round is ruled on as things stood when it was played."""
    data = Fields(entered, "round", ROUND_FIELDS)
    tally = game.before(editing) if editing else game.tally
    rules, packs = rules_of(game, editing), game.setup.packs
    if "game" in data and card_game(data["game"]) is not game.card_game:
        raise InvalidInput("other_rules", field="game")
    if "rules" in data and game.card_game.read_rules(data["rules"]) != rules:
        raise InvalidInput("other_rules", field="rules")
    if packs and str(data.get("packs", packs)) != str(packs):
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
    return kept | {"game": game.card_game.name, "rules": rules.to_json(), "packs": packs, "players": players}


def photos_of(played: Mapping[str, Any]) -> list[str]:
    named = [
        *as_list(played.get("photos", []), "photos"),
        *(player.get("photo") for player in played["players"]),
    ]
    return list(dict.fromkeys(photo for photo in named if isinstance(photo, str)))
