"""What screens ask every few seconds: the table's game, whose phone is whose, and whether a game changed."""

from hashlib import sha256

from flask import Blueprint

from scorer.input.fields import Fields
from scorer.reasons import Json
from web.server import access
from web.server.request_fields import body, query
from web.server.services import play

blueprint = Blueprint("joining", __name__, url_prefix="/ui")


@blueprint.get("/table")
def table() -> Json:
    return {"game": play().table.game_id()}


@blueprint.post("/table")
@access.host_only
def resume() -> Json:
    """The host goes on with a game whose window was already open."""
    play().table.resume(play().game(body().text("game")))
    return table()


@blueprint.get("/games/<game_id>/version")
def version(game_id: str) -> Json:
    """For a window that cannot spare a connection to wait on."""
    return {"version": play().changes.version(play().game(game_id).id)}


@blueprint.get("/games/<game_id>/phone")
def phone(game_id: str) -> Json:
    return _seen_from(_phone(query()), game_id)


@blueprint.post("/games/<game_id>/phone")
def claim(game_id: str) -> Json:
    fields = body()
    own, name = _phone(fields), fields.optional_text("name")
    play().table.claim(play().game(game_id), own, name, take=fields.get("take") is True)
    return _seen_from(own, game_id)


def _phone(fields: Fields) -> str:
    """Short, whatever the browser calls itself."""
    return sha256(fields.text("device").encode()).hexdigest()[:16]


def _seen_from(own: str, game_id: str) -> Json:
    phones = play().table.phones(play().game(game_id))
    return {
        "me": next((name for name, each in phones.items() if each == own), None),
        "taken": [name for name, each in phones.items() if each != own],
    }
