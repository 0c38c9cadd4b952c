"""What is kept beyond one game, and the ways in which it comes and goes: photos, house rules, files."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from io import BytesIO
from typing import IO
from urllib.parse import quote

from flask import Blueprint, Response, send_file
from flask_babel import gettext as _

from scorer.referee import game_kind
from scorer.sheet import game_csv
from web import access, archive, asked, dataset, limits, views
from web.downloads import download
from web.refusal import Refusal
from web.services import Json, services, words

blueprint = Blueprint("data", __name__, url_prefix="/ui")


@blueprint.get("/photos/<photo_id>")
def photo(photo_id: str) -> Response:
    response = send_file(services().ledger.photos.path(photo_id), "image/jpeg")
    # A photo's id comes from its content.
    response.headers["Cache-Control"] = "private, max-age=86400, immutable"
    return response


@blueprint.get("/players")
def players() -> Json:
    return {"players": services().ledger.players()}


@blueprint.post("/house-rules")
def save_house_rules() -> Json:
    fields = asked.body()
    services().ledger.save_house_rules(fields.text("name"), fields.require("rules"))
    return views.setup()


@blueprint.post("/house-rules/delete")
@access.host_only
def delete_house_rules() -> Json:
    services().ledger.delete_house_rules(asked.body().text("name"))
    return views.setup()


@blueprint.get("/games/<game_id>/csv")
def sheet(game_id: str) -> Response:
    state = services().game(game_id)
    title = " ".join([state["game"], state["created"][:10], *(player["name"] for player in state["players"])])
    return download(BytesIO(game_csv(state, words().sheet_labels())), title, ".csv", "text/csv")


@blueprint.get("/archive")
def export_archive() -> Response:
    return _zip(archive.write, "tanteo-archive")


@blueprint.post("/archive")
@access.host_only
def import_archive() -> Json:
    return {"text": archive.merge(asked.upload("file", limits.ARCHIVE_BYTES).stream)}


@blueprint.get("/dataset")
def export_dataset() -> Response:
    from vision.export import write_dataset

    game = game_kind(asked.query().optional_text("game")).name

    def write(out: IO[bytes]) -> None:
        if not write_dataset(out, game, dataset.confirmed_photos(game)):
            text = _("There are no confirmed photos of this game yet. Record a round from photos first.")
            raise Refusal("no_photos", text, 404)

    return _zip(write, f"tanteo-{game}-yolo")


def _zip(write: Callable[[IO[bytes]], str | None], title: str) -> Response:
    """Built on disk, as years of photos would not fit in memory. `write` may give a warning to show."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        warning = write(file)
    except BaseException:
        file.close()
        raise
    response = download(file, f"{title}-incomplete" if warning else title, ".zip", "application/zip")
    if warning:
        response.headers["Tanteo-Warning"] = quote(warning)
    return response
