"""Everything in one zip file: games, house rules, notes, photos and taught decks.

Both ways, all that is sound goes through, and the rest is named.
"""

import json
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any, TypeVar

from scorer.errors import InvalidInput, LedgerError, NotFound, ScorerError
from scorer.input.text import quoted
from scorer.ledger import archive_file, rows, salvage
from scorer.ledger.archive_file import ArchiveFile
from scorer.ledger.database import to_text
from scorer.ledger.games import Ledger
from scorer.ledger.import_checks import checked_game
from scorer.ledger.notes import LOCAL
from scorer.ledger.photos import ID, photo_id
from scorer.ledger.saved_rules import NamedRules
from scorer.ledger.versions import Merge, Merger
from scorer.reasons import Json, Reason, reason
from scorer.storage.database import named_faults
from scorer.storage.zips import DAMAGE, add_packed
from scorer.tally.game import Game

T = TypeVar("T")

#: Games are checked for this long with the database free, and then stored in one short transaction.
_BATCH_SECONDS = 0.2


@dataclass
class Imported:
    #: How many games were `added`, `updated`, `unchanged`, or `forked` because they went on differently.
    games: Counter[Merge] = field(default_factory=Counter)
    #: The titles of those that forked.
    forked: list[str] = field(default_factory=list)
    #: The names of house rules that differ here, and were left as they are.
    kept: list[str] = field(default_factory=list)
    #: A reader of each deck file, by its name, as together they may be too large to hold.
    decks: dict[str, Callable[[], bytes | None]] = field(default_factory=dict)
    photos_repaired: int = 0
    left_out: list[Reason] = field(default_factory=list)


def lost_games(left_out: list[Reason]) -> bool:
    return any(each.public_code == "game_left_out" for each in left_out)


def export_archive(
    ledger: Ledger, out: IO[bytes], decks: Iterable[bytes] = (), *, spares: Ledger | None = None
) -> list[Reason]:
    """Write the archive, and say what had to be left out. Play can go on meanwhile.

    Given another ledger for `spares`, a damaged game is mended from it as far as it can be.
    """
    store = ledger.store
    with store.session(), named_faults(store.path.parent), zipfile.ZipFile(out, "w") as archive:
        ids, all_games = salvage.game_ids(store)
        notes, all_notes = salvage.table(store, "notes", "key", _shared_note)
        saved, all_rules = salvage.table(store, "house_rules", "folded", _saved_rules)
        forks, _ = salvage.table(store, "forks", "game_id", lambda game_id, _counted: game_id)
        whole = {
            "game_left_out.unlisted": all_games,
            "notes_left_out": all_notes,
            "rules_left_out": all_rules,
        }
        left_out = [reason(code) for code, is_whole in whole.items() if not is_whole]
        shared = [note for note in notes if note]

        photos: dict[str, str | None] = dict.fromkeys(ID.findall(json.dumps(shared)))
        for game in _salvaged(ledger, ids, spares, left_out):
            if archive_file.within_limits(content := archive_file.game_file(game)):
                add_packed(archive, archive_file.game_member(game.id), content)
                photos |= dict.fromkeys(filter(ID.fullmatch, game.photos), _title(game))
            else:
                left_out.append(reason("game_left_out.too_large", game=_title(game)))
        for photo, title in sorted(photos.items()):
            if jpeg := ledger.photos.read(photo):
                archive.writestr(f"photos/{photo}.jpg", jpeg)
            elif title:
                left_out.append(reason("photo_left_out", photo=f"{photo}.jpg", game=title))
        for number, deck in enumerate(decks, 1):
            archive.writestr(archive_file.deck_member(number), deck)
        manifest = {
            "format": archive_file.FORMAT,
            "version": archive_file.VERSION,
            "listing": archive_file.listing_checksum(archive.namelist()),
            "house_rules": {named.name: named.to_json() for named in saved},
            "notes": shared,
            "forks": forks,
        }
        add_packed(archive, archive_file.MANIFEST, json.dumps(manifest).encode())
    return left_out


def _salvaged(
    ledger: Ledger, ids: list[str], spares: Ledger | None, left_out: list[Reason]
) -> Iterator[Game]:
    for game_id in ids:
        try:
            game, is_whole = salvage.game(ledger.store, game_id), True
        except NotFound:
            continue
        if not game and spares:
            spare = None
            with suppress(NotFound, LedgerError):
                spare = spares.game(game_id)
            game, is_whole = salvage.pieced_together(ledger.store, game_id, spare)
        if not game:
            left_out.append(reason("game_left_out", game=quoted(game_id)))
            continue
        if not is_whole:
            left_out.append(reason("game_left_out.in_part", game=_title(game), count=len(game.tally.rows)))
        yield game


def _title(game: Game) -> str:
    return f"{game.id} ({game.day}: {', '.join(game.ids)})"


def _shared_note(key: str, value: str, game_id: str | None) -> Json | None:
    return None if key.startswith(LOCAL) else {"key": key, "value": json.loads(value), "game_id": game_id}


def _saved_rules(_folded: str, name: str, rules: str) -> NamedRules:
    return NamedRules.from_json(name, json.loads(rules))


def import_archive(ledger: Ledger, source: IO[bytes]) -> Imported:
    """Merge an archive in. Nothing sound that is here is overwritten, and each game arrives whole or not."""
    archive, imported = ArchiveFile(source), Imported()
    if not archive.lists_everything:
        imported.left_out.append(reason("game_left_out.not_in_archive"))
    saved = _sound_entries(archive, "house_rules", lambda pair: NamedRules.from_json(*pair), imported)
    notes = _sound_entries(archive, "notes", lambda note: _note(**note), imported)
    imported.decks = {name: partial(archive.read, name, checked=False) for name in archive.decks}
    with ledger.store.reading() as db:
        merger = Merger(db)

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
            for game in batch:
                imported.games[done := merger.merge(db, game)] += 1
                if done == "forked":
                    imported.forked.append(_title(game))
    if imported.left_out and not (imported.games or saved or imported.decks):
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
    """Those that did not count come last, as the first version of a game to arrive is the one that counts."""
    forks = ascii(archive.manifest.get("forks"))
    for name in sorted(archive.games, key=lambda name: PurePosixPath(name).stem in forks):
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
