"""What is kept beyond one game, and the ways in which it comes and goes: photos, house rules, files."""

from functools import partial
from io import BytesIO
from typing import IO

from flask import Blueprint, Response, send_file

from scorer.games import card_game
from scorer.ledger.saved_rules import NamedRules
from scorer.reasons import Json, Reason
from scorer.tally.sheet import game_csv
from web.play import archive
from web.play.photos.dataset import confirmed_photos
from web.play.photos.reading import require_known_cards
from web.server import access, limits
from web.server.downloads import download, download_zip
from web.server.language import words
from web.server.refusal import Refusal
from web.server.request_fields import body, query, upload
from web.server.services import play
from web.server.views.lists import setup

blueprint = Blueprint("data", __name__, url_prefix="/ui")


@blueprint.get("/photos/<photo_id>")
def photo(photo_id: str) -> Response:
    response = send_file(play().ledger.photos.path(photo_id), "image/jpeg")
    # A photo's id comes from its content.
    response.headers["Cache-Control"] = "private, max-age=86400, immutable"
    return response


@blueprint.post("/house-rules")
def save_house_rules() -> Json:
    fields = body()
    play().ledger.saved_rules.save(
        NamedRules.read(fields.text("name"), fields.get("game"), fields.require("rules"))
    )
    return setup()


@blueprint.post("/house-rules/delete")
@access.host_only
def delete_house_rules() -> Json:
    play().ledger.saved_rules.delete(body().text("name"))
    return setup()


@blueprint.get("/games/<game_id>/csv")
def sheet(game_id: str) -> Response:
    game = play().game(game_id)
    title = " ".join(
        [game.card_game.name, game.events[0].at[:10], *(each.name for each in game.tally.players)]
    )
    return download(BytesIO(game_csv(game, words().gettext)), title, ".csv", "text/csv")


@blueprint.get("/archive")
def export_archive() -> Response:
    return download_zip(partial(archive.write, play()), "tanteo-archive")


@blueprint.post("/archive")
@access.host_only
def import_archive() -> Json:
    file, _fields = upload("file", limits.ARCHIVE_BYTES)
    return {"text": " ".join(map(words().sentence, archive.merge(play(), file.stream)))}


@blueprint.get("/dataset")
def export_dataset() -> Response:
    from vision.export import write_dataset

    game = require_known_cards(card_game(query().optional_text("game")).name)

    def write(out: IO[bytes]) -> list[Reason]:
        if not write_dataset(out, game, confirmed_photos(play(), game)):
            raise Refusal(404, "no_photos")
        return []

    return download_zip(write, f"tanteo-{game}-yolo")
