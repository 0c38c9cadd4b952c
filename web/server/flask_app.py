"""The Flask app itself: its routes, pages and errors. It needs no thread, socket or camera."""

import mimetypes
from contextlib import ExitStack

from flask import Flask, g
from flask.json.provider import DefaultJSONProvider

from web.server import failures, limits
from web.server.routes import api, camera, data, decks, drafts, games, joining, layoff, pages
from web.server.services import Services

#: Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_ROUTES = (api, camera, data, decks, drafts, games, joining, layoff, pages)


class _OrderedJSON(DefaultJSONProvider):
    # Players stay in seat order, and cards in picker order.
    sort_keys = False
    ensure_ascii = False


def build_app(services: Services) -> Flask:
    """It answers whoever asks. `web.server.app` adds the checks that a network calls for."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("web")
    app.json = _OrderedJSON(app)
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    app.config["MAX_CONTENT_LENGTH"] = limits.JSON_BYTES
    app.extensions["tanteo"] = services

    @app.before_request
    def share_one_connection() -> None:
        g.session = ExitStack()
        g.session.enter_context(services.play.ledger.store.session())

    app.teardown_request(lambda _error: g.pop("session", ExitStack()).close())
    failures.install(app)
    for module in _ROUTES:
        app.register_blueprint(module.blueprint)
    return app
