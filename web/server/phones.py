"""Whether phones are let in."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from web.play.service import Play
from web.server.lan import Lan


class Listener(Protocol):
    """What opens the server to the network, and closes it again."""

    def open(self) -> None: ...

    def close(self) -> None: ...


class Phones:
    """They are shut out at every start, so that a laptop opened in a café listens to nobody."""

    def __init__(self, data_dir: Path, play: Play) -> None:
        self._data_dir, self._changes = data_dir, play.changes
        self._marker = data_dir / "phones-in"
        #: Phones were in when Tanteo stopped in the middle of a game, and the host has not answered that.
        self.dropped = self._marker.exists() and play.table.game_id() is not None
        if not self.dropped:
            self._remember(phones_in=False)
        self._switching = threading.Lock()
        #: None while phones are shut out.
        self.lan: Lan | None = None
        #: None for an app that some other server runs.
        self.listener: Listener | None = None
        #: Told when phones are let in or shut out, or the secret is renewed.
        self.on_change: Callable[[], object] | None = None

    def let_in(self) -> None:
        with self._switching:
            if self.lan is None:
                lan = Lan(self._data_dir)
                if self.listener:
                    self.listener.open()
                self.lan = lan
                self._remember(phones_in=True)
                self.changed()

    def shut_out(self) -> None:
        with self._switching:
            self._remember(phones_in=False)
            if self.lan is not None:
                self.lan = None
                if self.listener:
                    self.listener.close()
                self.changed()

    def changed(self) -> None:
        """Screens that are waiting for a change must show their right to it again."""
        self._changes.announce_all()
        if self.on_change:
            self.on_change()

    def _remember(self, *, phones_in: bool) -> None:
        self.dropped = False
        with suppress(OSError):  # A folder that cannot be written to only loses the reminder.
            if phones_in:
                self._marker.touch()
            else:
                self._marker.unlink()
