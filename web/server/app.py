"""Putting the Flask app together."""

from __future__ import annotations

import mimetypes
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask, g
from flask.json.provider import DefaultJSONProvider

from scorer.ledger import Ledger
from vision.weights_folder import WEIGHTS
from web.play.service import Play
from web.server import access, failures, limits
from web.server.routes import api, camera, data, decks, drafts, games, joining, layoff, pages, phones
from web.server.services import Services, services

if TYPE_CHECKING:
    from vision.decks.store import DeckStore
    from vision.live.camera import Camera
    from vision.recogniser import Recogniser

#: Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_ROUTES = (api, camera, data, decks, drafts, games, joining, layoff, pages, phones)


class StartError(Exception):
    """Why the camera that was named cannot be used, in one line."""


class _OrderedJSON(DefaultJSONProvider):
    # Players stay in seat order, and cards in picker order.
    sort_keys = False
    ensure_ascii = False


def create_app(
    data_dir: Path,
    *,
    lan: bool = False,
    camera: str | None = None,
    weights: Path = WEIGHTS,
    recogniser: Recogniser | None = None,
) -> Flask:
    """Photos are read by `recogniser`, or else by the models in the folder `weights`."""
    folder, source = Path(data_dir).absolute(), _camera(camera)
    ledger = Ledger(folder)
    play = Play(ledger, lambda: _decks(folder), lambda: recogniser or _recogniser(weights))

    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("web")
    app.json = _OrderedJSON(app)
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    app.config["MAX_CONTENT_LENGTH"] = limits.JSON_BYTES
    app.extensions["tanteo"] = Services(play, folder, source)
    if lan:
        services(app).let_phones_in()
    _one_connection_a_request(app, ledger)
    access.install(app)
    failures.install(app)
    for module in _ROUTES:
        app.register_blueprint(module.blueprint)
    return app


def _one_connection_a_request(app: Flask, ledger: Ledger) -> None:
    @app.before_request
    def begin() -> None:
        g.session = ExitStack()
        g.session.enter_context(ledger.store.session())

    app.teardown_request(lambda _error: g.pop("session", ExitStack()).close())


def _decks(folder: Path) -> DeckStore:
    from vision.decks.store import DeckStore

    return DeckStore(folder)


def _recogniser(weights: Path) -> Recogniser:
    from vision.recogniser import Recogniser

    return Recogniser(weights)


def _camera(source: str | None) -> Camera | None:
    if source is None:
        return None
    from vision.live.camera import Camera, CameraError

    try:
        return Camera(source)
    except CameraError as error:
        raise StartError(str(error)) from error
