"""The long-lived parts of one running Tanteo, and how a request finds them."""

from __future__ import annotations

import logging
import threading
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flask import Flask, current_app

from scorer.errors import ScorerError
from scorer.ledger import Ledger
from web import language
from web.changes import Changes
from web.eyes import Eyes
from web.lan import Lan
from web.memo import Memo
from web.wording import Words

if TYPE_CHECKING:
    from vision.decks.store import DeckStore
    from vision.live.camera import Camera
    from vision.recogniser import Recogniser

Json = dict[str, Any]
_log = logging.getLogger(__name__)


class Services:
    def __init__(
        self, data_dir: Path, lan: bool, camera: Camera | None, recogniser: Recogniser | None
    ) -> None:
        self.data_dir = data_dir
        self.ledger = Ledger(data_dir)
        self.lan = Lan(data_dir) if lan else None
        self.camera = camera
        #: The number of the newest frame taken from that camera.
        self.last_frame = 0
        self.eyes = Eyes(recogniser)
        self.changes = Changes()
        #: Held from reading a draft to storing or recording it, so that no phone's hand is overwritten.
        self.drafting = threading.RLock()
        #: Replayed games and worded rulings, by version.
        self.answers: Memo[Json] = Memo(16)
        #: Recorded rounds, worded.
        self.rounds: Memo[Json] = Memo(32)
        #: What woken screens are sent, encoded.
        self.bodies: Memo[bytes] = Memo(4)
        #: What each live camera has seen so far.
        self.watches: Memo[Any] = Memo(8)

    @cached_property
    def decks(self) -> DeckStore:
        from vision.decks.store import DeckStore

        return DeckStore(self.data_dir)

    def game(self, game_id: str) -> Json:
        """The ledger's state of a game. It is shared between requests: do not change it."""
        return self.answers.get(
            ("game", game_id), self.ledger.version(game_id), lambda: self.ledger.game(game_id)
        )

    def warm_up(self) -> None:
        self.eyes.warm_up()
        try:
            self.ledger.prune_photos()
        except (ScorerError, OSError) as error:
            _log.warning("Unused photos were not tidied away: %s", error)

    def close(self) -> None:
        self.changes.close()
        self.eyes.close()
        if self.camera:
            self.camera.close()


def services_of(app: Flask) -> Services:
    found: Services = app.extensions["tanteo"]
    return found


def services() -> Services:
    return services_of(current_app)


def words() -> Words:
    """Rulings and the scorer's errors, in the language of this request."""
    return Words(language.current())
