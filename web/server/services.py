"""What one running server holds, and how a request finds it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import Flask, current_app

from scorer.reasons import Json
from web.play.memo import Memo
from web.play.service import Play
from web.server.lan import Lan

if TYPE_CHECKING:
    from vision.live.camera import Camera


@dataclass
class Services:
    play: Play
    lan: Lan | None
    camera: Camera | None
    #: The number of the newest frame taken from that camera.
    last_frame: int = 0
    #: Worded games, which a dozen screens ask for at once.
    views: Memo[Any] = field(default_factory=lambda: Memo(16))
    #: Worded rounds. They are kept apart, so that a long game does not push itself out of `views`.
    rounds: Memo[Json] = field(default_factory=lambda: Memo(64))

    def close(self) -> None:
        self.play.close()
        if self.camera:
            self.camera.close()


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["tanteo"]
    return found


def play() -> Play:
    return services().play
