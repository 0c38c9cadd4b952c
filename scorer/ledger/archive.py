"""Everything in one zip file: games, house rules, notes, photos, and whatever the caller adds.

Both ways, all that is sound goes through, and the rest is named.
"""

import hashlib
import json
import sqlite3
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any, Literal, TypeVar

from sqlite_utils import Database

from scorer.errors import InvalidInput, NotFound, ScorerError
from scorer.input.text import quoted
from scorer.ledger import rows, salvage
from scorer.ledger.archive_file import (
    DAMAGE,
    FORMAT,
    MANIFEST,
    VERSION,
    ArchiveFile,
    listing_checksum,
    within_limits,
)
from scorer.ledger.database import named_faults, to_text
from scorer.ledger.games import Ledger
from scorer.ledger.import_checks import checked_game
from scorer.ledger.notes import LOCAL
from scorer.ledger.photos import ID, photo_id
from scorer.ledger.saved_rules import NamedRules
from scorer.reasons import Json, Reason, reason
from scorer.tally.game import Game

T = TypeVar("T")
Merge = Literal["added", "updated", "unchanged", "copied"]

#: Games are checked for this long with the database free, and then stored in one short transaction.
_BATCH_SECONDS = 0.2


@dataclass
class Imported:
    #: How many games were `added`, `updated`, `unchanged`, or `copied` because they went on differently.
    games: Counter[Merge] = field(default_factory=Counter)
    #: The names of house rules that differ here, and were left as they are.
    kept: list[str] = field(default_factory=list)
    #: A reader of each file that the caller gave to `export_archive`, as together they may be too large to
    #: hold. They may be damaged.
    files: dict[str, Callable[[], bytes | None]] = field(default_factory=dict)
    photos_repaired: int = 0
    left_out: list[Reason] = field(default_factory=list)


def lost_games(left_out: list[Reason]) -> bool:
    return any(each.public_code == "game_left_out" for each in left_out)


