"""Named decks and their lessons. Only pictures are kept, so a deck outlives any change of model."""

import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from scorer.errors import LedgerError
from scorer.storage.database import Database, Schema, Store
from vision import pixels
from vision.decks.files import DeckFile, read_deck, write_deck
from vision.decks.lessons import (
    MAX_LESSONS,
    PICTURE_SIZE,
    Deck,
    DeckError,
    Lesson,
    Picture,
    Source,
    check_cards,
    deck_name,
    decode_picture,
    read_picture,
    without_direction_marks,
)
from vision.decks.teaching import TaughtDeck

__all__ = ["Deck", "DeckError", "DeckStore", "Lesson"]

_MOST_LOADED = 3
_FORMAT_1 = (
    # `key` is the name with its case folded.
    "CREATE TABLE decks (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    " game TEXT NOT NULL)",
    # AUTOINCREMENT: a removed lesson's id never comes to mean another lesson.
    "CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " deck INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE, card TEXT NOT NULL, source TEXT NOT NULL,"
    " created TEXT NOT NULL, digest TEXT NOT NULL, png BLOB NOT NULL, UNIQUE (deck, digest))",
)
_SCHEMA = Schema(application_id=0, migrations=[_FORMAT_1])


class DeckStore:
    """Safe to use from many threads and processes. Names are compared ignoring case."""

    def __init__(self, data_dir: str | Path) -> None:
        self._store = Store(Path(data_dir) / "decks.db", _SCHEMA)
        self._loaded: dict[Deck, TaughtDeck] = {}
        self._loading = threading.Lock()

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[Database]:
        try:
            with self._store.writing() if write else self._store.reading() as db:
                yield db
        except LedgerError as error:
            if error.code == "newer_format":
                raise DeckError("newer_format") from error
            fault = "damaged" if error.code == "not_a_ledger" else error.code
            raise DeckError(f"storage.{fault}", **error.facts) from error

    @contextmanager
    def _changing(self, name: str) -> Iterator[Database]:
        """It looks first, so that a mistyped name makes no file."""
        self.get(name)
        with self._transaction(write=True) as db:
            yield db

    def _cache(self, deck_id: int) -> Path:
        """Where a deck keeps what it has worked out from its lessons. It checks the file itself."""
        return self._store.path.with_name("cache") / f"deck-{deck_id}.npz"

    def decks(self, game: str | None = None) -> list[Deck]:
        with self._transaction() as db:
            rows = db.execute("SELECT id, game FROM decks ORDER BY key").fetchall()
            return [_describe(db, deck_id) for deck_id, its_game in rows if game in (None, its_game)]

    def names(self) -> list[str]:
        with self._transaction() as db:
            return [name for (name,) in db.execute("SELECT name FROM decks ORDER BY key")]

    def get(self, name: str, game: str | None = None) -> Deck:
        with self._transaction() as db:
            return _describe(db, _find(db, name, game))

    def load(self, name: str, game: str | None = None) -> TaughtDeck:
        """The deck for the recogniser: the same object each time, until the deck changes."""
        with self._loading, self._transaction() as db:
            deck_id = _find(db, name, game)
            deck = _describe(db, deck_id)
            taught = self._loaded.pop(deck, None)
            if taught is None:
                lessons = [(each.card, each.pixels) for each in _pictures(db, deck_id)]
                taught = TaughtDeck(deck.game, lessons, self._cache(deck_id))
            others = [pair for pair in self._loaded.items() if pair[0].name != deck.name]
            self._loaded = dict([*others, (deck, taught)][-_MOST_LOADED:])
            return taught

    def teach(
        self, name: str, game: str, lessons: Sequence[tuple[str, NDArray[Any]]], source: Source = "taught"
    ) -> Deck:
        """Add (card, image) lessons, all or none, making the deck if it is new.

        An image that the deck has already takes the new name, so teaching again mends a slip.
        """
        name = deck_name(name)
        check_cards(game, [card for card, _ in lessons])
        now = datetime.now(UTC).isoformat(timespec="seconds")
        pictures = [Picture(card, source, now, pixels.resize(image, PICTURE_SIZE)) for card, image in lessons]
        with self._transaction(write=True) as db:
            return _add(db, name, game, pictures)

    def lesson_png(self, name: str, lesson_id: int) -> bytes:
        with self._transaction() as db:
            row = db.execute("SELECT png FROM lessons WHERE id = ?", [_find_lesson(db, name, lesson_id)])
            return bytes(row.fetchone()[0])

    def remove_lesson(self, name: str, lesson_id: int) -> None:
        with self._changing(name) as db:
            db.execute("DELETE FROM lessons WHERE id = ?", [_find_lesson(db, name, lesson_id)])

    def rename(self, name: str, to: str) -> Deck:
        to = deck_name(to)
        with self._changing(name) as db:
            deck_id = _find(db, name)
            if _lookup(db, to) not in (None, deck_id):
                raise DeckError("exists", deck=to)
            db.execute("UPDATE decks SET key = ?, name = ? WHERE id = ?", [_key(to), to, deck_id])
            return _describe(db, deck_id)

    def delete(self, name: str) -> None:
        with self._changing(name) as db:
            db.execute("DELETE FROM decks WHERE id = ?", [deck_id := _find(db, name)])
        with suppress(OSError):
            self._cache(deck_id).unlink()

    def export_deck(self, name: str) -> bytes:
        with self._transaction() as db:
            deck_id = _find(db, name)
            deck, pictures = _describe(db, deck_id), _pictures(db, deck_id)
        return write_deck(DeckFile(deck.name, deck.game, pictures))

    def salvage(self, name: str) -> DeckFile:
        """The deck's sound lessons, and the ids of the others."""
        pictures, damaged = [], []
        query = "SELECT card, source, created, png FROM lessons WHERE id = ?"
        with self._transaction() as db:
            deck_id = _find(db, name)
            (game,) = db.execute("SELECT game FROM decks WHERE id = ?", [deck_id]).fetchone()
            lessons = db.execute("SELECT id FROM lessons WHERE deck = ? ORDER BY id", [deck_id]).fetchall()
        for (lesson_id,) in lessons:
            try:
                with self._transaction() as db:
                    picture = read_picture(*db.execute(query, [lesson_id]).fetchone())
                check_cards(game, [picture.card])
                pictures.append(picture)
            except (ValueError, TypeError, AttributeError):
                damaged.append(lesson_id)
        return DeckFile(name, game, pictures, damaged)

    def restore(self, file: DeckFile) -> Deck:
        """Add a deck from a backup. If it is here already, mend its pictures and add what it lacks."""
        name, theirs = deck_name(file.name), {each.digest(): each.card for each in file.pictures}
        with self._transaction(write=True) as db:
            ours = dict(db.execute("SELECT digest, card FROM lessons WHERE deck = ?", [_lookup(db, name)]))
            if not (ours.items() <= theirs.items() or theirs.items() <= ours.items()):
                raise DeckError("exists", deck=name)
            return _add(db, name, file.game, file.pictures)

    def import_deck(self, data: bytes, name: str | None = None, *, replace: bool = False) -> Deck:
        """Add a deck file, under its own name unless given one. The same deck again changes nothing."""
        file = read_deck(data)
        name = deck_name(file.name if name is None else name)
        with self._transaction(write=True) as db:
            if (deck_id := _lookup(db, name)) is not None:
                deck = _describe(db, deck_id)
                stored = dict(db.execute("SELECT digest, card FROM lessons WHERE deck = ?", [deck_id]))
                if deck.game == file.game and stored == {each.digest(): each.card for each in file.pictures}:
                    return deck
                if not replace:
                    raise DeckError("exists", deck=deck.name)
                db.execute("DELETE FROM decks WHERE id = ?", [deck_id])
            return _add(db, name, file.game, file.pictures)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(without_direction_marks(name).split()).casefold())


