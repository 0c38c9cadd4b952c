"""The QR code that lets phones in."""

from io import BytesIO

from flask import Blueprint, Response, jsonify
from werkzeug import Response as AnyResponse

from scorer.reasons import Json
from web.server import access
from web.server.lan import Lan
from web.server.refusal import Refusal
from web.server.services import play, services

blueprint = Blueprint("phones", __name__, url_prefix="/ui/lan")


@blueprint.get("")
@access.host_only
def address() -> Json:
    first, *others = _lan().join_urls(access.port())
    return {"url": first, "others": others}


@blueprint.get("/qr.svg")
@access.host_only
def code() -> Response:
    import segno

    image = BytesIO()
    segno.make(address()["url"], error="m").save(image, kind="svg", scale=8, light="white", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/renew")
@access.host_only
def renew() -> AnyResponse:
    """Every phone must scan again. The host stays in."""
    lan = _lan()
    lan.renew()
    play().changes.announce_all()
    return access.remember_secret(jsonify(address()), lan.secret)


def _lan() -> Lan:
    lan = services().lan
    if lan is None:
        raise Refusal(404, "not_shared")
    return lan
