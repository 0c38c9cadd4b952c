"""Live frames, from a browser's webcam or from the server's own camera."""

from __future__ import annotations

import base64

from flask import Blueprint, request
from flask_babel import gettext as _

from web import access, asked, limits
from web.pictures import open_photo
from web.refusal import Refusal
from web.services import Json, services

blueprint = Blueprint("camera", __name__, url_prefix="/ui/drafts/<draft_id>")


@blueprint.post("/frame")
def frame(draft_id: str) -> Json:
    from web import live

    request.max_content_length = limits.FRAME_BYTES
    jpeg = request.get_data()
    fields = asked.query()
    camera = f"browser {fields.text('camera')[:40]}"
    return live.look(draft_id, camera, fields.optional_text("player"), lambda: open_photo(lambda: jpeg))


@blueprint.post("/camera")
@access.host_only
def server_camera(draft_id: str) -> Json:
    """The newest frame, with what was seen in it."""
    from vision.photo import Photo
    from web import live

    camera = services().camera
    if camera is None:
        raise Refusal("no_camera", _("Start Tanteo with --camera to use a camera on this computer."), 404)
    # Never the same frame twice: a stream that has frozen must not look like a hand held still.
    newest = camera.frame(after=services().last_frame)
    services().last_frame = newest.number
    answer = live.look(draft_id, "server", None, lambda: Photo.from_pixels(newest.pixels))
    return {**answer, "image": "data:image/jpeg;base64," + base64.b64encode(newest.jpeg()).decode()}
