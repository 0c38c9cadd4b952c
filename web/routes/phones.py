"""The QR code that lets phones in."""

from __future__ import annotations

from io import BytesIO

from flask import Blueprint, Response, jsonify
from flask_babel import gettext as _
from werkzeug import Response as AnyResponse

from web import access
from web.lan import Lan
from web.refusal import Refusal
from web.services import Json, services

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
    services().changes.announce_all()
    return access.remember_secret(jsonify(address()), lan.secret)


def _lan() -> Lan:
    lan = services().lan
    if lan is None:
        raise Refusal("not_shared", _("Start Tanteo with --lan to use it from another device."), 404)
    return lan
