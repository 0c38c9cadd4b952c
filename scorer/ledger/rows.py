"""A game to and from its rows."""

import json
import sqlite3
import zlib
from typing import NamedTuple

from scorer.errors import InvalidInput, NotFound
from scorer.ledger.archive_file import MAX_VALUES, game_file, within_limits
from scorer.ledger.database import to_text
from scorer.ledger.records import save_results
from scorer.storage.database import Database
from scorer.tally.events import Event
from scorer.tally.game import Game
from scorer.tally.game_json import summary

COLUMNS = "seq, type, data, key, at, checksum"


class EventRow(NamedTuple):
    seq: int
    type: str
    data: str
    key: str | None
    at: str
    #: SQLite checks its own structure but not the values in it, where one bad bit could change a score.
    checksum: int

    @classmethod
    def of(cls, event: Event) -> "EventRow":
        parts = event.seq, event.type, to_text(event.stored), event.key, event.at
        return cls(*parts, _checksum(*parts))

    @property
    def is_sound(self) -> bool:
        return _checksum(*self[:-1]) == self.checksum

    @property
    def event(self) -> Event:
        return Event(self.seq, self.type, json.loads(self.data), self.key, self.at)

    def resembles(self, sound: "EventRow") -> bool:
        """Whether this row, which may be damaged, was written as that one."""
        return self.checksum == sound.checksum or (self.data, self.at) == (sound.data, sound.at)


def _checksum(*parts: object) -> int:
    return zlib.crc32("\n".join(map(str, parts)).encode())


def stored_version(db: Database, game_id: str) -> int | None:
    row = db.execute("SELECT version FROM games WHERE id = ?", [ascii(str(game_id))[1:-1]]).fetchone()
    return row[0] if row else None


def version(db: Database, game_id: str) -> int:
    if (found := stored_version(db, game_id)) is None:
        raise NotFound("no_such_game")
    return found


def load(db: Database, game_id: str) -> Game:
    events = load_events(db, game_id, version(db, game_id)).events
    query = "SELECT coalesce(upgraded_at, version) FROM games WHERE id = ?"
    return Game(game_id, events, *db.execute(query, [game_id]).fetchone())


def load_events(db: Database, game_id: str, version: int | None = None, *, indexed: bool = True) -> Game:
    """Without the `version`, a game whose last events are missing cannot be told from a whole one."""
    table = "events" if indexed else "events NOT INDEXED"
    query = f"SELECT {COLUMNS} FROM {table} WHERE game_id = ? ORDER BY seq"
    rows = list(map(EventRow._make, db.execute(query, [game_id])))
    in_order = rows and version in (None, len(rows)) and all(row.seq == n for n, row in enumerate(rows, 1))
    if not in_order or not all(row.is_sound for row in rows):
        raise sqlite3.DatabaseError(f"the events of game {game_id} are not as they were written")
    return Game(game_id, tuple(row.event for row in rows))


def event_row(db: Database, game_id: str, seq: int) -> EventRow | None:
    """As it stands, sound or not."""
    query = (
        "SELECT seq, type, CAST(data AS BLOB), key, at, checksum FROM events WHERE game_id = ? AND seq = ?"
    )
    row = db.execute(query, [game_id, seq]).fetchone()
    return EventRow(row[0], row[1], (row[2] or b"").decode(errors="replace"), *row[3:]) if row else None


def save(db: Database, game: Game, stored: int) -> None:
    """Append the events after the first `stored`, and bring the lists up to date."""
    db.execute(
        """INSERT INTO games (id, updated, finished, version, summary, upgraded_at) VALUES (?, ?, ?, ?, ?, 0)
        ON CONFLICT (id) DO UPDATE SET updated = excluded.updated, finished = excluded.finished,
        version = excluded.version, summary = excluded.summary,
        upgraded_at = coalesce(upgraded_at, version)""",
        [game.id, game.updated, bool(game.tally.winner), game.version, to_text(summary(game))],
    )
    for event in game.events[stored:]:
        _insert(db, game.id, EventRow.of(event))
    for photo in game.photos:
        db.execute("INSERT OR IGNORE INTO photos VALUES (?, ?)", [game.id, photo])
        db.execute("DELETE FROM unused_photos WHERE photo = ?", [photo])
    save_results(db, game)


def check_size(db: Database, game: Game) -> None:
    """Refuse a stored game that an archive could not carry."""
    # A value takes a character or more, so nearly every game is passed by its length alone.
    query = "SELECT sum(length(data)) + 500 * count(*) FROM events WHERE game_id = ?"
    if db.execute(query, [game.id]).fetchone()[0] > MAX_VALUES and not within_limits(game_file(game)):
        raise InvalidInput("not_storable.game")


def repair(db: Database, game: Game) -> None:
    """Write again each stored event that is one of this game's."""
    for sound in map(EventRow.of, game.events):
        if (found := event_row(db, game.id, sound.seq)) and found.resembles(sound):
            db.execute("DELETE FROM events WHERE game_id = ? AND seq = ?", [game.id, sound.seq])
            _insert(db, game.id, sound)


def all_sound(db: Database) -> bool:
    """Whether every event is as it was written."""
    return all(EventRow(*row).is_sound for row in db.execute(f"SELECT {COLUMNS} FROM events"))


def _insert(db: Database, game_id: str, row: EventRow) -> None:
    db.execute(f"INSERT INTO events (game_id, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", [game_id, *row])
