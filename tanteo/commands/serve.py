"""`tanteo serve`: the page, on this machine or for every phone at the table."""

import errno
import socket
import webbrowser
from pathlib import Path

import click

from scorer.reasons import reason
from tanteo.commands.options import data_option, weights_option
from tanteo.terminal import system_language
from vision.weights_folder import WEIGHTS
from web.server.listening import listen
from web.wording import Words

DEFAULT_PORT = 8765
_PORTS_TRIED = 20


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Port to listen on; 0 picks any free one. By default {DEFAULT_PORT}, or the next that is free, "
    "unless Tanteo is already running on this data folder.",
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
    # Imported late, so that `--help` and a second start do not wait for them, and the port is taken first.
    from web.server.running import registered, running_at

    if port is None and (url := running_at(data_dir)):
        click.echo(_worded("serving.already", url=url))
        if lan or camera or weights != WEIGHTS:
            click.echo(_worded("serving.flags_unused"))
        if not no_browser:
            webbrowser.open(url)
        return
    with _listener(port) as listener:
        if weights != WEIGHTS:
            from tanteo.serving import check_models

            check_models(weights)
        with registered(data_dir) as publish:
            from tanteo.serving import run

            run(listener, publish, data_dir, lan=lan, browser=not no_browser, camera=camera, weights=weights)


def _listener(port: int | None) -> socket.socket:
    candidates = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in candidates:
        try:
            return listen(candidate)
        except OSError as error:
            code = "port_in_use" if error.errno == errno.EADDRINUSE else "port_refused"
            detail = error.strerror
    raise click.ClickException(_worded(code, port=candidates[0], detail=detail))


def _worded(code: str, **facts: object) -> str:
    """Someone who starts Tanteo with a double click reads this window too."""
    return Words(system_language()).sentence(reason(code, **facts))
