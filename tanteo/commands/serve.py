"""`tanteo serve`: the page, on this machine or for every phone at the table."""

from __future__ import annotations

import errno
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.errors import ScorerError
from scorer.reasons import Reason, reason
from tanteo.commands.options import data_option, weights_option
from tanteo.terminal import can_print, system_language
from vision.weights_folder import WEIGHTS

if TYPE_CHECKING:
    from waitress.server import BaseWSGIServer

    from web.play.service import Play
    from web.server.lan import Lan
    from web.wording import Words

DEFAULT_PORT = 8765
_PORTS_TRIED = 20
#: Time for the first page to load before the models compete with it.
_WARM_UP_AFTER_SECONDS = 1.0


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
    from web.server.running import registered, running_at

    if port is None and (url := running_at(data_dir)):
        _say("serving.already", url=url)
        if lan or camera or weights != WEIGHTS:
            _say("serving.flags_unused")
        if not no_browser:
            webbrowser.open(url)
        return
    if weights != WEIGHTS:
        _check_models(weights)
    with _listener(port) as listener, registered(data_dir) as publish:
        from vision.live.camera import CameraError
        from web.server.app import create_app
        from web.server.http import PhoneListener, make_server
        from web.server.services import services

        try:
            app = create_app(data_dir, camera=camera, weights=weights)
        except CameraError as error:
            raise click.ClickException(str(error)) from error
        except ScorerError as error:
            raise _failure(error.reason) from error
        with closing(services(app)) as running:
            server, bound = make_server(app, listener), listener.getsockname()[1]
            phones = running.phones
            assert phones
            phones.listener = PhoneListener(server, listener)
            if lan:
                try:
                    phones.let_in()
                except OSError as error:
                    raise _failure(reason("cannot_share", detail=error.strerror)) from error

            def announce() -> None:
                publish(_entry(bound, running.lan))
                with suppress(OSError):  # Whoever was reading this may have gone.
                    _announce(bound, running.lan)

            announce()
            phones.on_change = announce
            _say("serving.data", path=str(data_dir))
            if not no_browser:
                url = _entry(bound, running.lan)
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            _run(server, running.play)


def _run(server: BaseWSGIServer, play: Play) -> None:
    from web.play.upkeep import Upkeep

    def warn(why: Reason) -> None:
        click.echo(_words().sentence(why), err=True)

    def warm_up() -> None:
        play.warm_up(warn)
        upkeep.start()

    upkeep = Upkeep(play.ledger)
    warming = threading.Timer(_WARM_UP_AFTER_SECONDS, warm_up)
    warming.start()

    def stop(*_signal: object) -> None:
        warming.cancel()
        play.changes.close()
        sys.exit(0)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        server.run()
    finally:
        upkeep.stop()


def _words() -> Words:
    """Someone who starts Tanteo with a double click reads this window too."""
    from web.wording import Words

    return Words(system_language())


def _say(code: str, **facts: object) -> None:
    click.echo(_words().sentence(reason(code, **facts)))


def _failure(why: Reason) -> click.ClickException:
    return click.ClickException(_words().sentence(why))


def _check_models(folder: Path) -> None:
    """Now, and not at the first photo of the evening."""
    from vision.detect.network import ModelError, open_session
    from vision.recogniser import Recogniser
    from web.play.photos.faults import model_fault

    try:
        for shipped in sorted(WEIGHTS.glob("*.onnx")):
            open_session(folder / shipped.name)
        Recogniser(folder).warm_up()
    except ModelError as error:
        said = _words().sentence(model_fault(error))
        raise click.ClickException(f"{click.format_filename(folder)}: {said}") from error


def _listener(port: int | None) -> socket.socket:
    from web.server.listening import listen

    candidates = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in candidates:
        try:
            return listen(candidate)
        except OSError as error:
            code, detail = (
                "port_in_use" if error.errno == errno.EADDRINUSE else "port_refused",
                error.strerror,
            )
    raise _failure(reason(code, port=candidates[0], detail=detail))


def _entry(port: int, lan: Lan | None) -> str:
    """The address for this machine's own browser."""
    return f"http://127.0.0.1:{port}/" + (f"?secret={lan.secret}" if lan else "")


def _announce(port: int, lan: Lan | None) -> None:
    _say("serving", url=_entry(port, lan))
    if lan:
        import segno

        first, *others = lan.join_urls(port).values()
        _say("serving.phones", url=first)
        # A console without block characters still has reverse video, but a file has neither.
        if (has_blocks := can_print("▀▄█")) or sys.stdout.isatty():
            segno.make(first, error="l").terminal(sys.stdout, border=2, compact=has_blocks)
            sys.stdout.flush()
        for other in others:
            _say("serving.other_network", url=other)
