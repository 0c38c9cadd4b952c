"""`tanteo serve`: the page, on this machine or for every phone at the table."""

from __future__ import annotations

import errno
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tanteo.commands.options import data_option
from tanteo.commands.weights import weights_option

if TYPE_CHECKING:
    from web.server.lan import Lan

DEFAULT_PORT = 8765
_PORTS_TRIED = 20
#: Time for the first page to load before the models compete with it.
_WARM_UP_AFTER_SECONDS = 1.0


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Port to listen on; 0 picks any free one. By default {DEFAULT_PORT}, or the next that is free.",
)
@data_option
@click.option("--lan", is_flag=True, help="Let phones on the same network join, with a QR code.")
@click.option("--no-browser", is_flag=True, help="Do not open the page in a browser.")
@click.option(
    "--camera",
    metavar="INDEX|URL|FILE",
    help="A camera that the server reads itself: a device number, a stream or a video file.",
)
@weights_option
def serve(
    port: int | None, data_dir: Path, lan: bool, no_browser: bool, camera: str | None, weights: Path
) -> None:
    """Start Tanteo and open its page."""
    from web.server.app import StartError, create_app
    from web.server.http import make_server
    from web.server.services import services

    with _listener(port, lan) as listener:
        try:
            app = create_app(data_dir, lan=lan, camera=camera, weights=weights)
        except StartError as error:
            raise click.ClickException(str(error)) from error
        running = services(app)
        server = make_server(app, listener)
        bound = listener.getsockname()[1]

        url = _announce(bound, running.lan)
        click.echo(f"Games are kept in {data_dir}. Press Ctrl+C to stop.")
        if running.lan:
            running.lan.on_renew = lambda: _announce(bound, running.lan)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        warming = threading.Timer(_WARM_UP_AFTER_SECONDS, running.play.warm_up)
        warming.start()

        def stop(*_signal: object) -> None:
            warming.cancel()
            running.play.changes.close()
            sys.exit(0)

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        try:
            server.run()
        finally:
            running.close()


def _listener(port: int | None, lan: bool) -> socket.socket:
    from web.server.http import listen

    candidates = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in candidates:
        try:
            return listen(candidate, lan=lan)
        except OSError as error:
            reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise click.ClickException(
        f"Cannot listen on port {candidates[0]}: {reason}. Choose another with --port."
    )


def _announce(port: int, lan: Lan | None) -> str:
    """Print where the page is, and give the address for this machine's own browser."""
    url = f"http://127.0.0.1:{port}/" + (f"?secret={lan.secret}" if lan else "")
    click.echo(f"Tanteo is at {url}")
    if lan:
        first, *others = lan.join_urls(port)
        click.echo(f"Phones on the same network scan this code, or open {first}")
        _print_code(first)
        for other in others:
            click.echo(f"On this machine's other network: {other}")
    return url


def _print_code(url: str) -> None:
    import segno

    code = segno.make(url, error="l")
    try:
        code.terminal(sys.stdout, border=2, compact=True)
    except UnicodeEncodeError:
        # A console without block characters still has reverse video.
        code.terminal(sys.stdout, border=2)
    sys.stdout.flush()
