"""Waking the screens that follow a game, the moment that it changes."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable

#: Screens that wait on a thread for the next change. Further ones ask again and again instead.
WAITING_SCREENS = 24
WAIT_SECONDS = 20.0


class Changes:
    """A version for each game. Only so many screens wait, so threads never run out."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._semaphore = threading.Semaphore(WAITING_SCREENS)
        # A version from before a restart must never look current.
        self._epoch = secrets.token_hex(4)
        self._counts: Counter[str] = Counter()
        self._closed = False

    def version(self, game_id: str) -> str:
        with self._changed:
            return f"{self._epoch}-{self._counts[game_id]}"

    def announce(self, game_id: str) -> None:
        with self._changed:
            self._counts[game_id] += 1
            self._changed.notify_all()

    def announce_all(self) -> None:
        with self._changed:
            self._epoch = secrets.token_hex(4)
            self._changed.notify_all()

    def wait(self, game_id: str, since: str, hung_up: Callable[[], bool] = bool) -> bool:
        """Whether the game has moved on from `since`, after waiting for that if few enough screens wait."""
        if self._semaphore.acquire(blocking=False):
            deadline = time.monotonic() + WAIT_SECONDS
            try:
                with self._changed:
                    while self.version(game_id) == since and not (self._closed or hung_up()):
                        left = deadline - time.monotonic()
                        if left <= 0:
                            break
                        self._changed.wait(min(left, 1.0))
            finally:
                self._semaphore.release()
        return self.version(game_id) != since

    def close(self) -> None:
        """Let every waiting screen go, so that the server can stop at once."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
