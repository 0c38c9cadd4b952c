"""What is kept beyond one game, and the ways in which it comes and goes: photos, house rules, files."""

from functools import partial
from io import BytesIO

from flask import Blueprint, Response, send_file

from scorer.games import card_game
from scorer.ledger.saved_rules import NamedRules
from scorer.reasons import Json, Reason, reason
from scorer.tally.sheet import game_csv
from web.play import archive, games, house_rules
from web.play.photos import dataset
from web.play.photos.reading import require_known_cards
from web.server import access, limits
from web.server.downloads import download, download_zip
from web.server.language import words
from web.server.request_fields import body, query, upload
from web.server.services import play
from web.server.views.lists import setup

blueprint = Blueprint("data", __name__, url_prefix="/ui")

#: The page names no more than these of the things left out. The commands name them all.
_MOST_WARNINGS = 10


@blueprint.get("/photos/<photo_id>")
def photo(photo_id: str) -> Response:
    response = send_file(games.photo_file(play(), photo_id), "image/jpeg")
    # A photo's id comes from its content.
    response.headers["Cache-Control"] = "private, max-age=86400, immutable"
    return response


@blueprint.post("/house-rules")
def save_house_rules() -> Json:
    fields = body()
    named = NamedRules.read(fields.text("name"), fields.get("game"), fields.require("rules"))
    house_rules.save(play(), named, replace=fields.get("confirmed") is True)
    return setup()


@blueprint.post("/house-rules/delete")
@access.host_only
def delete_house_rules() -> Json:
    house_rules.delete(play(), body().text("name"))
    return setup()


@blueprint.get("/games/<game_id>/csv")
def sheet(game_id: str) -> Response:
    game = play().game(game_id)
    title = " ".join([game.card_game.name, str(game.day), *(each.name for each in game.tally.players)])
    response = download(BytesIO(game_csv(game, words().gettext)), title, ".csv", "text/csv")
    response.content_type = "text/csv; charset=utf-16"
    return response


@blueprint.get("/archive")
def export_archive() -> Response:
    return download_zip(lambda out: _few(archive.back_up(play(), out)), "tanteo-archive")


@blueprint.post("/archive")
@access.host_only
def import_archive() -> Json:
    file, _fields = upload("file", limits.ARCHIVE_BYTES)
    done, left_out = archive.restore(play(), file.stream)
    text, warning = (" ".join(map(words().sentence, said)) for said in (done, _few(left_out)))
    return {"text": text, "warning": warning, "setup": setup()}


def _few(left_out: list[Reason]) -> list[Reason]:
    more = len(left_out) - _MOST_WARNINGS
    return [*left_out[:_MOST_WARNINGS], reason("more_left_out", count=more)] if more > 0 else left_out


@blueprint.get("/dataset")
def export_dataset() -> Response:
    game = require_known_cards(card_game(query().optional_text("game")).name)
    return download_zip(partial(dataset.write, play(), game), f"tanteo-{game}-yolo")
