"""The pages. Each is given what it first shows as `boot`, so it needs no second request to appear."""

from __future__ import annotations

import re
from typing import Any, get_args

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

import scorer
from scorer.ruling import Outcome
from web import access, asked, language, views
from web.routes.decks import deck_list
from web.services import Json, services, words
from web.translations import script_messages

blueprint = Blueprint("pages", __name__)

_YEAR = 365 * 24 * 3600


@blueprint.app_context_processor
def _context() -> Json:
    return {
        "lang": language.current(),
        "is_host": access.is_host(),
        "lan": services().lan is not None,
        "server_camera": services().camera is not None,
        "script_messages": script_messages,
    }


@blueprint.get("/")
def home() -> str:
    return _page("home.html", setup=views.setup(), **views.game_list())


@blueprint.get("/games")
def games() -> str:
    return _page("games.html", **views.game_list(asked.query().optional_number("offset") or 0))


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    return _page("game.html", state=views.game_state(game_id), setup=views.setup())


@blueprint.get("/games/<game_id>/tv")
def tv(game_id: str) -> str:
    return _page("tv.html", state=views.game_state(game_id))


@blueprint.get("/games/<game_id>/phone")
def phone(game_id: str) -> str:
    return _page("phone.html", state=views.game_state(game_id))


@blueprint.get("/join")
def join() -> Response:
    """Where the QR code leads: to the game that is on."""
    playing = [game for game in services().ledger.games(limit=20, finished=False) if not game["sample"]]
    if not playing:
        return redirect(url_for(".home"))
    return redirect(url_for(".phone", game_id=playing[0]["id"]))


@blueprint.get("/players")
def players() -> str:
    return _page("players.html", players={game: services().ledger.players(game) for game in scorer.GAMES})


@blueprint.get("/referee")
def referee() -> str:
    return _page("referee.html", setup=views.setup())


@blueprint.get("/decks")
def decks() -> str:
    return _page("decks.html", setup=views.setup(), **deck_list())


@blueprint.get("/settings")
def settings() -> str:
    return _page("settings.html", setup=views.setup())


@blueprint.get("/language/<code>")
def choose_language(code: str) -> Response:
    if code not in language.LANGUAGES:
        abort(404)
    back = request.args.get("next", "")
    # One of our own paths, and nothing that a browser could take for another site.
    response = redirect(back if re.fullmatch(r"/(?!/)[\w/.?=&%-]*", back, re.ASCII) else "/")
    response.set_cookie(language.COOKIE, code, max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def _page(template: str, **boot: Any) -> str:
    said = words()
    boot["card_names"] = {game: said.card_names(game) for game in scorer.GAMES}
    boot["outcomes"] = {outcome: said.outcome(outcome) for outcome in get_args(Outcome)}
    return render_template(template, boot=boot)
