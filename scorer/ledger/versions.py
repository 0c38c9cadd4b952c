"""Versions of one game: copies that began alike, and were then played on differently.

One version counts in the standings. The table `forks` lists each of the others, with the one that does.
"""

import secrets
import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from scorer.errors import NotFound
from scorer.ledger import rows
from scorer.storage.database import Database
from scorer.tally.game import Game
from scorer.tally.merging import merged, shared_events

Merge = Literal["added", "updated", "unchanged", "forked"]


def forks(db: Database) -> dict[str, str]:
    """For each version that does not count, the id of the one that does."""
    return dict(db.execute("SELECT game_id, counted FROM forks"))


def set_aside(db: Database, game_id: str, other_version: str) -> None:
    counted = forks(db).get(other_version, other_version)
    db.execute("INSERT OR REPLACE INTO forks VALUES (?, ?)", [game_id, counted])


def choose(db: Database, game_id: str) -> None:
    """Count this version in place of the others."""
    if counted := forks(db).get(game_id):
        db.execute("UPDATE forks SET game_id = ? WHERE game_id = ?", [counted, game_id])
        db.execute("UPDATE forks SET counted = ? WHERE counted = ?", [game_id, counted])


def forget(db: Database, game_id: str) -> None:
    """If this version counted, another takes its place."""
    if heir := next((fork for fork, counted in forks(db).items() if counted == game_id), None):
        choose(db, heir)
    db.execute("DELETE FROM forks WHERE game_id = ?", [game_id])


def by_start(db: Database) -> dict[tuple[str, int], list[str]]:
    """The games' ids, oldest first, by the time and the checksum of their first event."""
    found = defaultdict(list)
    query = "SELECT id, at, checksum FROM games JOIN events ON game_id = id AND seq = 1 ORDER BY games.rowid"
    for game_id, at, checksum in db.execute(query):
        found[at, checksum].append(game_id)
    return found


class Merger:
    """Takes games from elsewhere into a database, each into the version that it is a copy of."""

    def __init__(self, db: Database) -> None:
        self._by_start: dict[tuple[str, int], list[str]] = defaultdict(list)
        with suppress(sqlite3.DatabaseError):
            self._by_start |= by_start(db)

    def merge(self, db: Database, theirs: Game) -> Merge:
        start = rows.EventRow.of(theirs.events[0])
        related = self._by_start[start.at, start.checksum]
        here = [each for each in dict.fromkeys([theirs.id, *related]) if rows.stored_version(db, each)]
        damaged = set()
        for game_id in here:
            sound = _load(db, game_id)
            if not sound:
                rows.repair(db, replace(theirs, id=game_id))
            if not (ours := sound or _load(db, game_id)):
                damaged.add(game_id)
            elif game := merged(ours, theirs):
                if game == sound:
                    return "unchanged"
                _replace(db, ours, game)
                return "updated"

        new = replace(theirs, id=secrets.token_hex(6)) if theirs.id in here else theirs
        rows.save(db, new, stored=0)
        related.append(new.id)
        if not here:
            return "added"
        set_aside(db, new.id, here[0])
        if forks(db)[new.id] in damaged:
            choose(db, new.id)
        return "forked"


def _load(db: Database, game_id: str) -> Game | None:
    try:
        return rows.load(db, game_id)
    except (sqlite3.DatabaseError, NotFound):
        return None


def _replace(db: Database, old: Game, new: Game) -> None:
    """All that `old` has and `new` lacks is changes of name, which `new` makes again at its end."""
    kept = shared_events(old, new)
    db.execute("DELETE FROM events WHERE game_id = ? AND seq > ?", [old.id, kept])
    rows.save(db, new, kept)
    db.execute("UPDATE games SET upgraded_at = 0 WHERE id = ? AND upgraded_at > ?", [old.id, kept])
