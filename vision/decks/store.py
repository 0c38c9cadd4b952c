"""Named decks and their lessons. Only pictures are kept, so a deck outlives any change of model."""

from __future__ import annotations

import sqlite3
import threading
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.decks.database import transaction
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
    clean_name,
    decode_picture,
    read_picture,
)

if TYPE_CHECKING:
    from vision.decks.teaching import TaughtDeck

__all__ = ["Deck", "DeckError", "DeckStore", "Lesson"]

_MOST_LOADED = 3


class DeckStore:
    """Safe to use from many threads and processes. Names are compared ignoring case."""

    def __init__(self, data_dir: str | Path) -> None:
        self._path = Path(data_dir) / "decks.db"
        self._loaded: dict[Deck, TaughtDeck] = {}
        self._loading = threading.Lock()

    def decks(self, game: str | None = None) -> list[Deck]:
        with transaction(self._path) as db:
            rows = db.execute("SELECT id, game FROM decks ORDER BY key").fetchall()
            return [_describe(db, deck_id) for deck_id, its_game in rows if game in (None, its_game)]

    def names(self) -> list[str]:
        with transaction(self._path) as db:
            return [name for (name,) in db.execute("SELECT name FROM decks ORDER BY key")]

    def get(self, name: str, game: str | None = None) -> Deck:
        with transaction(self._path) as db:
            return _describe(db, _find(db, name, game))

    def load(self, name: str, game: str | None = None) -> TaughtDeck:
        """The deck for the recogniser: the same object each time, until the deck changes."""
        from vision.decks.teaching import TaughtDeck

        with self._loading, transaction(self._path) as db:
            deck_id = _find(db, name, game)
            deck = _describe(db, deck_id)
            taught = self._loaded.pop(deck, None)
            if taught is None:
                taught = TaughtDeck(deck.game, [(each.card, each.pixels) for each in _pictures(db, deck_id)])
            others = [pair for pair in self._loaded.items() if pair[0].name != deck.name]
            self._loaded = dict([*others, (deck, taught)][-_MOST_LOADED:])
            return taught

    def teach(
        self, name: str, game: str, lessons: Sequence[tuple[str, NDArray[Any]]], source: Source = "taught"
    ) -> Deck:
        """Add (card, image) lessons, all or none, making the deck if it is new.

        An image that the deck has already takes the new name, so teaching again mends a slip.
        """
        name = clean_name(name)
        check_cards(game, [card for card, _ in lessons])
        now = datetime.now(UTC).isoformat(timespec="seconds")
        pictures = [
            Picture(card, source, now, np.asarray(cv2.resize(image, PICTURE_SIZE), np.uint8))
            for card, image in lessons
        ]
        with transaction(self._path, create=True) as db:
            return _add(db, name, game, pictures)

    def lesson_png(self, name: str, lesson_id: int) -> bytes:
        with transaction(self._path) as db:
            row = db.execute("SELECT png FROM lessons WHERE id = ?", [_find_lesson(db, name, lesson_id)])
            return bytes(row.fetchone()[0])

    def remove_lesson(self, name: str, lesson_id: int) -> None:
        with transaction(self._path, write=True) as db:
            db.execute("DELETE FROM lessons WHERE id = ?", [_find_lesson(db, name, lesson_id)])

    def rename(self, name: str, to: str) -> Deck:
        to = clean_name(to)
        with transaction(self._path, write=True) as db:
            deck_id = _find(db, name)
            if _lookup(db, to) not in (None, deck_id):
                raise DeckError("exists", f"there is already a deck called {to!r}")
            db.execute("UPDATE decks SET key = ?, name = ? WHERE id = ?", [_key(to), to, deck_id])
            return _describe(db, deck_id)

    def delete(self, name: str) -> None:
        with transaction(self._path, write=True) as db:
            db.execute("DELETE FROM decks WHERE id = ?", [_find(db, name)])

    def export_deck(self, name: str) -> bytes:
        with transaction(self._path) as db:
            deck_id = _find(db, name)
            deck, pictures = _describe(db, deck_id), _pictures(db, deck_id)
        return write_deck(DeckFile(deck.name, deck.game, pictures))

    def salvage(self, name: str) -> DeckFile:
        """The deck's sound lessons, and the ids of the others."""
        pictures, damaged = [], []
        query = "SELECT card, source, created, png FROM lessons WHERE id = ?"
        with transaction(self._path) as db:
            deck_id = _find(db, name)
            (game,) = db.execute("SELECT game FROM decks WHERE id = ?", [deck_id]).fetchone()
            lessons = db.execute("SELECT id FROM lessons WHERE deck = ? ORDER BY id", [deck_id]).fetchall()
        for (lesson_id,) in lessons:
            try:
                with transaction(self._path) as db:
                    picture = read_picture(*db.execute(query, [lesson_id]).fetchone())
                check_cards(game, [picture.card])
                pictures.append(picture)
            except (ValueError, TypeError, AttributeError):
                damaged.append(lesson_id)
        return DeckFile(name, game, pictures, damaged)

    def restore(self, file: DeckFile) -> Deck:
        """Add a deck from a backup. If it is here already, mend its pictures and add what it lacks."""
        name, theirs = clean_name(file.name), {each.digest(): each.card for each in file.pictures}
        with transaction(self._path, create=True) as db:
            ours = dict(db.execute("SELECT digest, card FROM lessons WHERE deck = ?", [_lookup(db, name)]))
            if not (ours.items() <= theirs.items() or theirs.items() <= ours.items()):
                raise DeckError("exists", f"there is already a different deck called {name!r}")
            return _add(db, name, file.game, file.pictures)

    def import_deck(self, data: bytes, name: str | None = None, *, replace: bool = False) -> Deck:
        """Add a deck file, under its own name unless given one. The same deck again changes nothing."""
        file = read_deck(data)
        name = clean_name(file.name if name is None else name)
        with transaction(self._path, create=True) as db:
            if (deck_id := _lookup(db, name)) is not None:
                deck = _describe(db, deck_id)
                stored = dict(db.execute("SELECT digest, card FROM lessons WHERE deck = ?", [deck_id]))
                if deck.game == file.game and stored == {each.digest(): each.card for each in file.pictures}:
                    return deck
                if not replace:
                    raise DeckError("exists", f"there is already a different deck called {deck.name!r}")
                db.execute("DELETE FROM decks WHERE id = ?", [deck_id])
            return _add(db, name, file.game, file.pictures)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", clean_name(name).casefold())


