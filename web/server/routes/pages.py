"""The pages. Each is given what it first shows as `boot`, so it needs no second request to appear."""

import re

from flask import Blueprint, abort, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from scorer.errors import NotFound
from scorer.reasons import Json
from web.server import access, language
from web.server.request_fields import query
from web.server.services import play, services
from web.server.views.card_games import card_games
from web.server.views.game import game_state
from web.server.views.lists import deck_list, game_list, records, setup
from web.wording import LANGUAGES

blueprint = Blueprint("pages", __name__)

_YEAR = 365 * 24 * 3600


@blueprint.app_context_processor
def _context() -> Json:
    words, server = language.words(), services()
    screen = {"host": access.is_host(), "camera": server.camera is not None, "alone": server.phones is None}
    return {
        "_": words.gettext,
        "lang": words.language,
        "screen": screen,
        "messages": words.catalogue.for_scripts,
    }


@blueprint.get("/")
def home() -> str:
    return _page("home.html", setup=setup(), **game_list())


@blueprint.get("/games")
def games() -> str:
    return _page("games.html", **game_list(query().optional_number("offset")))


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    """The game that the host opens is the one that the table plays, unless it is over."""
    if access.is_host():
        play().table.resume(play().game(game_id))
    return _page("game.html", state=game_state(game_id), setup=setup())


@blueprint.get("/games/<game_id>/tv")
def tv(game_id: str) -> str:
    """If its game has been deleted, it waits for the next."""
    try:
        return _page("tv.html", state=game_state(game_id))
    except NotFound:
        return _page("tv.html", state=None)


@blueprint.get("/games/<game_id>/phone")
def phone(game_id: str) -> Response | str:
    try:
        return _page("phone.html", state=game_state(game_id))
    except NotFound:
        return redirect(url_for(".join"))


@blueprint.get("/join")
def join() -> Response | str:
    """Where the QR code leads: to the table's game, once there is one."""
    if game_id := play().table.game_id():
        return redirect(url_for(".phone", game_id=game_id))
    return _page("join.html")


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """For a home screen. A phone may open that with other cookies than its browser's, hence the secret."""
    lan = services().lan
    start = url_for(".home" if access.is_host() else ".join", secret=lan.secret if lan else None)
    icons = [
        {
            "src": url_for("static", filename=f"icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
        }
        for side in (180, 512)
    ]
    response = jsonify(name="Tanteo", start_url=start, display="browser", theme_color="#11493a", icons=icons)
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/players")
def players() -> str:
    return _page("players.html", players=records())


@blueprint.get("/referee")
def referee() -> str:
    return _page("referee.html", setup=setup())


@blueprint.get("/decks")
def decks() -> str:
    return _page("decks.html", **deck_list())


@blueprint.get("/settings")
def settings() -> str:
    return _page("settings.html", setup=setup())


@blueprint.get("/language/<code>")
def choose_language(code: str) -> Response:
    if code not in LANGUAGES:
        abort(404)
    back = request.args.get("next", "")
    # One of our own paths, and nothing that a browser could take for another site.
    path = back if re.fullmatch(r"/(?!/)[\w/.?=&%-]*", back, re.ASCII) else "/"
    response = redirect(request.script_root + path)
    response.set_cookie(language.COOKIE, code, max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def _page(template: str, **boot: object) -> str:
    return render_template(template, boot=boot, card_games=card_games(language.words()))
