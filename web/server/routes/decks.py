"""Teaching a deck from photos, and looking after what was taught."""

from io import BytesIO

from flask import Blueprint, Response

from scorer.games import card_game
from scorer.reasons import Json
from vision.decks.files import MAX_FILE_BYTES, SUFFIX
from web.play import decks
from web.play.photos import teaching
from web.play.round.seen_photo import outline
from web.server import access, limits
from web.server.downloads import download
from web.server.request_fields import body, query, upload
from web.server.services import play
from web.server.views.draft import photo_view
from web.server.views.lists import deck_list, deck_view

blueprint = Blueprint("decks", __name__, url_prefix="/ui/decks")
blueprint.get("")(deck_list)


@blueprint.post("/look")
def look() -> Json:
    file, fields = upload("photo", limits.PHOTO_BYTES)
    game = card_game(fields.text("game")).name
    photo_id, reading = teaching.read_laid_out(play(), game, file.read, fields.optional_text("name"))
    cards = [outline(seen, reading.size) for seen in reading.cards]
    return {"photo": photo_view(photo_id, reading.size), "cards": cards}


@blueprint.post("/teach")
def teach() -> Json:
    fields = body()
    name, game = fields.text("name"), card_game(fields.text("game")).name
    return deck_view(teaching.teach(play(), name, game, fields.text("photo"), fields.listed("cards")))


@blueprint.post("/rename")
def rename() -> Json:
    fields = body()
    decks.rename(play(), fields.text("name"), fields.text("to"))
    return deck_list()


@blueprint.post("/forget")
@access.host_only
def forget() -> Json:
    fields = body()
    play().decks.remove_lesson(fields.text("name"), fields.number("lesson"))
    return deck_list()


@blueprint.post("/delete")
@access.host_only
def delete() -> Json:
    decks.delete(play(), body().text("name"))
    return deck_list()


@blueprint.get("/lesson")
def lesson() -> Response:
    fields = query()
    return Response(play().decks.lesson_png(fields.text("name"), fields.number("id")), mimetype="image/png")


@blueprint.get("/export")
def export() -> Response:
    name = play().decks.get(query().text("name")).name
    return download(BytesIO(play().decks.export_deck(name)), name, SUFFIX, "application/zip")


@blueprint.post("/import")
@access.host_only
def import_deck() -> Json:
    file, fields = upload("file", MAX_FILE_BYTES)
    deck = play().decks.import_deck(file.read(), fields.optional_text("name"))
    return deck_list() | {"imported": deck_view(deck)}
