"""The public routes. What they take and give is in docs/api.md, and stays as it is."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from scorer import pack
from scorer.errors import InvalidInput, WrongClose
from scorer.games import card_game
from scorer.reasons import Json
from scorer.tally.actions import GameConflict
from scorer.tally.game_json import public_json, public_row_json
from web.play import games, recording
from web.play.photos.placing import add_photo
from web.play.photos.reading import read_once, reader
from web.play.round.store import next_round_id
from web.server import limits
from web.server.failures import refused
from web.server.language import words
from web.server.request_fields import raw_body, upload
from web.server.services import play
from web.server.views.draft import table_view

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/games")
def new_game() -> ResponseReturnValue:
    game, created = play().new_game(raw_body())
    return public_json(game), 201 if created else 200, {"Location": url_for(".show", game_id=game.id)}


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> Json:
    return public_json(play().game(game_id))


@blueprint.post("/games/<game_id>/rounds")
def record_round(game_id: str) -> ResponseReturnValue:
    written = raw_body()
    if (from_table := written.pop("from_table", False)) is True:
        done = recording.record_open_round(play(), game_id, written, words().deck_name)
        game, created = play().game(game_id), not done.already
    elif from_table is False or from_table is None:
        game, created = games.record_written(play(), game_id, written)
    else:
        raise InvalidInput("bad_from_table")
    return public_json(game), 201 if created else 200


@blueprint.post("/games/<game_id>/table")
def table(game_id: str) -> Json:
    game = play().game(game_id)
    file, _ = upload("photo", limits.PHOTO_BYTES)
    if game.tally.winner:
        raise GameConflict("game_over", game)
    return table_view(add_photo(play(), next_round_id(game), file.read, None))


@blueprint.post("/read")
def read() -> Json:
    file, fields = upload("photo", limits.PHOTO_BYTES)
    game, rules = card_game(fields.optional_text("game")).name, fields.optional_text("rules")
    read_photo = reader(
        play(), game, fields.optional_text("deck"), tuple(pack(game, rules)) if rules else None
    )
    return {"photo": file.filename, **read_once(play(), file.read, read_photo).to_json()}


@blueprint.errorhandler(GameConflict)
def _conflict(error: GameConflict) -> ResponseReturnValue:
    """The sender is shown the game as it is, and the round that came first."""
    first = {"round": public_row_json(error.row)} if error.row else {}
    return refused(error, game=public_json(error.game), **first)


@blueprint.errorhandler(WrongClose)
def _wrong_close(error: WrongClose) -> ResponseReturnValue:
    return refused(error, outcome=error.ruling.outcome)
