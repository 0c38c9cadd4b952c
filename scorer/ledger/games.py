"""The ledger: starting a game, adding to it, finding it again and deleting it."""

import json
import math
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from scorer.errors import LedgerError, NeedsConfirming, NotFound
from scorer.input.fields import Fields, read_key, whole_number
from scorer.ledger import rows
from scorer.ledger.database import LOCK_TIMEOUT, Store
from scorer.ledger.notes import Notes
from scorer.ledger.photos import Photos
from scorer.ledger.records import Records
from scorer.ledger.saved_rules import SavedRules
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
        self.store = Store(Path(folder), lock_timeout)
        self.photos = Photos(self.store)
        self.notes = Notes(self.store)
        self.records = Records(self.store)
        self.saved_rules = SavedRules(self.store)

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
        return after, True

    def game(self, game_id: str) -> Game:
        with self.store.reading() as db:
            return rows.load(db, game_id)

    def version(self, game_id: str) -> int:
        """A number that grows whenever the game changes."""
        with self.store.reading() as db:
            version = rows.stored_version(db, game_id)
        if version is None:
            raise NotFound("no_such_game")
        return version

    def games(self, limit: int = 50, offset: int = 0, finished: bool | None = None) -> list[Summary]:
        """The most recently played first."""
        where = None if finished is None else f"finished = {finished:d}"
        limit, offset = (min(max(number, 0), 2**31) for number in (limit, offset))
        with self.store.reading() as db:
            found = db.table("games").rows_where(
                where, None, "updated DESC, rowid DESC", "summary", limit, offset
            )
            return [json.loads(row["summary"]) for row in found]

    def delete_game(self, game_id: str) -> None:
        """Forget a game and its photos. This works even where its events are damaged."""
        self.version(game_id)
        with self.store.writing() as db:
            photos = {row["photo"] for row in db.table("photos").rows_where("game_id = ?", [game_id])}
            for table in ("events", "results", "photos", "notes"):
                db.table(table).delete_where("game_id = ?", [game_id])
            db.table("games").delete_where("id = ?", [game_id])
            self.photos.list_as_unused(photos)
        # The game is gone even if its photos have to wait for the next pruning.
        with suppress(LedgerError):
            self.photos.prune(older_than=-math.inf, among=photos)

    def prune_photos(self, older_than: float = WEEK) -> int:
        """Delete the photos that were never used, and say how many."""
        return self.photos.prune(older_than)
