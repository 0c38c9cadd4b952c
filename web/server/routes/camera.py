"""Live frames, from a browser's webcam or from the server's own camera."""

from __future__ import annotations

import base64
from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Blueprint, request

from scorer.reasons import Json
from web.play.photos.reading import open_photo
from web.play.round.seen_photo import outline
from web.server import access, limits
from web.server.language import words
from web.server.refusal import Refusal
from web.server.request_fields import query
from web.server.services import play, services
from web.server.views.draft import draft_view

if TYPE_CHECKING:
    from vision.photo import Photo

blueprint = Blueprint("camera", __name__, url_prefix="/ui/drafts/<draft_id>")


@blueprint.post("/frame")
def frame(draft_id: str) -> Json:
    request.max_content_length = limits.FRAME_BYTES
    jpeg, fields = request.get_data(), query()
    camera = f"browser {fields.text('camera')[:40]}"
    return _take(draft_id, camera, fields.optional_text("player"), lambda: open_photo(lambda: jpeg))


@blueprint.post("/camera")
@access.host_only
def server_camera(draft_id: str) -> Json:
    """The newest frame, with what was seen in it."""
    from vision.photo import Photo

    server = services()
    if server.camera is None:
        raise Refusal(404, "no_camera")
    # Never the same frame twice: a stream that has frozen must not look like a hand held still.
    newest = server.camera.frame(after=server.last_frame)
    server.last_frame = newest.number
    answer = _take(draft_id, "server", None, lambda: Photo.from_pixels(newest.pixels))
    return {**answer, "image": "data:image/jpeg;base64," + base64.b64encode(newest.jpeg()).decode()}


def _take(draft_id: str, camera: str, player: str | None, photo: Callable[[], Photo]) -> Json:
    from web.play.photos.live import take_frame

    taken = take_frame(play(), draft_id, camera, player, photo)
    return {
        "dropped": taken.dropped,
        "cards": [outline(seen, taken.reading.size) for seen in taken.reading.cards] if taken.reading else [],
        "progress": taken.progress,
        "advice": list(map(words().sentence, taken.advice)),
        "captured": taken.captured,
        "next": taken.next,
        "draft": taken.after and draft_view(taken.after),
    }
