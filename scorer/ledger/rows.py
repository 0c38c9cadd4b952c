"""A game to and from its rows."""

import json
import sqlite3
import zlib

from sqlite_utils import Database

from scorer.errors import NotFound
from scorer.ledger.database import to_text
from scorer.ledger.records import save_results
from scorer.tally.events import Event
from scorer.tally.game import Game
from scorer.tally.game_json import summary

_INSERT = """
    INSERT INTO events (seq, type, data, key, at, checksum, game_id)
    VALUES (:seq, :type, :data, :key, :at, :checksum, :game)
"""


def _checksum(*parts: object) -> int:
    """SQLite checks its own structure but not the values in it, where one bad bit could change a score."""
    return zlib.crc32("\n".join(map(str, parts)).encode())


def stored_version(db: Database, game_id: str) -> int | None:
    row = db.execute("SELECT version FROM games WHERE id = ?", [ascii(str(game_id))[1:-1]]).fetchone()
    return row[0] if row else None


def load(db: Database, game_id: str) -> Game:
    version = stored_version(db, game_id)
    if version is None:
        raise NotFound("no_such_game")
    return load_events(db, game_id, version)


def load_events(db: Database, game_id: str, version: int | None = None, *, indexed: bool = True) -> Game:
    """Without the `version`, a game whose last events are missing cannot be told from a whole one."""
    table = "events" if indexed else "events NOT INDEXED"
    query = f"SELECT seq, type, data, key, at, checksum FROM {table} WHERE game_id = ? ORDER BY seq"
    rows = db.execute(query, [game_id]).fetchall()
    in_order = rows and version in (None, len(rows)) and all(row[0] == seq for seq, row in enumerate(rows, 1))
    if not in_order or any(_checksum(*row[:-1]) != row[-1] for row in rows):
        raise sqlite3.DatabaseError(f"the events of game {game_id} are not as they were written")
    return Game(
        game_id, tuple(Event(seq, kind, json.loads(data), key, at) for seq, kind, data, key, at, _ in rows)
    )


def save(db: Database, game: Game, stored: int) -> None:
    """Append the events after the first `stored`, and bring the lists up to date."""
    listed = [game.updated, bool(game.tally.winner), game.version, to_text(summary(game)), game.id]
    if stored:
        db.execute(
            "UPDATE games SET updated = ?, finished = ?, version = ?, summary = ? WHERE id = ?", listed
        )
    else:
        db.execute(
            "INSERT INTO games (updated, finished, version, summary, id) VALUES (?, ?, ?, ?, ?)", listed
        )
    for event in game.events[stored:]:
        db.execute(_INSERT, _row(game, event))
    for photo in game.photos:
        db.execute("INSERT OR IGNORE INTO photos VALUES (?, ?)", [game.id, photo])
        db.execute("DELETE FROM unused_photos WHERE photo = ?", [photo])
    save_results(db, game)


def repair(db: Database, game: Game) -> None:
    """Write again each stored event that is one of this game's, going by its checksum or by its content."""
    same = "checksum = :checksum OR (data = :data AND at = :at)"
    for event in game.events:
        row = _row(game, event)
        if db.execute(f"DELETE FROM events WHERE game_id = :game AND seq = :seq AND ({same})", row).rowcount:
            db.execute(_INSERT, row)


def all_sound(db: sqlite3.Connection) -> bool:
    """Whether every event is as it was written."""
    rows = db.execute("SELECT seq, type, data, key, at, checksum FROM events")
    return all(_checksum(*row[:-1]) == row[-1] for row in rows)


def _row(game: Game, event: Event) -> dict[str, object]:
    row = {
        "seq": event.seq,
        "type": event.type,
        "data": to_text(event.stored),
        "key": event.key,
        "at": event.at,
    }
    return {**row, "checksum": _checksum(*row.values()), "game": game.id}
