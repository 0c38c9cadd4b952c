"""The listening sockets: always one for this machine, and one for phones while they are let in."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

LOOPBACK = "127.0.0.1"
#: Windows takes two seconds to refuse a connection, and far less to accept one.
_PROBE_SECONDS = 0.1


def listen(port: int) -> socket.socket:
    """Take the port at once: a browser that comes before the app is ready waits instead of failing."""
    # macOS and Windows would let this socket share the port with a program that listens on every address.
    if port and sys.platform != "linux" and _answers(port):
        raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
    with ExitStack() as on_failure:
        listener = on_failure.enter_context(socket.socket())
        # On Windows, SO_REUSEADDR would let two servers share the port.
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE" if os.name == "nt" else "SO_REUSEADDR")
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.bind((LOOPBACK, port))
        listener.listen()
        on_failure.pop_all()
    return listener


def listen_for_phones(beside: socket.socket) -> socket.socket:
    """On every address, at the port of the loopback listener, which stays open."""
    with ExitStack() as on_failure:
        listener = on_failure.enter_context(socket.socket())
        # Windows needs no option, and an exclusive port could not be taken again while a phone hangs on.
        if os.name != "nt":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with _sharing_a_port(beside, listener):
            listener.bind(("0.0.0.0", beside.getsockname()[1]))
            listener.listen(socket.SOMAXCONN)
        on_failure.pop_all()
    return listener


@contextmanager
def _sharing_a_port(*listeners: socket.socket) -> Iterator[None]:
    """Linux wants both to agree to it. They stop agreeing at once, so that no third can join."""

    def agree(value: int) -> None:
        if sys.platform == "linux":
            for listener in listeners:
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, value)

    agree(1)
    try:
        yield
    finally:
        agree(0)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(_PROBE_SECONDS)
        return probe.connect_ex((LOOPBACK, port)) == 0
