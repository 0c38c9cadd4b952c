"""What one running server holds, and how a request finds it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import Flask, current_app

from scorer.reasons import Json
from web.play.memo import Memo
from web.play.service import Play

if TYPE_CHECKING:  # These need a computer's cameras and networks, which a phone's browser lacks.
    from vision.live.camera import Camera
    from web.server.lan import Lan
    from web.server.phones import Phones


@dataclass
class Services:
    play: Play
    camera: Camera | None = None
    #: None where no other device can ever reach the app.
    phones: Phones | None = None
    #: The number of the newest frame taken from that camera.
    last_frame: int = 0
    #: Worded games, which a dozen screens ask for at once.
    views: Memo[Any] = field(default_factory=lambda: Memo(16))
    #: Worded rounds. They are kept apart, so that a long game does not push itself out of `views`.
    rounds: Memo[Json] = field(default_factory=lambda: Memo(64))

    @property
    def lan(self) -> Lan | None:
        """None while phones are shut out."""
        return self.phones.lan if self.phones else None

    def close(self) -> None:
        self.play.close()
        if self.camera:
            self.camera.close()


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["tanteo"]
    return found


def play() -> Play:
    return services().play
