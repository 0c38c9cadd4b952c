"""Starting a game, following it, and everything done to it between rounds."""

from collections.abc import Callable

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue

from scorer.games import card_game
from scorer.input.fields import Fields
from scorer.reasons import Json
from scorer.tally import actions
from web.play import decks, games, house_rules, players
from web.play.photos import sample
from web.server import access
from web.server.request_fields import body, query
from web.server.services import play
from web.server.views.draft import draft_view
from web.server.views.game import game_state, shared
from web.server.views.lists import game_list, records, setup

blueprint = Blueprint("games", __name__, url_prefix="/ui")
blueprint.get("/setup")(setup)

#: Each action by the last part of its URL, with how it reads the request's fields.
ACTIONS: dict[str, Callable[[Fields], actions.Action]] = {
    "undo": lambda f: actions.Undo(f.optional_number("target")),
    "redo": lambda f: actions.Redo(f.optional_number("target")),
    "remove": lambda f: actions.RemoveRound(f.number("id")),
    "rename": lambda f: actions.Rename(f.text("name"), f.text("to")),
    "reenter": lambda f: actions.Reenter(f.text("name")),
    "join": lambda f: actions.Join(f.text("name"), f.optional_number("total"), f.optional_text("after")),
    "leave": lambda f: actions.Leave(f.text("name")),
    "stay_out": lambda f: actions.StayOut(f.text("name")),
    "winner": lambda f: actions.NameWinner(f.text("name")),
    "end": lambda f: actions.EndGame(),
    "dealer": lambda f: actions.PassDeal(f.text("name")),
    "rules": lambda f: actions.ChangeRules(house_rules.resolve(play(), f.require("rules"))),
    "pot": lambda f: actions.ChangePot(f.get("pot")),
}


@blueprint.get("/games")
def list_games() -> Json:
    return game_list(query().optional_number("offset"))


@blueprint.post("/games")
def new_game() -> ResponseReturnValue:
    fields = body()
    deck = _deck(fields, card_game(fields.get("game")).name)
    game, _ = play().new_game({name: value for name, value in fields.items() if name != "deck"})
    if deck:
        decks.choose(play(), game.id, deck)
    return game_state(game.id), 201


@blueprint.post("/sample")
def sample_game() -> ResponseReturnValue:
    return game_state(sample.start_game(play(), card_game(body().get("game")).name).id), 201


@blueprint.get("/games/<game_id>")
def follow(game_id: str) -> ResponseReturnValue:
    """With `since`, wait for a change. A screen that `has` the game with this stamp is not sent it."""
    fields = query()
    if not (since := fields.optional_text("since")):
        return game_state(game_id)
    changed = play().changes.wait(game_id, since, request.environ.get("waitress.client_disconnected", bool))
    # The secret may have been renewed in the meantime.
    access.check_secret()
    if not changed:
        return "", 204
    state = shared(("state", game_id), play().changes.version(game_id), lambda: game_state(game_id))
    has_game = fields.optional_text("has") == state["game"]["stamp"]
    shown = {**state, "game": None} if has_game else state
    # A long game is megabytes of JSON, which would hold up the tally if written anew for each screen.
    encoded = shared(
        ("body", game_id, has_game), state["version"], lambda: current_app.json.dumps(shown).encode()
    )
    return current_app.response_class(encoded, mimetype="application/json")


@blueprint.delete("/games/<game_id>")
@access.host_only
def delete(game_id: str) -> Json:
    games.delete(play(), game_id)
    return {"deleted": game_id}


@blueprint.post(f"/games/<game_id>/<any({', '.join(ACTIONS)}):name>")
def act(game_id: str, name: str) -> Json:
    fields = body()
    confirmed = fields.get("confirmed") is True
    games.act(play(), game_id, ACTIONS[name](fields), version=fields.number("version"), confirmed=confirmed)
    return game_state(game_id)


@blueprint.post("/games/<game_id>/deck")
def choose_deck(game_id: str) -> Json:
    decks.choose(play(), game_id, _deck(body(), play().game(game_id).card_game.name))
    return game_state(game_id)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    return game_state(games.rematch(play(), game_id).id), 201


@blueprint.post("/games/<game_id>/count")
@access.host_only
def choose_version(game_id: str) -> Json:
    games.choose_version(play(), game_id)
    return {"counted": game_id}


@blueprint.post("/games/<game_id>/rounds/<int:number>/edit")
def edit(game_id: str, number: int) -> Json:
    """With the round's `id`, it is that round whatever its number has become."""
    with play().lock:
        if (round_id := body().optional_number("id")) is not None:
            number = play().game(game_id).row_by_id(round_id).number
        opened = play().drafts.start_edit(game_id, number)
    return draft_view(opened)


@blueprint.post("/players/rename")
@access.host_only
def rename_player() -> Json:
    fields = body()
    players.rename(play(), fields.text("name"), fields.text("to"), merge=fields.get("confirmed") is True)
    return {"players": records()}


def _deck(fields: Fields, game: str) -> str | None:
    name = fields.optional_text("deck")
    return play().decks.get(name, game).name if name else None
