"""The ledger: every game, its players' records, and the tables' saved house rules."""

from __future__ import annotations

import json
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from scorer import referee
from scorer.chinchon.rules import PRESETS, HouseRules
from scorer.errors import InvalidInput, NeedsConfirming, NotFound
from scorer.fields import Json, as_object, clean_name, folded, quoted, required
from scorer.ledger import rows
from scorer.ledger.database import PATIENCE, Store, to_text
from scorer.ledger.notes import Notes
from scorer.ledger.photos import ID, Photos
from scorer.ruling import Ruling
from scorer.tally.actions import ACTION_FIELDS, SETUP_FIELDS, event_for, key_of, start_event
from scorer.tally.changes import changes_between, needs_confirming
from scorer.tally.entering import in_game
from scorer.tally.game import Game

WEEK = 7 * 24 * 3600


class Ledger:
    """Safe to share between threads and processes. What a method has returned is on the disk.

    A method that records something gives the game and whether anything was new: a key that has been seen
    before records nothing.
    """

    def __init__(self, folder: Path | str, patience: float = PATIENCE) -> None:
        self.store = Store(Path(folder), patience)
        self.photos = Photos(Path(folder).absolute() / "photos")
        self.notes = Notes(self.store)

    def new_game(self, setup: Mapping[str, Any]) -> tuple[Json, bool]:
        asked = as_object(setup, "game", SETUP_FIELDS)
        with self.store.writing() as db:
            if known := db.execute("SELECT id FROM games WHERE key = ?", [key_of(asked)]).fetchone():
                return rows.load(db, known[0]).to_json(), False
            game = Game(secrets.token_hex(6), (start_event(_with_saved_rules(db, asked)),))
            rows.save(db, game, stored=0)
            db.execute("UPDATE games SET key = ? WHERE id = ?", [key_of(asked), game.id])
        return game.to_json(), True

    def rematch(self, game_id: str, key: str | None = None) -> tuple[Json, bool]:
        """The same rules and seats again, less anyone who left, with the first deal one seat on."""
        game = self._load(game_id)
        tally, start = game.tally, game.events[0].data
        stayed = [player.name for player in tally.players if player.status != "left"]
        players = stayed if 2 <= len(stayed) <= 8 else start["players"]
        dealer = (
            players[(players.index(start["dealer"]) + 1) % len(players)]
            if start["dealer"] in players
            else None
        )
        packs = tally.packs if len(players) == len(start["players"]) else None
        setup = {"game": tally.kind.name, "rules": tally.rules, "players": players, "sample": game.sample}
        return self.new_game(setup | {"dealer": dealer, "packs": packs, "key": key})

    def game(self, game_id: str) -> Json:
        return self._load(game_id).to_json()

    def version(self, game_id: str) -> int:
        """A number that grows whenever the game changes."""
        with self.store.reading() as db:
            version = rows.stored_version(db, game_id)
        if version is None:
            raise NotFound("no_such_game")
        return version

    def games(
        self, limit: int = 50, offset: int = 0, finished: bool | None = None, player: str | None = None
    ) -> list[Json]:
        """Summaries, the most recently played first."""
        where = [] if finished is None else ["finished = :finished"]
        where += [] if player is None else ["id IN (SELECT game_id FROM results WHERE player = :player)"]
        values = {"finished": finished, "player": None if player is None else clean_name(player).casefold()}
        limit, offset = (min(max(number, 0), 2**31) for number in (limit, offset))
        with self.store.reading() as db:
            found = db.table("games").rows_where(
                " AND ".join(where) or None, values, "updated DESC, rowid DESC", "summary", limit, offset
            )
            return [json.loads(row["summary"]) for row in found]

    def count_games(self) -> int:
        with self.store.reading() as db:
            return db.table("games").count

    def delete_game(self, game_id: str) -> None:
        """Forget a game and its photos. This works even where its events are damaged."""
        self.version(game_id)
        with self.store.writing() as db:
            photos = {row["photo"] for row in db.table("photos").rows_where("game_id = ?", [game_id])}
            for table in ("events", "results", "photos", "notes"):
                db.table(table).delete_where("game_id = ?", [game_id])
            db.table("games").delete_where("id = ?", [game_id])
            photos -= _photos_in_use(db)
        self.photos.remove(photos)

    def prune_photos(self, older_than: float = WEEK) -> int:
        """Delete the photos that were never used, and say how many."""
        old = self.photos.older_than(older_than)
        with self.store.reading() as db:
            unused = set(old) - _photos_in_use(db)
        self.photos.remove(unused)
        return len(unused)

    def rule(self, game_id: str, played: Mapping[str, Any], number: int | None = None) -> Ruling:
        """Rule on the next round, or on an edit of round `number`, and record nothing."""
        return referee.score_round(self._in_game(game_id, played, number))

    def propose_closer(self, game_id: str, played: Mapping[str, Any], number: int | None = None) -> Json:
        return referee.propose_closer(self._in_game(game_id, played, number))

    def record_round(self, game_id: str, played: Mapping[str, Any]) -> tuple[Json, bool]:
        self.version(game_id)
        return self.act(
            game_id, {"type": "round", "key": required(as_object(played, "round"), "key"), "round": played}
        )

    def act(self, game_id: str, action: Mapping[str, Any]) -> tuple[Json, bool]:
        """Record a round, an edit, an undo or anything else that can happen in a game."""
        asked = as_object(action, "action", ACTION_FIELDS)
        with self.store.writing() as db:
            game = rows.load(db, game_id)
            if (key := key_of(asked)) and any(event.key == key for event in game.events):
                return game.to_json(), False
            event = event_for(game, _with_saved_rules(db, asked))
            changes = event.data["changes"] if event.type in ("edit", "remove") else []
            if needs_confirming(changes) and asked.get("confirmed") is not True:
                raise NeedsConfirming("needs_confirming", changes=changes)
            after = game.then(event)
            rows.save(db, after, stored=game.version)
        return after.to_json(), True

    def preview(self, game_id: str, action: Mapping[str, Any]) -> Json:
        """What `act` would do."""
        with self.store.reading() as db:
            game = rows.load(db, game_id)
            asked = _with_saved_rules(db, as_object(action, "action", ACTION_FIELDS))
        event = event_for(game, asked)
        after = game.then(event)
        changes = changes_between(game.tally, after.tally)
        grave = event.type in ("edit", "remove") and needs_confirming(changes)
        return {"changes": changes, "needs_confirming": grave, "game": after.to_json()}

    def players(self, game: str | None = None) -> list[Json]:
        """Everyone who has played, the most recent first, with their record in one game or in all."""
        query = """
            SELECT name, max(updated) AS last_played, count(*) AS games, sum(finished) AS finished,
                sum(won) AS wins, sum(rounds) AS rounds, sum(closes) AS closes,
                sum(chinchones) AS chinchones, round(total(points) / sum(rounds), 1) AS average_round
            FROM results WHERE :game IS NULL OR game = :game GROUP BY player ORDER BY last_played DESC, player
        """
        with self.store.reading() as db:
            return list(db.query(query, {"game": game and referee.game_kind(game).name}))

    def house_rules(self) -> dict[str, Json]:
        with self.store.reading() as db:
            saved = db.table("house_rules").rows_where(order_by="folded")
            return {row["name"]: json.loads(row["rules"]) for row in saved}

    def save_house_rules(self, name: str, rules: object) -> None:
        row = house_rules_row(name, rules)
        with self.store.writing() as db:
            db.table("house_rules").insert(row, replace=True)

    def delete_house_rules(self, name: str) -> None:
        key = folded(clean_name(name))
        with self.store.writing() as db:
            if not db.execute("DELETE FROM house_rules WHERE folded = ?", [key]).rowcount:
                raise NotFound("no_such_rules", text=quoted(name))

    def _load(self, game_id: str) -> Game:
        with self.store.reading() as db:
            return rows.load(db, game_id)

    def _in_game(self, game_id: str, played: Mapping[str, Any], number: int | None) -> Json:
        game = self._load(game_id)
        return in_game(game, played, None if number is None else game.row(number))


def house_rules_row(name: object, rules: object) -> Json:
    clean = clean_name(name)
    if folded(clean) in PRESETS:
        raise InvalidInput("preset_name", text=clean)
    return {"folded": folded(clean), "name": clean, "rules": to_text(HouseRules.from_json(rules).to_json())}


def _with_saved_rules(db: Database, asked: Json) -> Json:
    """Put saved house rules in place of their name."""
    if not isinstance(asked.get("rules"), str):
        return asked
    name = folded(" ".join(quoted(asked["rules"]).split()))
    saved = db.execute("SELECT rules FROM house_rules WHERE folded = ?", [name]).fetchone()
    return asked | {"rules": json.loads(saved[0])} if saved else asked


def _photos_in_use(db: Database) -> set[str]:
    in_notes = {photo for (value,) in db.execute("SELECT value FROM notes") for photo in ID.findall(value)}
    return in_notes | {photo for (photo,) in db.execute("SELECT DISTINCT photo FROM photos")}
