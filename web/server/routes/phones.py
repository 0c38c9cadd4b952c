"""Letting phones in, and the QR code that they scan."""

from io import BytesIO
from zlib import crc32

import segno
from flask import Blueprint, Response, jsonify, url_for
from werkzeug import Response as AnyResponse

from scorer.reasons import Json
from web.server import access
from web.server.failures import Refusal
from web.server.lan import Lan
from web.server.phones import Phones
from web.server.request_fields import query
from web.server.services import services

blueprint = Blueprint("phones", __name__, url_prefix="/ui/lan")


@blueprint.get("")
@access.host_only
def networks() -> Json:
    """A link and its code for each network, the likeliest first. There are none while phones are shut out."""
    phones = _phones()
    found = phones.lan.networks(access.port()) if phones.lan else []
    return {
        "on": phones.lan is not None,
        "dropped": phones.dropped,
        # A browser draws a picture again only if its address differs.
        "networks": [
            each._asdict() | {"code": url_for(".code", address=each.address, n=crc32(each.url.encode()))}
            for each in found
        ],
    }


@blueprint.get("/dropped")
@access.host_only
def dropped() -> Json:
    """A game's window asks this all evening, so it does not look at the networks."""
    return {"dropped": _phones().dropped}


@blueprint.get("/qr.svg")
@access.host_only
def code() -> Response:
    links, image = {each.address: each.url for each in _lan().networks(access.port())}, BytesIO()
    if (url := links.get(query().text("address"))) is None:
        raise Refusal(404, "no_network")
    segno.make(url, error="m").save(image, kind="svg", scale=8, light="white", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/on")
@access.host_only
def let_in() -> AnyResponse:
    try:
        _phones().let_in()
    except OSError as error:
        raise Refusal(503, "cannot_share", detail=error.strerror or str(error)) from error
    return access.remember_secret(jsonify(networks()), _lan().secret)


@blueprint.post("/off")
@access.host_only
def shut_out() -> Json:
    _phones().shut_out()
    return networks()


@blueprint.post("/renew")
@access.host_only
def renew() -> AnyResponse:
    """Every phone must scan again. The host stays in."""
    lan = _lan()
    lan.renew()
    _phones().changed()
    return access.remember_secret(jsonify(networks()), lan.secret)


def _phones() -> Phones:
    phones = services().phones
    assert phones, "These routes belong only to an app that phones can reach."
    return phones


def _lan() -> Lan:
    lan = services().lan
    if lan is None:
        raise Refusal(404, "not_shared")
    return lan
