"""Waitress, set up for a table of screens and phones."""

import copy
import gc
import json
import logging
import os
import socket
import sys
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import RequestEntityTooLarge

from web.server import limits

_ARCHIVE_PATH = "/ui/archive"


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        answer = json.dumps({"error": self.body, "code": "too_large"}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], answer


class _Parser(HTTPRequestParser):
    """Waitress spools a whole body before the app sees it, so the outer size limit belongs here."""

    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.path == _ARCHIVE_PATH:
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = limits.ARCHIVE_BYTES

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if type(self.error) is RequestEntityTooLarge:
            self.error = _TooLarge(f"The request is over {self.adj.max_request_body_size // limits.MB} MB.")
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser


def listen(port: int, *, lan: bool) -> socket.socket:
    """Take the port at once: a browser that comes before the app is ready waits instead of failing."""
    listener = socket.socket()
    try:
        # On Windows, SO_REUSEADDR would let two servers share the port.
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE" if os.name == "nt" else "SO_REUSEADDR")
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.bind(("0.0.0.0" if lan else "127.0.0.1", port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def make_server(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    # Screens that wait for a change are no backlog worth a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A quick request lets go of the interpreter at every query, and must queue for it again each time.
    sys.setswitchinterval(0.001)
    # A full collection stops every request, so it is spared the libraries' own objects, and made rarer.
    gc.freeze()
    gc.set_threshold(20_000)
    server = create_server(
        app,
        sockets=[listener],
        threads=limits.THREADS,
        connection_limit=400,
        max_request_body_size=limits.UPLOAD_BYTES,
        max_request_header_size=64 * 1024,
        # Lets a waiting request see that its screen has gone.
        channel_request_lookahead=1,
        ident="Tanteo",
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server
