"""Starting a game, following it, and everything done to it between rounds."""

from __future__ import annotations

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.referee import game_kind
from web import access, asked, game_notes, language, sample, views
from web.drafts import recording, rounds, store
from web.drafts.table import Table
from web.drafts.view import draft_view
from web.refusal import Refusal
from web.services import Json, services

blueprint = Blueprint("games", __name__, url_prefix="/ui")

#: The ledger's actions, and the fields that each takes.
_ACTIONS = {
    "undo": (),
    "remove": ("number", "confirmed"),
    "join": ("name", "total", "after"),
    "leave": ("name",),
    "stay_out": ("name",),
    "winner": ("name",),
    "end": (),
    "dealer": ("name",),
    "rules": ("rules",),
}


@blueprint.get("/setup")
def setup() -> Json:
    return views.setup()


@blueprint.get("/games")
def game_list() -> Json:
    return views.game_list(asked.query().optional_number("offset") or 0)


@blueprint.post("/games")
def new_game() -> ResponseReturnValue:
    fields = asked.body()
    deck = _deck(fields, game_kind(fields.get("game")).name)
    state, _created = services().ledger.new_game({k: v for k, v in fields.values.items() if k != "deck"})
    if deck:
        game_notes.choose_deck(state["id"], deck)
    return views.game_state(state["id"]), 201


@blueprint.post("/sample")
def sample_game() -> ResponseReturnValue:
    ledger = services().ledger
    state, _created = ledger.new_game(
        {"game": asked.body().get("game"), "players": sample.PLAYERS, "sample": True}
    )
    try:
        sample.deal(store.next_round_id(state))
    except Exception:
        ledger.delete_game(state["id"])
        raise
    return views.game_state(state["id"]), 201


@blueprint.get("/games/<game_id>")
def follow(game_id: str) -> ResponseReturnValue:
    """With `since`, wait for a change. A screen that `has` this version of the game is not sent it."""
    if since := request.args.get("since"):
        hung_up = request.environ.get("waitress.client_disconnected", bool)
        changed = services().changes.wait(game_id, since, hung_up)
        # The secret may have been renewed in the meantime.
        access.check_secret()
        if not changed:
            return "", 204
    state = views.announced_state(game_id) if since else views.game_state(game_id)
    has_game = asked.query().optional_number("has") == state["game"]["version"]
    shown = {**state, "game": None} if has_game else state
    if not since:
        return shown
    # A long game is megabytes of JSON, which would hold up the tally if written anew for each screen.
    key = (game_id, language.current(), has_game)
    body = services().bodies.get(key, state["version"], lambda: current_app.json.dumps(shown).encode())
    return current_app.response_class(body, mimetype="application/json")


@blueprint.delete("/games/<game_id>")
@access.host_only
def delete(game_id: str) -> Json:
    with services().drafting:
        services().ledger.delete_game(game_id)
    services().answers.clear()
    services().bodies.clear()
    services().changes.announce(game_id)
    return {"deleted": game_id}


@blueprint.post(f"/games/<game_id>/<any({', '.join(_ACTIONS)}):action>")
def act(game_id: str, action: str) -> Json:
    fields = asked.body()
    given = {name: fields.get(name) for name in _ACTIONS[action] if fields.get(name) is not None}
    version = fields.number("version")
    with services().drafting:
        before = services().game(game_id)
        state, _created = services().ledger.act(game_id, {"type": action, "version": version, **given})
        try:
            if action == "undo" and len(state["rounds"]) < len(before["rounds"]):
                recording.reopen(before["rounds"][-1], state)
        finally:
            services().changes.announce(game_id)
    return views.game_state(game_id)


@blueprint.post("/games/<game_id>/deck")
def choose_deck(game_id: str) -> Json:
    game_notes.choose_deck(game_id, _deck(asked.body(), services().game(game_id)["game"]))
    return views.game_state(game_id)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    """However many people tap, there is one rematch, unless that has been played to its end too."""
    with services().drafting:
        new_id = game_notes.rematch(game_id)
        if new_id is None or services().game(new_id)["status"] == "finished":
            state, _created = services().ledger.rematch(game_id)
            new_id = state["id"]
            game_notes.remember_rematch(game_id, new_id)
            game_notes.remember_seats(new_id, game_notes.seats(game_id))
            game_notes.choose_deck(new_id, game_notes.usable_deck(game_id, state["game"]))
            services().changes.announce(game_id)
    return views.game_state(new_id), 201


@blueprint.post("/games/<game_id>/rounds/<int:number>/edit")
def edit(game_id: str, number: int) -> Json:
    with services().drafting:
        state = services().game(game_id)
        recorded = next((found for found in state["rounds"] if found["number"] == number), None)
        if recorded is None:
            raise Refusal("no_round", _("This game has no round %(number)d.", number=number), 404)
        draft = rounds.from_round(recorded, store.new_edit_id(game_id, number))
        draft.basis = store.edit_basis(recorded)
        store.save(draft)
    return draft_view(draft, Table.for_edit(state, recorded))


def _deck(fields: asked.Fields, game: str) -> str | None:
    name = fields.optional_text("deck")
    return services().decks.get(name, game).name if name else None
