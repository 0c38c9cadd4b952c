"""Small JSON values that must outlast a restart, such as a game's deck and its half-entered round."""

import json
from collections.abc import Callable
from typing import Any

from scorer.ledger import rows
from scorer.ledger.database import to_text
from scorer.storage.database import Database, Store

#: Keys that start so belong to this machine, and are left out of archives.
LOCAL = "local:"


class Notes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, key: str, default: Any = None) -> Any:
        with self._store.reading() as db:
            return _read(db, key, default)

    def set(self, key: str, value: Any, game: str | None = None) -> None:
        """A note given a `game` is deleted with it."""
        self.update(key, lambda old: value, game)

    def update(self, key: str, change: Callable[[Any], Any], game: str | None = None) -> Any:
        """Replace a value by `change(value)`, with no other write in between. `change` must not write."""
        with self._store.writing() as db:
            if game is not None:
                rows.version(db, game)
            value = change(_read(db, key, None))
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", [key, to_text(value), game])
        return value

    def delete(self, key: str) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM notes WHERE key = ?", [key])


def _read(db: Database, key: str, default: Any) -> Any:
    row = db.execute("SELECT value FROM notes WHERE key = ?", [key]).fetchone()
    return json.loads(row[0]) if row else default
