"""Waking the screens that follow a game, the moment that it changes."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable

#: Screens that wait on a thread for the next change. Further ones ask again and again instead.
WAITING_SCREENS = 24
WAIT_SECONDS = 20.0
#: Another program announces nothing, so what is stored of a followed game is compared this often.
LOOK_SECONDS = 0.5


class Changes:
    """A version for each game. Only `waiting_screens` wait for the next, so threads never run out."""

    def __init__(self, waiting_screens: int = WAITING_SCREENS) -> None:
        self._stored: Callable[[str], object] | None = None
        self._changed = threading.Condition()
        self._semaphore = threading.Semaphore(waiting_screens)
        # A version from before a restart must never look current.
        self._epoch = secrets.token_hex(4)
        self._counts: Counter[str] = Counter()
        #: When each game was first or last looked at since its latest announcement, and what was found.
        self._looks: dict[str, tuple[float, object]] = {}
        self._closed = False

    def compare_with(self, stored: Callable[[str], object]) -> None:
        """`stored` gives a small value that differs whenever what is stored of a game does."""
        self._stored = stored

    def version(self, game_id: str) -> str:
        self._look(game_id)
        return self._version(game_id)

    def announce(self, game_id: str) -> None:
        with self._changed:
            self._counts[game_id] += 1
            self._looks.pop(game_id, None)
            self._changed.notify_all()

    def announce_all(self) -> None:
        with self._changed:
            self._epoch = secrets.token_hex(4)
            self._looks.clear()
            self._changed.notify_all()

    def wait(self, game_id: str, since: str, hung_up: Callable[[], bool] | None = None) -> bool:
        """Whether the game has moved on from `since`, after waiting for that if few enough screens wait."""
        if self._semaphore.acquire(blocking=False):
            deadline = time.monotonic() + WAIT_SECONDS
            try:
                while self.version(game_id) == since and not (hung_up and hung_up()):
                    with self._changed:
                        left = deadline - time.monotonic()
                        if left <= 0 or self._closed:
                            break
                        if self._version(game_id) == since:
                            self._changed.wait(min(left, LOOK_SECONDS))
            finally:
                self._semaphore.release()
        return self.version(game_id) != since

    def close(self) -> None:
        """Let every waiting screen go, so that the server can stop at once."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _version(self, game_id: str) -> str:
        with self._changed:
            return f"{self._epoch}-{self._counts[game_id]}"

    def _look(self, game_id: str) -> None:
        now, last = time.monotonic(), self._looks.get(game_id)
        if self._stored is None or (last and now - last[0] < LOOK_SECONDS):
            return
        # Outside the lock, as the disk may be slow. At worst that wakes the screens once too often.
        found = self._stored(game_id)
        with self._changed:
            if self._looks.get(game_id, (now, found))[1] != found:
                self.announce(game_id)
            self._looks[game_id] = now, found