def _lookup(db: Database, name: str) -> int | None:
    ids: dict[str, int] = {_key(key): deck_id for key, deck_id in db.execute("SELECT key, id FROM decks")}
    return ids.get(_key(name))


def _find(db: Database, name: str, game: str | None = None) -> int:
    deck_id = _lookup(db, name)
    if deck_id is None:
        raise DeckError("not_found", deck=deck_name(name))
    (its_game,) = db.execute("SELECT game FROM decks WHERE id = ?", [deck_id]).fetchone()
    if game not in (None, its_game):
        raise DeckError("wrong_game", deck=name)
    return deck_id


def _find_lesson(db: Database, name: str, lesson_id: int) -> int:
    if all(lesson.id != lesson_id for lesson in _describe(db, _find(db, name)).lessons):
        raise DeckError("no_lesson", deck=name, number=lesson_id)
    return lesson_id


def _describe(db: Database, deck_id: int) -> Deck:
    name, game = db.execute("SELECT name, game FROM decks WHERE id = ?", [deck_id]).fetchone()
    rows = db.execute("SELECT id, card, source, created FROM lessons WHERE deck = ? ORDER BY id", [deck_id])
    return Deck(name, game, tuple(Lesson(*row) for row in rows))


def _pictures(db: Database, deck_id: int) -> list[Picture]:
    pictures = []
    query = "SELECT id, card, source, created, png FROM lessons WHERE deck = ? ORDER BY id"
    for lesson_id, card, source, created, png in db.execute(query, [deck_id]).fetchall():
        if (image := decode_picture(png)) is None:
            raise DeckError("storage.lesson", number=lesson_id)
        pictures.append(Picture(card, source, created, image))
    return pictures


def _add(db: Database, name: str, game: str, pictures: Sequence[Picture]) -> Deck:
    if _lookup(db, name) is None:
        db.execute("INSERT INTO decks (key, name, game) VALUES (?, ?, ?)", [_key(name), name, game])
    deck_id = _find(db, name, game)
    older = [lesson.id for lesson in _describe(db, deck_id).lessons if lesson.source == "correction"]
    db.executemany(
        "INSERT INTO lessons (deck, card, source, created, digest, png) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (deck, digest) DO UPDATE SET card = excluded.card, png = excluded.png",
        ((deck_id, each.card, each.source, each.created, each.digest(), each.png()) for each in pictures),
    )
    # Corrections keep coming for as long as a deck is played with, so the oldest make room.
    surplus = max(0, len(_describe(db, deck_id).lessons) - MAX_LESSONS)
    if surplus > len(older):
        raise DeckError("full", limit=MAX_LESSONS)
    db.executemany("DELETE FROM lessons WHERE id = ?", ([lesson_id] for lesson_id in older[:surplus]))
    return _describe(db, deck_id)
