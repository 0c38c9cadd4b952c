"""Whatever goes wrong becomes one clear sentence: as JSON for a route, as a page for a page."""

import errno
import logging

from flask import Flask, jsonify, make_response, render_template, render_template_string, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorer import errors
from scorer.reasons import Json, Reason, reason
from vision.decks.lessons import DeckError
from vision.errors import CameraError, ModelError, PhotoError
from web.play.errors import Busy, Unusable
from web.server import limits
from web.server.language import words

_log = logging.getLogger(__name__)

#: An error's status is that of its code, or else of its class, or else 400.
_CODE_STATUSES = {
    **dict.fromkeys(("deck_not_found", "deck_no_lesson"), 404),
    "deck_exists": 409,
    **dict.fromkeys(("too_large", "too_many_pixels"), 413),
    "deck_storage": 503,
    "disk_full": 507,
}
_CLASS_STATUSES: dict[tuple[type[Exception], ...], int] = {
    (errors.NotFound,): 404,
    (errors.Conflict, errors.NeedsConfirming): 409,
    (errors.Ambiguous, errors.WrongClose, Unusable): 422,
    (errors.LedgerError, Busy): 503,
}
_HTTP_CODES = {404: "not_found", 405: "wrong_method", 413: "too_large"}
#: For someone who may not have the style sheets either.
_BARE_PAGE = """<!doctype html><html lang="{{ lang }}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Tanteo</title><main><h1>Tanteo</h1><p>{{ message }}</p></main></html>"""


class Refusal(Exception):
    """How the server itself says no to a request, which changed nothing: an HTTP status, and a reason."""

    def __init__(self, status: int, code: str, /, **facts: object) -> None:
        super().__init__(code)
        self.status, self.reason = status, reason(code, **facts)


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _respond)

    @app.before_request
    def refuse_a_lost_body() -> None:
        if f"HTTP_{limits.BODY_LOST}" in request.environ:
            raise Refusal(507, "disk_full.upload")


def refused(error: Exception, **more: object) -> tuple[Json, int]:
    """The JSON and the status that answer an error. Those of the scorer and of play show their facts."""
    status, why = _explained(error)
    facts = words().annotate(why.facts) if isinstance(error, errors.ScorerError) else {}
    return {**facts, "error": words().sentence(why), "code": why.public_code, **more}, status


def _respond(error: Exception) -> Response:
    answer, status = refused(error)
    followed_a_link = request.accept_mimetypes.best == "text/html"
    if request.path.startswith("/api/") or (request.path.startswith("/ui/") and not followed_a_link):
        response = jsonify(answer)
    elif status == 403:
        response = make_response(render_template_string(_BARE_PAGE, message=answer["error"]))
    else:
        response = make_response(render_template("error.html", message=answer["error"], status=status))
    response.status_code = status
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _explained(error: Exception) -> tuple[int, Reason]:
    if isinstance(error, Refusal):
        return error.status, error.reason
    if isinstance(error, HTTPException):
        status, limit = error.code or 500, request.max_content_length or limits.JSON_BYTES
        size = f"{limit // limits.MB} MB" if limit >= limits.MB else f"{limit // 1024} kB"
        return status, reason(_HTTP_CODES.get(status, "bad_request"), method=request.method, size=size)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return 507, reason("disk_full.upload")
    if isinstance(error, ModelError):
        return 503, error.reason.adding(why=[reason("without_models")])
    if isinstance(error, CameraError):
        return 503, error.reason.adding(why=[reason("without_a_camera")])
    if isinstance(error, errors.ScorerError | PhotoError | DeckError):
        status = next((status for kinds, status in _CLASS_STATUSES.items() if isinstance(error, kinds)), 400)
        return _CODE_STATUSES.get(error.reason.public_code, status), error.reason
    _log.error("%s %r failed", request.method, request.path, exc_info=error)
    return 500, reason("internal")
