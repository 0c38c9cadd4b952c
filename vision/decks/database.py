"""The SQLite file that holds taught decks. Each use is one transaction, on a connection of its own."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vision.decks.lessons import DeckError

VERSION = 1
_SCHEMA = (
    # `key` is the name with its case folded.
    "CREATE TABLE decks (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    " game TEXT NOT NULL)",
    # AUTOINCREMENT: a removed lesson's id never comes to mean another lesson.
    "CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " deck INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE, card TEXT NOT NULL, source TEXT NOT NULL,"
    " created TEXT NOT NULL, digest TEXT NOT NULL, png BLOB NOT NULL, UNIQUE (deck, digest))",
    f"PRAGMA user_version = {VERSION}",
)


@contextmanager
def transaction(path: Path, *, write: bool = False, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Commits on success and otherwise changes nothing. Without `create`, a missing file reads as empty."""
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        # An empty file is one that another process is creating just now.
        on_disk = create or (path.exists() and path.stat().st_size > 0)
        with closing(
            sqlite3.connect(path if on_disk else ":memory:", timeout=10, isolation_level=None)
        ) as db:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("BEGIN IMMEDIATE" if write or create else "BEGIN")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise DeckError("newer_format", f"{path} is from a newer Tanteo: update to use its decks")
            for statement in _SCHEMA if version == 0 else ():
                db.execute(statement)
            yield db
            db.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        raise DeckError("storage", f"cannot use {path}, so nothing was changed: {error}") from error
