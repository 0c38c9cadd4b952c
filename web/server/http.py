"""Waitress, set up for a table of screens and phones."""

import copy
import gc
import json
import logging
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import RequestEntityTooLarge

from web.server import limits
from web.server.listening import listen_for_phones

_ARCHIVE_PATH = "/ui/archive"
_CLOSING_SECONDS = 5.0


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        answer = json.dumps({"error": self.body, "code": "too_large"}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], answer


class _Spool(OverflowableBuffer):
    """Once the disk is full it drops the body. A browser hears no answer until it has sent all of that."""

    lost = False

    def append(self, s: bytes) -> None:
        if self.lost:
            return
        try:
            super().append(s)
        except OSError:
            with suppress(OSError):
                self.close()
            self.lost, self.buf, self.strbuf = True, None, b""


class _Parser(HTTPRequestParser):
    """Waitress spools a whole body before the app sees it, so the outer size limit belongs here."""

    path: str
    headers: dict[str, str]
    _spool: _Spool | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = self._spool = _Spool(self.adj.inbuf_overflow)
        if self.path == _ARCHIVE_PATH:
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = limits.ARCHIVE_BYTES

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if type(self.error) is RequestEntityTooLarge:
            self.error = _TooLarge(f"The request is over {self.adj.max_request_body_size // limits.MB} MB.")
        if self._spool is not None and self._spool.lost:
            self.headers.update({limits.BODY_LOST: "1", "CONTENT_LENGTH": "0"})
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser


class _SecondListener(wasyncore.dispatcher):
    """Hands its connections to the server, so that it can be closed while they are being answered."""

    def __init__(self, server: Any, listener: socket.socket) -> None:
        super().__init__(listener, server._map)
        self.accepting, self._server = True, server

    def readable(self) -> bool:
        return not self._server.in_connection_overflow

    def writable(self) -> bool:
        return False

    def handle_accept(self) -> None:
        server = self._server
        with suppress(OSError):  # The phone has already gone.
            if accepted := self.accept():
                server.set_socket_options(accepted[0])
                server.channel_class(server, *accepted, server.adj, map=server._map)


class PhoneListener:
    """Opens a running server to the network, and closes it again. One thread at a time may use it."""

    def __init__(self, server: BaseWSGIServer, loopback: socket.socket) -> None:
        self._server: Any = server
        self._loopback = loopback
        self._open: list[_SecondListener] = []

    def open(self) -> None:
        listener = listen_for_phones(self._loopback)
        # Only waitress's own thread may change the sockets that it watches.
        self._server.trigger.pull_trigger(lambda: self._open.append(_SecondListener(self._server, listener)))

    def close(self) -> None:
        closed = threading.Event()
        self._server.trigger.pull_trigger(lambda: self._open.pop().close())
        self._server.trigger.pull_trigger(closed.set)
        closed.wait(_CLOSING_SECONDS)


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
        # A long game stays in memory, so that it can be sent when the disk is full.
        outbuf_overflow=32 * limits.MB,
        # Lets a waiting request see that its screen has gone.
        channel_request_lookahead=1,
        ident="Tanteo",
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server
