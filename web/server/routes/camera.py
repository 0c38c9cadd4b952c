"""Live frames, from a browser's webcam or from the server's own camera."""

import base64
from collections.abc import Callable

from flask import Blueprint, request

from scorer.reasons import Json
from vision.photo import Photo
from web.play.photos.live import Frame, take_frame, try_frame
from web.play.round.seen_photo import outline
from web.server import access, limits
from web.server.failures import Refusal
from web.server.language import words
from web.server.request_fields import query
from web.server.services import play, services
from web.server.views.draft import call_view, draft_view

blueprint = Blueprint("camera", __name__, url_prefix="/ui")

#: What to do with a frame, given the camera's name and a way to open the frame.
Look = Callable[[str, Callable[[], Photo]], Frame]


@blueprint.post("/drafts/<draft_id>/frame")
def frame(draft_id: str) -> Json:
    player = query().optional_text("player")
    return _from_browser(lambda camera, photo: take_frame(play(), draft_id, camera, player, photo))


@blueprint.post("/drafts/<draft_id>/camera")
def server_camera(draft_id: str) -> Json:
    return _from_server(lambda camera, photo: take_frame(play(), draft_id, camera, None, photo))


@blueprint.post("/camera/try")
def try_camera() -> Json:
    """With no frame in the request, it is the server's own camera that is tried."""
    game, source = query().optional_text("game"), _from_browser if _sent_frame() else _from_server
    return source(lambda camera, photo: try_frame(play(), game, camera, photo))


def _sent_frame() -> bytes:
    request.max_content_length = limits.FRAME_BYTES
    return request.get_data()


def _from_browser(look: Look) -> Json:
    jpeg, camera = _sent_frame(), query().optional_text("camera") or ""
    return _frame_view(look(f"browser {camera[:40]}", lambda: Photo(jpeg)))


@access.host_only
def _from_server(look: Look) -> Json:
    """The newest frame, with what was seen in it."""
    server = services()
    if server.camera is None:
        raise Refusal(404, "no_camera")
    # Never the same frame twice: a stream that has frozen must not look like a hand held still.
    newest = server.camera.frame(after=server.last_frame)
    server.last_frame = newest.number
    answer = _frame_view(look("server", lambda: Photo.from_pixels(newest.pixels)))
    return {**answer, "image": "data:image/jpeg;base64," + base64.b64encode(newest.jpeg()).decode()}


def _frame_view(taken: Frame) -> Json:
    return {
        "dropped": taken.dropped,
        "cards": [outline(seen, taken.reading.size) for seen in taken.reading.cards] if taken.reading else [],
        "good": taken.good,
        "whole_table": taken.whole_table,
        "progress": taken.progress,
        "advice": list(map(words().sentence, taken.advice)),
        "captured": taken.captured,
        "draft": taken.after and draft_view(taken.after),
        **call_view(taken.call),
    }