def export_archive(ledger: Ledger, out: IO[bytes], files: Mapping[str, bytes] | None = None) -> list[Reason]:
    """Write the archive, and say what had to be left out. Play can go on meanwhile."""
    store = ledger.store
    with (
        store.session(),
        named_faults(store.path.parent),
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        ids, all_games = salvage.game_ids(store)
        notes, all_notes = salvage.table(store, "notes", "key", _shared_note)
        saved, all_rules = salvage.table(store, "house_rules", "folded", _saved_rules)
        whole = {
            "game_left_out.unlisted": all_games,
            "notes_left_out": all_notes,
            "rules_left_out": all_rules,
        }
        left_out = [reason(code) for code, is_whole in whole.items() if not is_whole]
        shared = [note for note in notes if note]
        house_rules = {named.name: named.to_json() for named in saved}

        photos: dict[str, str | None] = dict.fromkeys(ID.findall(json.dumps(shared)))
        for game_id in ids:
            with suppress(NotFound):
                if not (game := salvage.game(store, game_id)):
                    left_out.append(reason("game_left_out", game=quoted(game_id)))
                elif within_limits(content := json.dumps([e.to_json() for e in game.events]).encode()):
                    archive.writestr(f"games/{game.id}.json", content)
                    photos |= dict.fromkeys(filter(ID.fullmatch, game.photos), _title(game))
                else:
                    left_out.append(reason("game_left_out.too_large", game=_title(game)))
        for photo, title in sorted(photos.items()):
            if jpeg := ledger.photos.read(photo):
                archive.writestr(f"photos/{photo}.jpg", jpeg, zipfile.ZIP_STORED)
            elif title:
                left_out.append(reason("photo_left_out", photo=f"{photo}.jpg", game=title))
        for name, content in (files or {}).items():
            archive.writestr(f"extra/{name}", content, zipfile.ZIP_STORED)
        manifest = {"format": FORMAT, "version": VERSION, "listing": listing_checksum(archive.namelist())}
        archive.writestr(MANIFEST, json.dumps(manifest | {"house_rules": house_rules, "notes": shared}))
    return left_out


def _title(game: Game) -> str:
    start = game.events[0]
    return f"{game.id} ({start.at[:10]}: {', '.join(start.stored['players'])})"


def _shared_note(key: str, value: str, game_id: str | None) -> Json | None:
    return None if key.startswith(LOCAL) else {"key": key, "value": json.loads(value), "game_id": game_id}


def _saved_rules(_folded: str, name: str, rules: str) -> NamedRules:
    return NamedRules.from_json(name, json.loads(rules))


def import_archive(ledger: Ledger, source: IO[bytes]) -> Imported:
    """Merge an archive in. Nothing sound that is here is overwritten, and each game arrives whole or not."""
    archive, imported = ArchiveFile(source), Imported()
    if not archive.lists_everything():
        imported.left_out.append(reason("game_left_out.not_in_archive"))
    saved = _sound_entries(archive, "house_rules", lambda pair: NamedRules.from_json(*pair), imported)
    notes = _sound_entries(archive, "notes", lambda note: _note(**note), imported)
    for name in archive.names("extra"):
        imported.files[name.removeprefix("extra/")] = partial(archive.read, name, checked=False)

    def restore(photo: str) -> bool:
        if (jpeg := archive.read(f"photos/{photo}.jpg")) and photo_id(jpeg) == photo:
            imported.photos_repaired += ledger.photos.restore(jpeg)
            return True
        return ledger.photos.read(photo) is not None

    for batch in _batches(_sound_games(archive, imported)):
        # Photos go first: one that is left over does no harm, and a game must never lack its photos.
        for game in batch:
            lost = (photo for photo in sorted(game.photos) if ID.fullmatch(photo) and not restore(photo))
            imported.left_out += [reason("photo_left_out", photo=f"{p}.jpg", game=_title(game)) for p in lost]
        with ledger.store.writing() as db:
            imported.games.update(_merge_game(db, game) for game in batch)
    if imported.left_out and not (imported.games or saved or imported.files):
        raise InvalidInput("bad_archive")

    for photo in {photo for _key, value, _game in notes for photo in ID.findall(value)}:
        restore(photo)
    with ledger.store.writing() as db:
        for theirs in saved:
            if (ours := ledger.saved_rules.get(theirs.name)) is None:
                ledger.saved_rules.save(theirs)
            elif ours.rules != theirs.rules:
                imported.kept.append(ours.name)
        for key, value, game_id in notes:
            if not key.startswith(LOCAL) and (game_id is None or rows.stored_version(db, game_id)):
                db.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", [key, value, game_id])
    return imported


def _sound_entries(archive: ArchiveFile, part: str, read: Callable[[Any], T], imported: Imported) -> list[T]:
    """`read` of each entry in a part of the manifest that makes sense."""
    stored, sound = archive.manifest.get(part), []
    entries = list(stored.items()) if isinstance(stored, dict) else stored
    for entry in entries if isinstance(entries, list) else ():
        with suppress(ScorerError, *DAMAGE):
            sound.append(read(entry))
    if not isinstance(entries, list) or len(sound) < len(entries):
        imported.left_out.append(reason("notes_left_out" if part == "notes" else "rules_left_out"))
    return sound


def _note(key: str, value: Any, game_id: str | None) -> tuple[str, str, str | None]:
    return key.encode().decode(), to_text(value), None if game_id is None else game_id.encode().decode()


def _sound_games(archive: ArchiveFile, imported: Imported) -> Iterator[Game]:
    for name in archive.names("games", ".json"):
        game_id = PurePosixPath(name).stem
        try:
            game = checked_game(game_id, json.loads(archive.read(name) or b""))
        except (ScorerError, *DAMAGE):
            imported.left_out.append(reason("game_left_out", game=quoted(game_id)))
        else:
            yield game


def _batches(games: Iterator[Game]) -> Iterator[list[Game]]:
    batch, began = [], time.monotonic()
    for game in games:
        batch.append(game)
        if time.monotonic() - began > _BATCH_SECONDS:
            yield batch
            batch, began = [], time.monotonic()
    if batch:
        yield batch


def _merge_game(db: Database, game: Game, as_new: Merge = "added") -> Merge:
    stored = rows.stored_version(db, game.id)
    if stored is None:
        rows.save(db, game, stored=0)
        return as_new
    if not (here := _load(db, game.id)):
        rows.repair(db, game)
    if not (ours := here or _load(db, game.id)):
        return _copy(db, game, "damaged")
    if fork := next(
        (theirs for mine, theirs in zip(ours.events, game.events, strict=False) if mine != theirs), None
    ):
        return _copy(db, game, fork)
    if game.version <= stored:
        return "unchanged" if here else "updated"
    rows.save(db, game, stored)
    return "updated"


def _load(db: Database, game_id: str) -> Game | None:
    try:
        return rows.load(db, game_id)
    except sqlite3.DatabaseError:
        return None


def _copy(db: Database, game: Game, difference: object) -> Merge:
    """Named after what differs, so that importing again finds this same copy."""
    copy_id = hashlib.sha256(f"{game.id} {difference}".encode()).hexdigest()[:12]
    return _merge_game(db, Game(copy_id, game.events), "copied")
