"""The ledger: starting a game, adding to it, finding it again and deleting it."""

import json
import math
import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from scorer.errors import LedgerError, NeedsConfirming
from scorer.input.fields import Fields, read_key, whole_number
from scorer.ledger import copies, rows, versions
from scorer.ledger.database import FILE_NAME, SCHEMA
from scorer.ledger.notes import Notes
from scorer.ledger.photos import Photos
from scorer.ledger.records import Records
from scorer.ledger.saved_rules import SavedRules
from scorer.storage.database import LOCK_TIMEOUT, Store
from scorer.tally.actions import Action, GameConflict, RecordRound
from scorer.tally.changes import needs_confirming
from scorer.tally.game import Game
from scorer.tally.game_json import Summary
from scorer.tally.setup import SETUP_FIELDS, Setup

WEEK = 7 * 24 * 3600


class Ledger:
    """Safe to share between threads and processes. What a method has returned is on the disk.

    A method that takes a key gives the game and whether anything was new: a key that has been seen before
    records nothing.
    """

    def __init__(self, folder: Path | str, lock_timeout: float = LOCK_TIMEOUT) -> None:
        self.store = Store(Path(folder) / FILE_NAME, SCHEMA, lock_timeout)
        self.photos = Photos(self.store)
        self.notes = Notes(self.store)
        self.records = Records(self.store)
        self.saved_rules = SavedRules(self.store)
        with self.store.reading() if self.store.path.exists() else self.store.writing():
            pass
        # A file that is damaged or cannot be written can still be read, with its lists as they were.
        with suppress(LedgerError):
            self._update_old_lists()

    def _update_old_lists(self) -> None:
        """Earlier formats counted every version of a game, and charged for a re-entry that nobody took."""
        with self.store.reading() as db:
            if not db.execute("SELECT 1 FROM games WHERE upgraded_at IS NULL").fetchone():
                return
        with self.store.writing() as db:
            old = {game_id for (game_id,) in db.execute("SELECT id FROM games WHERE upgraded_at IS NULL")}
            for first, *others in versions.by_start(db).values():
                for game_id in old.intersection(others):
                    versions.set_aside(db, game_id, first)
            cut_short = db.execute("SELECT DISTINCT game_id FROM events WHERE type IN ('leave', 'end')")
            for game_id in old.intersection(game_id for (game_id,) in cut_short):
                with suppress(sqlite3.DatabaseError):
                    game = rows.load(db, game_id)
                    rows.save(db, game, game.version)
            db.execute("UPDATE games SET upgraded_at = version WHERE upgraded_at IS NULL")

    def start(self, setup: Setup, key: str | None = None) -> Game:
        game = Game.start(secrets.token_hex(6), setup)
        with self.store.writing() as db:
            rows.save(db, game, stored=0)
            db.execute("UPDATE games SET key = ? WHERE id = ?", [key, game.id])
        return game

    def new_game(self, written: Mapping[str, object]) -> tuple[Game, bool]:
        """Start a game that is written as for the API."""
        fields = Fields(written, "game", SETUP_FIELDS)
        key = read_key(fields.get("key"))
        with self.store.writing() as db:
            if known := db.execute("SELECT id FROM games WHERE key = ?", [key]).fetchone():
                return rows.load(db, known[0]), False
            fields["rules"] = self.saved_rules.resolve(fields.get("rules"))
            return self.start(Setup.read(fields), key), True

    def record_round(self, game_id: str, written: Mapping[str, object]) -> tuple[Game, bool]:
        """Record a round that is written as for the API, with its `key` and any `number`."""
        self.version(game_id)
        fields = Fields(written, "round")
        key = read_key(fields.require("key"))
        number = whole_number(fields["number"]) if "number" in fields else None
        return self.act(game_id, RecordRound(written, number), key=key)

    def act(
        self,
        game_id: str,
        action: Action,
        *,
        key: str | None = None,
        version: int | None = None,
        confirmed: bool = False,
    ) -> tuple[Game, bool]:
        """`version` is that of the game which the sender saw. An edit with grave results is `confirmed`."""
        with self.store.writing() as db:
            game = rows.load(db, game_id)
            if key and any(event.key == key for event in game.events):
                return game, False
            if version not in (None, game.version):
                raise GameConflict("stale", game)
            event = action.event(game, key)
            if needs_confirming(event.changes) and not (confirmed or action.reverses):
                raise NeedsConfirming("needs_confirming", changes=event.changes)
            after = game.then(event)
            rows.save(db, after, stored=game.version)
            rows.check_size(db, after)
        return after, True

    def game(self, game_id: str) -> Game:
        with self.store.reading() as db:
            return rows.load(db, game_id)

    def version(self, game_id: str) -> int:
        """A number that grows whenever the game changes."""
        with self.store.reading() as db:
            return rows.version(db, game_id)

    def stamp(self, game_id: str) -> str:
        """The game's `stamp`, without loading it."""
        with self.store.reading() as db:
            version = rows.version(db, game_id)
            last = db.execute("SELECT at FROM events WHERE game_id = ? AND seq = ?", [game_id, version])
            return f"{version} {''.join(last.fetchone() or ())}"

    def games(self, limit: int = 50, offset: int = 0, finished: bool | None = None) -> list[Summary]:
        """The most recently played first."""
        where = "" if finished is None else f"WHERE finished = {finished:d}"
        query = f"SELECT summary FROM games {where} ORDER BY updated DESC, rowid DESC LIMIT ? OFFSET ?"
        page = [min(max(number, 0), 2**31) for number in (limit, offset)]
        with self.store.reading() as db:
            return [json.loads(summary) for (summary,) in db.execute(query, page)]

    def forks(self) -> dict[str, str]:
        """For each version of a game that does not count in the records, the id of the one that does."""
        with self.store.reading() as db:
            return versions.forks(db)

    def choose_version(self, game_id: str) -> None:
        """Count this version of a game in the records, in place of any other."""
        with self.store.writing() as db:
            rows.version(db, game_id)
            versions.choose(db, game_id)

    def delete_game(self, game_id: str) -> None:
        """Forget a game and its photos. This works even where its events are damaged."""
        self.version(game_id)
        with suppress(LedgerError):
            game = self.game(game_id)
            if game.version > 1 and not game.setup.sample:
                copies.keep_deleted(self.store.path, game)
        with self.store.writing() as db:
            photos = {
                photo for (photo,) in db.execute("SELECT photo FROM photos WHERE game_id = ?", [game_id])
            }
            versions.forget(db, game_id)
            for table in ("events", "results", "photos", "notes"):
                db.execute(f"DELETE FROM {table} WHERE game_id = ?", [game_id])
            db.execute("DELETE FROM games WHERE id = ?", [game_id])
            self.photos.list_as_unused(photos)
        # The game is gone even if its photos have to wait for the next pruning.
        with suppress(LedgerError):
            self.photos.prune(older_than=-math.inf, among=photos)

    def prune_photos(self, older_than: float = WEEK) -> int:
        """Delete the photos that were never used, and say how many."""
        return self.photos.prune(older_than)
