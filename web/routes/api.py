"""The public routes. What they take and give is in docs/api.md, and stays as it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

import scorer
from scorer.errors import Conflict, WrongClose
from scorer.referee import game_kind
from web import asked, limits
from web.failures import from_scorer
from web.pictures import Reader, open_photo
from web.services import Json, services

if TYPE_CHECKING:
    from vision.reading import Reading
    from vision.recogniser import Recogniser

blueprint = Blueprint("api", __name__, url_prefix="/api")

_GAME = ("id", "game", "rules", "packs", "status", "winner", "dealer", "next_round")
_PLAYER = ("name", "total", "status")
_ROUND = ("number", "outcome", "closer", "points", "totals", "counts", "ruling")


@blueprint.post("/games")
def new_game() -> ResponseReturnValue:
    state, created = services().ledger.new_game(asked.body().values)
    return _game(state), 201 if created else 200, {"Location": url_for(".game", game_id=state["id"])}


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> Json:
    return _game(services().game(game_id))


@blueprint.post("/games/<game_id>/rounds")
def record_round(game_id: str) -> ResponseReturnValue:
    played = asked.body().values
    with services().drafting:
        state, created = services().ledger.record_round(game_id, played)
    services().changes.announce(game_id)
    return _game(state), 201 if created else 200


@blueprint.post("/read")
def read() -> Json:
    upload = asked.upload("photo", limits.PHOTO_BYTES)
    fields = asked.form()
    kind = game_kind(fields.optional_text("game")).name
    rules = fields.optional_text("rules")
    allowed = tuple(scorer.pack(kind, rules)) if rules else None
    reader = Reader(kind, services().decks, fields.optional_text("deck"), allowed)

    def job(recogniser: Recogniser) -> Reading:
        return reader.read(recogniser, open_photo(upload.read))

    return {"photo": upload.filename, **services().eyes.run(job).to_json()}


@blueprint.errorhandler(Conflict)
def _conflict(error: Conflict) -> ResponseReturnValue:
    """The sender is shown the game as it is, and the round that came first."""
    answer = from_scorer(error).to_json()
    if "game" in error.facts:
        answer["game"] = _game(error.facts["game"])
    if "round" in error.facts:
        answer["round"] = _only(_ROUND, error.facts["round"])
    return answer, 409


@blueprint.errorhandler(WrongClose)
def _wrong_close(error: WrongClose) -> ResponseReturnValue:
    return {**from_scorer(error).to_json(), "outcome": error.facts["ruling"]["outcome"]}, 422


def _game(state: Json) -> Json:
    return {
        **_only(_GAME, state),
        "players": [_only(_PLAYER, player) for player in state["players"]],
        "rounds": [_only(_ROUND, recorded) for recorded in state["rounds"]],
    }


def _only(names: tuple[str, ...], values: Json) -> Json:
    return {name: values[name] for name in names}
