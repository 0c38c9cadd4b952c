"""Putting the Flask app together."""

from __future__ import annotations

import mimetypes
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from scorer.errors import ScorerError
from web import access, failures, language, limits
from web.routes import api, camera, data, decks, drafts, games, pages, phones, referee
from web.services import Services

if TYPE_CHECKING:
    from vision.live.camera import Camera
    from vision.recogniser import Recogniser

#: Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_ROUTES = (api, camera, data, decks, drafts, games, pages, phones, referee)


class StartError(Exception):
    """Why Tanteo cannot start, in one line."""


class _OrderedJSON(DefaultJSONProvider):
    # Players stay in seat order, and cards in picker order.
    sort_keys = False
    ensure_ascii = False


def create_app(
    data_dir: Path, *, lan: bool = False, camera: str | None = None, recogniser: Recogniser | None = None
) -> Flask:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("web")
    app.json = _OrderedJSON(app)
    app.config["MAX_CONTENT_LENGTH"] = limits.JSON_BYTES
    try:
        app.extensions["tanteo"] = Services(Path(data_dir).absolute(), lan, _camera(camera), recogniser)
    except ScorerError as error:
        raise StartError(str(error)) from error
    language.install(app)
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    access.install(app)
    failures.install(app)
    for module in _ROUTES:
        app.register_blueprint(module.blueprint)
    return app


def _camera(source: str | None) -> Camera | None:
    if source is None:
        return None
    from vision.live.camera import Camera, CameraError

    try:
        return Camera(source)
    except CameraError as error:
        raise StartError(str(error)) from error
