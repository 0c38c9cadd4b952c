"""Teaching a deck from photos, and looking after what was taught."""

from __future__ import annotations

from dataclasses import asdict
from io import BytesIO
from typing import TYPE_CHECKING

from flask import Blueprint, Response, url_for
from flask_babel import gettext as _

import scorer
from scorer.referee import game_kind
from web import access, asked, dataset, game_notes, limits, vision_words
from web.downloads import download
from web.drafts.model import Shot
from web.pictures import photo_view, read_for_keeping, stored_photo
from web.refusal import Refusal
from web.services import Json, services

if TYPE_CHECKING:
    from vision.decks.store import Deck

blueprint = Blueprint("decks", __name__, url_prefix="/ui/decks")

#: Photos whose names are waiting to be confirmed.
_LOOKS = "local:looks"
_LOOKS_KEPT = 8


@blueprint.get("")
def deck_list() -> Json:
    return {"decks": [_deck(deck) for deck in services().decks.decks()]}


@blueprint.post("/look")
def look() -> Json:
    """The cards laid out in a photo, in reading order, with the model's guess at each."""
    from vision.decks.teaching import laid_out
    from web.live import outlines

    upload = asked.upload("photo", limits.PHOTO_BYTES)
    game = game_kind(asked.form().text("game")).name
    reading, jpeg = read_for_keeping(upload.read, lambda recogniser, photo: laid_out(recogniser, photo, game))
    if not reading.cards:
        advice = vision_words.picture_advice(dict.fromkeys(("no_cards", *reading.advice)))
        raise Refusal("no_cards", " ".join(advice), 422)
    photo_id = services().ledger.photos.add(jpeg)
    waiting = {"photo": photo_id, "shot": asdict(Shot.of(reading))}
    services().ledger.notes.update(_LOOKS, lambda known: [waiting, *(known or ())][:_LOOKS_KEPT])
    return {"photo": photo_view(photo_id, *reading.size), "cards": outlines(reading)}


@blueprint.post("/teach")
def teach() -> Json:
    """`cards` names those that `look` found, in the same order; null leaves one out."""
    from vision.decks.teaching import cut_card

    fields = asked.body()
    name, photo_id, game = fields.text("name"), fields.text("photo"), game_kind(fields.text("game")).name
    looks = services().ledger.notes.get(_LOOKS, [])
    shot = next((Shot.from_json(known["shot"]) for known in looks if known["photo"] == photo_id), None)
    if shot is None:
        raise Refusal("no_photo", _("That photo is no longer here. Take it again."), 404)
    cards = [scorer.parse_cards(game, [card]) if card is not None else [] for card in fields.items("cards")]
    if len(cards) != len(shot.sightings) or max(map(len, cards)) != 1:
        text = _(
            "The photo shows %(count)d cards: give each one name, and name at least one.",
            count=len(shot.sightings),
        )
        raise Refusal("wrong_count", text)

    photo = stored_photo(photo_id)
    pairs = zip(cards, shot.reading(photo.size).cards, strict=True)
    lessons = services().eyes.run(
        lambda _eyes: [(card[0], cut_card(photo, seen.quad)) for card, seen in pairs if card]
    )
    deck = services().decks.teach(name, game, lessons)
    game_notes.prepare_deck(deck.name)
    if all(cards):
        dataset.remember_taught(game, photo_id, shot, [card[0] for card in cards])
    return _deck(deck)


@blueprint.post("/create")
def create() -> Json:
    fields = asked.body()
    services().decks.teach(fields.text("name"), game_kind(fields.text("game")).name, [])
    return deck_list()


@blueprint.post("/rename")
def rename() -> Json:
    fields = asked.body()
    old = services().decks.get(fields.text("name")).name
    game_notes.replace_deck(old, services().decks.rename(old, fields.text("to")).name)
    return deck_list()


@blueprint.post("/forget")
@access.host_only
def forget() -> Json:
    fields = asked.body()
    services().decks.remove_lesson(fields.text("name"), fields.number("lesson"))
    return deck_list()


@blueprint.post("/delete")
@access.host_only
def delete() -> Json:
    name = services().decks.get(asked.body().text("name")).name
    services().decks.delete(name)
    game_notes.replace_deck(name, None)
    return deck_list()


@blueprint.get("/lesson")
def lesson() -> Response:
    fields = asked.query()
    return Response(
        services().decks.lesson_png(fields.text("name"), fields.number("id")), mimetype="image/png"
    )


@blueprint.get("/export")
def export() -> Response:
    from vision.decks.files import SUFFIX

    name = services().decks.get(asked.query().text("name")).name
    return download(BytesIO(services().decks.export_deck(name)), name, SUFFIX, "application/zip")


@blueprint.post("/import")
@access.host_only
def import_deck() -> Json:
    from vision.decks.files import MAX_FILE_BYTES

    services().decks.import_deck(asked.upload("file", MAX_FILE_BYTES).read())
    return deck_list()


def _deck(deck: Deck) -> Json:
    taught = {each.card for each in deck.lessons}
    lessons = [
        {**asdict(each), "url": url_for("decks.lesson", name=deck.name, id=each.id)} for each in deck.lessons
    ]
    missing = [card for card in scorer.pack(deck.game) if card not in taught]
    return {"name": deck.name, "game": deck.game, "lessons": lessons, "missing": missing}
