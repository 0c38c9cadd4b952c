"""Running the server behind `tanteo serve`, and what it says in the terminal meanwhile."""

import io
import logging
import queue
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import click
import segno
from waitress.server import BaseWSGIServer

from scorer.errors import ScorerError
from scorer.reasons import Reason, reason
from tanteo.terminal import can_print, system_language
from vision.detect.network import open_session
from vision.errors import CameraError, ModelError
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS
from web.play.service import Play
from web.play.upkeep import Upkeep
from web.server.app import create_app
from web.server.http import PhoneListener, make_server
from web.server.lan import Lan
from web.server.services import services
from web.wording import Words

#: Time for the first page to load before the models compete with it.
_WARM_UP_AFTER_SECONDS = 1.0


class _Console(logging.Handler):
    """Prints from a thread of its own. Windows holds up whoever prints while text is selected."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._waiting: queue.SimpleQueue[tuple[str, bool]] = queue.SimpleQueue()
        threading.Thread(target=self._print_all, name="console", daemon=True).start()

    def print(self, text: str, *, err: bool = False) -> None:
        self._waiting.put((text, err))

    def emit(self, record: logging.LogRecord) -> None:
        self.print(self.format(record), err=True)

    def _print_all(self) -> None:
        while True:
            text, err = self._waiting.get()
            with suppress(OSError):  # Whoever was reading this may have gone.
                click.echo(text, err=err)


def check_models(folder: Path) -> None:
    """Now, and not at the first photo of the evening."""
    try:
        for shipped in sorted(WEIGHTS.glob("*.onnx")):
            open_session(folder / shipped.name)
        Recogniser(folder).warm_up()
    except ModelError as error:
        said = _worded(error.reason)
        raise click.ClickException(f"{click.format_filename(folder)}: {said}") from error


def run(
    listener: socket.socket,
    publish: Callable[[str], None],
    data_dir: Path,
    *,
    lan: bool,
    browser: bool,
    camera: str | None,
    weights: Path,
) -> None:
    """Serve until Ctrl+C. `publish` is given the address at which a second start should find this one."""
    try:
        app = create_app(data_dir, camera=camera, weights=weights)
    except CameraError as error:
        raise click.ClickException(str(error)) from error
    except ScorerError as error:
        raise click.ClickException(_worded(error.reason)) from error
    with closing(services(app)) as running:
        server, port, phones = make_server(app, listener), listener.getsockname()[1], running.phones
        assert phones
        phones.listener = PhoneListener(server, listener)
        if lan:
            try:
                phones.let_in()
            except OSError as error:
                raise click.ClickException(_worded(reason("cannot_share", detail=error.strerror))) from error
        console = _Console()
        logging.getLogger().addHandler(console)

        def announce() -> None:
            publish(_entry(port, phones.lan))
            console.print(announcement(port, phones.lan))

        announce()
        phones.on_change = announce
        console.print(_worded(reason("serving.data", path=str(data_dir))))
        if browser:
            threading.Thread(target=webbrowser.open, args=(_entry(port, phones.lan),), daemon=True).start()
        _serve(server, running.play, console)


def announcement(port: int, lan: Lan | None) -> str:
    """Where Tanteo is, for this machine and for phones."""
    lines = [_worded(reason("serving", url=_entry(port, lan)))]
    if lan:
        networks = lan.networks(port)
        if networks and networks[0].likely:
            first, *networks = networks
            lines += [_worded(reason("serving.phones", url=first.url)), *_code(first.url)]
        else:
            lines.append(_worded(reason("no_network")))
        lines += [_worded(reason("serving.other_network", url=other.url)) for other in networks]
    return "\n".join(lines)


def _code(url: str) -> list[str]:
    """A console without block characters still has reverse video, but a file has neither."""
    drawn, has_blocks = io.StringIO(), can_print("▀▄█")
    if has_blocks or sys.stdout.isatty():
        segno.make(url, error="l").terminal(drawn, border=2, compact=has_blocks)
    return drawn.getvalue().splitlines()


def _serve(server: BaseWSGIServer, play: Play, console: _Console) -> None:
    upkeep = Upkeep(play.ledger)

    def warm_up() -> None:
        play.warm_up(lambda why: console.print(_worded(why), err=True))
        upkeep.start()

    def stop(*_signal: object) -> None:
        warming.cancel()
        play.changes.close()
        sys.exit(0)

    warming = threading.Timer(_WARM_UP_AFTER_SECONDS, warm_up)
    warming.start()
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        server.run()
    finally:
        upkeep.stop()


def _entry(port: int, lan: Lan | None) -> str:
    """The address for this machine's own browser."""
    return f"http://127.0.0.1:{port}/" + (f"?secret={lan.secret}" if lan else "")


def _worded(why: Reason) -> str:
    return Words(system_language()).sentence(why)