def _lookup(db: sqlite3.Connection, name: str) -> int | None:
    row = db.execute("SELECT id FROM decks WHERE key = ?", [_key(name)]).fetchone()
    return int(row[0]) if row else None


def _find(db: sqlite3.Connection, name: str, game: str | None = None) -> int:
    deck_id = _lookup(db, name)
    if deck_id is None:
        raise DeckError("not_found", f"there is no deck called {name!r}")
    (its_game,) = db.execute("SELECT game FROM decks WHERE id = ?", [deck_id]).fetchone()
    if game not in (None, its_game):
        raise DeckError("wrong_game", f"the deck {name!r} is for {its_game}, not {game}")
    return deck_id


def _find_lesson(db: sqlite3.Connection, name: str, lesson_id: int) -> int:
    if all(lesson.id != lesson_id for lesson in _describe(db, _find(db, name)).lessons):
        raise DeckError("no_lesson", f"the deck {name!r} has no lesson {lesson_id}")
    return lesson_id


def _describe(db: sqlite3.Connection, deck_id: int) -> Deck:
    name, game = db.execute("SELECT name, game FROM decks WHERE id = ?", [deck_id]).fetchone()
    rows = db.execute("SELECT id, card, source, created FROM lessons WHERE deck = ? ORDER BY id", [deck_id])
    return Deck(name, game, tuple(Lesson(*row) for row in rows))


def _pictures(db: sqlite3.Connection, deck_id: int) -> list[Picture]:
    pictures = []
    query = "SELECT id, card, source, created, png FROM lessons WHERE deck = ? ORDER BY id"
    for lesson_id, card, source, created, png in db.execute(query, [deck_id]).fetchall():
        pixels = decode_picture(png)
        if pixels is None:
            raise DeckError("storage", f"the picture of lesson {lesson_id} is damaged: remove that lesson")
        pictures.append(Picture(card, source, created, pixels))
    return pictures


def _add(db: sqlite3.Connection, name: str, game: str, pictures: Sequence[Picture]) -> Deck:
    db.execute("INSERT OR IGNORE INTO decks (key, name, game) VALUES (?, ?, ?)", [_key(name), name, game])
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
        raise DeckError("full", f"a deck holds at most {MAX_LESSONS} lessons: remove some first")
    db.executemany("DELETE FROM lessons WHERE id = ?", ([lesson_id] for lesson_id in older[:surplus]))
    return _describe(db, deck_id)
