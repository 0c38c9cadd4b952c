"""Whatever goes wrong becomes one clear sentence: as JSON for a route, as a page for a page."""

from __future__ import annotations

import errno
import logging

from flask import Flask, jsonify, make_response, render_template, render_template_string, request
from flask_babel import gettext as _
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorer import errors
from web import language, limits, vision_words
from web.refusal import Refusal
from web.services import words

_log = logging.getLogger(__name__)

_STATUSES = {
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.NeedsConfirming: 409,
    errors.Ambiguous: 422,
    errors.WrongClose: 422,
    errors.LedgerError: 503,
}
#: For someone who may not have the style sheets either.
_BARE_PAGE = """<!doctype html><html lang="{{ lang }}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Tanteo</title><main><h1>Tanteo</h1><p>{{ message }}</p></main></html>"""


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _answer)


def from_scorer(error: errors.ScorerError) -> Refusal:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    refusal = Refusal(error.code, words().error(error), 507 if error.code == "disk_full" else status)
    # A conflict carries the whole game, which each kind of route shows in its own way.
    skipped = ("game", "round") if isinstance(error, errors.Conflict) else ()
    refusal.details = words().annotate({k: v for k, v in error.facts.items() if k not in skipped})
    return refusal


def _answer(error: Exception) -> Response:
    refusal = _refusal(error)
    followed_a_link = request.accept_mimetypes.best == "text/html"
    if request.path.startswith("/api/") or (request.path.startswith("/ui/") and not followed_a_link):
        response = jsonify(refusal.to_json())
    elif refusal.status == 403:
        page = render_template_string(_BARE_PAGE, message=refusal.text, lang=language.current())
        response = make_response(page)
    else:
        response = make_response(render_template("error.html", message=refusal.text, status=refusal.status))
    response.status_code = refusal.status
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, errors.ScorerError):
        return from_scorer(error)
    if isinstance(error, HTTPException):
        return _from_http(error.code or 500)
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return Refusal("disk_full", _("The disk is full, so nothing was saved. Free some space."), 507)
    if known := vision_words.refusal(error):
        return known
    _log.error("%s %r failed", request.method, request.path, exc_info=error)
    return Refusal("internal", _("Something went wrong inside Tanteo. Its terminal has the details."), 500)


def _from_http(status: int) -> Refusal:
    if status == 404:
        return Refusal("not_found", _("There is nothing at this address."), status)
    if status == 405:
        text = _("This address does not take %(method)s requests.", method=request.method)
        return Refusal("wrong_method", text, status)
    if status == 413:
        limit = request.max_content_length or limits.JSON_BYTES
        size = f"{limit // limits.MB} MB" if limit >= limits.MB else f"{limit // 1024} kB"
        return Refusal("too_large", _("That is too large: the limit is %(size)s.", size=size), status)
    return Refusal("bad_request", _("The request could not be understood."), status)
