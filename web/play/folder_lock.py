"""Locks that hold between the servers on one data folder, and that a crash cannot leave locked."""

import sqlite3
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from scorer.ledger.database import named_faults

#: Far longer than any one change takes.
_TIMEOUT_SECONDS = 20.0


def lock_file(path: Path, wait_seconds: float) -> sqlite3.Connection:
    """Lock an empty file until the connection is closed. SQLite knows how to do that on every system."""
    with named_faults(path), ExitStack() as on_failure:
        held = on_failure.enter_context(closing(sqlite3.connect(path, wait_seconds)))
        held.execute("PRAGMA journal_mode = MEMORY")
        held.execute("BEGIN EXCLUSIVE")
        on_failure.pop_all()
    return held


class FolderLock:
    """A re-entrant lock, between threads and between processes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._threads = threading.RLock()
        self._entered: list[ExitStack] = []

    def __enter__(self) -> None:
        with ExitStack() as held:
            held.enter_context(self._threads)
            if not self._entered:
                held.callback(lock_file(self._path, _TIMEOUT_SECONDS).close)
            self._entered.append(held.pop_all())

    def __exit__(self, *_error: object) -> None:
        self._entered.pop().close()
