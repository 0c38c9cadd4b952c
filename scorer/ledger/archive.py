"""Everything in one zip file: games, house rules, notes, photos, and whatever the caller adds."""

from __future__ import annotations

import hashlib
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from sqlite_utils import Database

from scorer.errors import InvalidInput, LedgerError, NotFound, ScorerError
from scorer.fields import Json
from scorer.ledger import rows
from scorer.ledger.database import named_faults, to_text
from scorer.ledger.foreign import checked_game
from scorer.ledger.games import Ledger, house_rules_row
from scorer.ledger.notes import LOCAL
from scorer.ledger.photos import ID, photo_id, write_whole
from scorer.tally.game import Game

FORMAT, VERSION = "tanteo-archive", 1
MANIFEST = "tanteo.json"
MAX_MEMBER_BYTES = 200_000_000
#: JSON packs to a twentieth or so. An archive that unpacks to far more was made to fill a disk.
MAX_EXPANSION = 200
_UNSAFE_PART = re.compile(
    r'[\\:*?"<>|\x00-\x1f]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)


def export_archive(
    ledger: Ledger,
    out: IO[bytes],
    folders: Mapping[str, Path] | None = None,
    files: Mapping[str, bytes] | None = None,
) -> list[str]:
    """Write the archive, and give the ids of the games that are too damaged to go in it.

    Each game is read on its own, so play can go on meanwhile.
    """
    with ledger.store.reading() as db:
        ids = [row["id"] for row in db.table("games").rows_where(select="id", order_by="rowid")]
        shared = (row for row in db.table("notes").rows if not row["key"].startswith(LOCAL))
        notes = [row | {"value": json.loads(row["value"])} for row in shared]
    damaged = []
    manifest = {"format": FORMAT, "version": VERSION, "house_rules": ledger.house_rules(), "notes": notes}
    photos = set(ID.findall(json.dumps(notes)))
    with (
        named_faults(ledger.store.path.parent),
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps(manifest))
        for game_id in ids:
            try:
                with ledger.store.reading() as db:
                    game = rows.load(db, game_id)
            except NotFound:
                continue
            except LedgerError as error:
                if error.code != "damaged":
                    raise
                damaged.append(game_id)
                continue
            archive.writestr(f"games/{game.id}.json", json.dumps([asdict(event) for event in game.events]))
            photos |= game.photos
        for photo in sorted(photo for photo in photos if photo in ledger.photos):
            archive.write(ledger.photos.path(photo), f"photos/{photo}.jpg", zipfile.ZIP_STORED)
        for name, folder in (folders or {}).items():
            for file in sorted(file for file in folder.rglob("*") if file.is_file()):
                archive.write(
                    file, f"folders/{name}/{file.relative_to(folder).as_posix()}", zipfile.ZIP_STORED
                )
        for name, content in (files or {}).items():
            archive.writestr(f"extra/{name}", content, zipfile.ZIP_STORED)
    return damaged


def import_archive(ledger: Ledger, source: IO[bytes], folders: Mapping[str, Path] | None = None) -> Json:
    """Merge an archive in, once all of it has been checked. Nothing that is here is overwritten.

    A game that went on differently here and there comes in as a copy. The answer counts what came in, names
    what was `kept` in place of the archive's version, and gives back the `extra` files.
    """
    with _refusing_bad_archives():
        archive = _Archive(source)
    report: Counter[str] = Counter(
        dict.fromkeys(("added", "updated", "unchanged", "copied", "house_rules"), 0)
    )
    kept: list[str] = []
    # Files go first: one that is left over does no harm, and a game must never lack its photos.
    new_photos = [name for name in archive.under("photos") if Path(name).stem not in ledger.photos]
    for name in new_photos:
        ledger.photos.add(archive.zip.read(name))
    written = 0
    for name, folder in (folders or {}).items():
        with named_faults(folder):
            count, left = _merge_folder(archive, name, folder)
        written, kept = written + count, kept + left
    with ledger.store.writing() as db:
        report.update(_merge_game(db, game) for game in archive.games())
        for row in archive.house_rules:
            here = next(db.table("house_rules").rows_where("folded = ?", [row["folded"]]), None)
            if here is None:
                db.table("house_rules").insert(row)
                report["house_rules"] += 1
            elif here["rules"] != row["rules"]:
                kept.append(here["name"])
        for key, value, game_id in archive.notes:
            if game_id is None or rows.stored_version(db, game_id):
                db.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", [key, value, game_id])
    extra = {name.removeprefix("extra/"): archive.zip.read(name) for name in archive.under("extra")}
    return {**report, "photos": len(new_photos), "files": written, "kept": kept, "extra": extra}


class _Archive:
    """An archive that has been read through and found sound."""

    def __init__(self, source: IO[bytes]) -> None:
        size = source.seek(0, 2)
        self.zip = zipfile.ZipFile(source)
        sizes = [member.file_size for member in self.zip.infolist()]
        if max(sizes) > MAX_MEMBER_BYTES or sum(sizes) > MAX_EXPANSION * size:
            raise ValueError("too large when unpacked")
        manifest = json.loads(self.zip.read(MANIFEST))
        if manifest["format"] != FORMAT:
            raise ValueError("some other format")
        if manifest["version"] > VERSION:
            raise InvalidInput("newer_archive")
        self.house_rules = [house_rules_row(name, rules) for name, rules in manifest["house_rules"].items()]
        self.notes = [_note(**note) for note in manifest["notes"] if not note["key"].startswith(LOCAL)]
        for name in self.under("folders") + self.under("extra"):
            self.zip.read(name)
        if any(_UNSAFE_PART.search(part) for name in self.under("folders") for part in name.split("/")):
            raise ValueError("a path that leaves its folder")
        if any(name != f"photos/{photo_id(self.zip.read(name))}.jpg" for name in self.under("photos")):
            raise ValueError("a photo that is not what its name says")
        for _ in self.games():
            pass

    def under(self, folder: str) -> list[str]:
        return [
            name for name in self.zip.namelist() if name.startswith(f"{folder}/") and not name.endswith("/")
        ]

    def games(self) -> Iterator[Game]:
        return (
            checked_game(Path(name).stem, json.loads(self.zip.read(name))) for name in self.under("games")
        )


def _note(key: str, value: Any, game_id: str | None) -> tuple[str, str, str | None]:
    return key.encode().decode(), to_text(value), game_id


@contextmanager
def _refusing_bad_archives() -> Iterator[None]:
    unreadable = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
    misshapen = (
        ScorerError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        StopIteration,
        ArithmeticError,
    )
    try:
        yield
    except unreadable + misshapen as error:
        if isinstance(error, InvalidInput) and error.code == "newer_archive":
            raise
        raise InvalidInput("bad_archive") from error


def _merge_game(db: Database, game: Game, as_new: str = "added") -> str:
    stored = rows.stored_version(db, game.id)
    if stored is None:
        rows.save(db, game, stored=0)
        return as_new
    pairs = zip(rows.load(db, game.id).events, game.events, strict=False)
    fork = next((theirs for ours, theirs in pairs if ours != theirs), None)
    if fork:
        # Named after the first event that differs, so that importing again finds this same copy.
        copy_id = hashlib.sha256(f"{game.id} {fork}".encode()).hexdigest()[:12]
        return _merge_game(db, Game(copy_id, game.events), "copied")
    if game.version <= stored:
        return "unchanged"
    rows.save(db, game, stored)
    return "updated"


def _merge_folder(archive: _Archive, name: str, folder: Path) -> tuple[int, list[str]]:
    """Bring in each file or subfolder that is not here. Two versions of a subfolder are never mixed."""
    here = {entry.name.casefold() for entry in folder.glob("*")}
    written, kept = 0, set()
    for member in archive.under(f"folders/{name}"):
        parts = member.removeprefix(f"folders/{name}/").split("/")
        target, content = folder.joinpath(*parts), archive.zip.read(member)
        if parts[0].casefold() not in here:
            write_whole(target, content)
            written += 1
        elif not target.is_file() or target.read_bytes() != content:
            kept.add(parts[0])
    return written, sorted(kept)
