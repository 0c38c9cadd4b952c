"""What one running server holds, and how a request finds it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flask import Flask, current_app

from scorer.reasons import Json
from web.play.memo import Memo
from web.play.service import Play
from web.server.lan import Lan

if TYPE_CHECKING:
    from vision.live.camera import Camera
    from web.server.http import PhoneListener


@dataclass
class Services:
    play: Play
    data_dir: Path
    camera: Camera | None
    #: None while phones are shut out.
    lan: Lan | None = None
    #: None for an app that some other server runs.
    phone_listener: PhoneListener | None = None
    #: Told when phones are let in or shut out, or the secret is renewed.
    on_access: Callable[[], object] = bool
    #: The number of the newest frame taken from that camera.
    last_frame: int = 0
    #: Worded games, which a dozen screens ask for at once.
    views: Memo[Any] = field(default_factory=lambda: Memo(16))
    #: Worded rounds. They are kept apart, so that a long game does not push itself out of `views`.
    rounds: Memo[Json] = field(default_factory=lambda: Memo(64))
    _switching: threading.Lock = field(default_factory=threading.Lock)

    def let_phones_in(self) -> None:
        with self._switching:
            if self.lan is None:
                lan = Lan(self.data_dir)
                if self.phone_listener:
                    self.phone_listener.open()
                self.lan = lan
                self.access_changed()

    def shut_phones_out(self) -> None:
        with self._switching:
            if self.lan is not None:
                self.lan = None
                if self.phone_listener:
                    self.phone_listener.close()
                self.access_changed()

    def access_changed(self) -> None:
        """Screens that are waiting for a change must show their right to it again."""
        self.play.changes.announce_all()
        self.on_access()

    def close(self) -> None:
        self.play.close()
        if self.camera:
            self.camera.close()


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["tanteo"]
    return found


def play() -> Play:
    return services().play
