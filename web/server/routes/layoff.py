"""“Can this go here?”. A draft lends its rules, pack and deck, and is not changed."""

from base64 import b64encode

from flask import Blueprint

from scorer.reasons import Json
from web.play import layoff
from web.play.round.seen_photo import outline
from web.server import limits
from web.server.language import words
from web.server.request_fields import body, upload
from web.server.services import play

blueprint = Blueprint("layoff", __name__, url_prefix="/ui/drafts/<draft_id>/layoff")


@blueprint.post("")
def check(draft_id: str) -> Json:
    """Of a `card` and a `meld`, or of the round's own, by their `id` and `meld_id`."""
    fields, current = body(), play().drafts.find(draft_id)
    if "meld_id" in fields:
        ids = fields.number("id"), fields.number("meld_id")
        answer = layoff.check_on_table(current, play().verdict(current), *ids)
    else:
        answer = layoff.check(current, fields.listed("meld"), fields.text("card"))
    return dict(words().annotate(answer.to_json()))


@blueprint.post("/photo")
def read(draft_id: str) -> Json:
    """The photo goes back in the answer, as it is not kept and the browser may not be able to decode it."""
    file, _ = upload("photo", limits.PHOTO_BYTES)
    (reading, jpeg), cards, asked = layoff.read(play(), play().drafts.find(draft_id), file.read)
    width, height = reading.size
    return {
        "photo": {
            "url": f"data:image/jpeg;base64,{b64encode(jpeg).decode()}",
            "width": width,
            "height": height,
        },
        "cards": [
            outline(reading.cards[index], reading.size)
            | {"id": index, "card": named.card, "sure": named.sure, "alternatives": named.alternatives}
            for index, named in cards.items()
        ],
        "asked": asked,
        "left_out": len(reading.cards) - len(cards),
    }
