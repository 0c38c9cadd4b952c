"""Who may ask: the Host and Origin checks, the secret that phones need, and the host's own actions."""

import ipaddress
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar
from urllib.parse import quote, urlencode, urlsplit

from flask import Flask, redirect, request
from werkzeug import Response

from web.server.failures import Refusal
from web.server.services import services

P = ParamSpec("P")
R = TypeVar("R")

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
#: A phone may fetch these without its cookies. They are the same for everyone.
_HOME_SCREEN_ICONS = ("/static/icon-180.png", "/static/icon-512.png")
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "media-src 'self' blob:; connect-src 'self'; font-src 'self'; manifest-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.before_request(_admit)
    app.after_request(_harden)


def is_host() -> bool:
    """Whether the request comes from the machine that runs Tanteo."""
    if services().phones is None:
        return True
    try:
        return ipaddress.ip_address(request.remote_addr or "").is_loopback
    except ValueError:
        return False


def host_only(view: Callable[P, R]) -> Callable[P, R]:
    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        if not is_host():
            raise Refusal(403, "host_only")
        return view(*args, **kwargs)

    return guarded


def port() -> int:
    return urlsplit(request.host_url).port or 80


def remember_secret(response: Response, secret: str) -> Response:
    response.set_cookie(_cookie_name(), secret, max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def check_secret() -> None:
    lan = services().lan
    if lan is None:
        if not is_host():
            raise Refusal(403, "not_shared")
        return
    bearer = request.authorization.token if request.authorization else None
    if not any(map(lan.accepts, (request.cookies.get(_cookie_name()), bearer, request.args.get("secret")))):
        raise Refusal(403, "no_secret.host" if is_host() else "no_secret")


def _cookie_name() -> str:
    # Browsers share cookies between the ports of one machine.
    return f"tanteo_secret_{port()}"


def _admit() -> Response | None:
    lan = services().lan
    if lan is None:
        check_secret()  # First, so that a phone is told why, and not that it has the wrong address.
    _check_host()
    _check_origin()
    if request.path not in _HOME_SCREEN_ICONS:
        check_secret()
    opens_a_page = request.method == "GET" and request.blueprint == "pages"
    if lan and opens_a_page and lan.accepts(request.args.get("secret")):
        # Into a cookie, and out of the address bar.
        rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "secret"])
        return remember_secret(
            redirect(quote(request.script_root + request.path) + (f"?{rest}" if rest else "")), lan.secret
        )
    return None


def _check_host() -> None:
    """A foreign name that resolves to this machine would let another site read everything."""
    try:
        address = urlsplit("//" + request.headers.get("Host", ""))
        name = address.hostname if address.username is None and address.port != 0 else None
    except ValueError:
        name = None
    lan = services().lan
    if name is None or not (name in _LOOPBACK_NAMES or (lan and lan.is_own_name(name))):
        raise Refusal(403, "foreign_host")


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() != f"{request.scheme}://{request.host}".lower()
    # Images and scripts that another site embeds carry no Origin. Following a link is harmless.
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not (
        request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    )
    if foreign or embedded:
        raise Refusal(403, "foreign_origin")


def _harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
