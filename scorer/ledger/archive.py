"""Everything in one zip file: games, house rules, notes, photos, and whatever the caller adds."""

import hashlib
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any, Literal

from sqlite_utils import Database

from scorer.errors import InvalidInput, LedgerError, NotFound, ScorerError
from scorer.ledger import rows
from scorer.ledger.database import named_faults, to_text
from scorer.ledger.games import Ledger
from scorer.ledger.import_checks import checked_game
from scorer.ledger.notes import LOCAL
from scorer.ledger.photos import ID, photo_id
from scorer.ledger.saved_rules import NamedRules
from scorer.tally.game import Game

FORMAT, VERSION = "tanteo-archive", 1
MANIFEST = "tanteo.json"
MAX_MEMBER_BYTES = 200_000_000
#: JSON packs to a twentieth or so. An archive that unpacks to far more was made to fill a disk.
MAX_EXPANSION = 200

Merge = Literal["added", "updated", "unchanged", "copied"]


@dataclass
class Imported:
    #: How many games were `added`, `updated`, `unchanged`, or `copied` because they went on differently.
    games: Counter[Merge]
    #: The names of house rules that differ here, and were left as they are.
    kept: list[str]
    #: The files that the caller gave to `export_archive`.
    files: dict[str, bytes]


def export_archive(ledger: Ledger, out: IO[bytes], files: Mapping[str, bytes] | None = None) -> list[str]:
    """Write the archive, and give the ids of the games that are too damaged to go in it.

    Each game is read on its own, so play can go on meanwhile.
    """
    with ledger.store.reading() as db:
        ids = [row["id"] for row in db.table("games").rows_where(select="id", order_by="rowid")]
        shared = (row for row in db.table("notes").rows if not row["key"].startswith(LOCAL))
        notes = [row | {"value": json.loads(row["value"])} for row in shared]
    damaged = []
    house_rules = {named.name: named.to_json() for named in ledger.saved_rules.all()}
    manifest = {"format": FORMAT, "version": VERSION, "house_rules": house_rules, "notes": notes}
    photos = set(ID.findall(json.dumps(notes)))
    with (
        named_faults(ledger.store.path.parent),
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps(manifest))
        for game_id in ids:
            try:
                game = ledger.game(game_id)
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
        for name, content in (files or {}).items():
            archive.writestr(f"extra/{name}", content, zipfile.ZIP_STORED)
    return damaged


def import_archive(ledger: Ledger, source: IO[bytes]) -> Imported:
    """Merge an archive in, once all of it has been checked. Nothing that is here is overwritten."""
    with _refusing_bad_archives():
        archive = _Archive(source)
    # Photos go first: one that is left over does no harm, and a game must never lack its photos.
    for name in archive.under("photos"):
        if Path(name).stem not in ledger.photos:
            ledger.photos.add(archive.zip.read(name))
    kept = []
    with ledger.store.writing() as db:
        games = Counter(_merge_game(db, game) for game in archive.games())
        for theirs in archive.house_rules:
            if (ours := ledger.saved_rules.get(theirs.name)) is None:
                ledger.saved_rules.save(theirs)
            elif ours.rules != theirs.rules:
                kept.append(ours.name)
        for key, value, game_id in archive.notes:
            if game_id is None or rows.stored_version(db, game_id):
                db.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", [key, value, game_id])
    files = {name.removeprefix("extra/"): archive.zip.read(name) for name in archive.under("extra")}
    return Imported(games, kept, files)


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
        self.house_rules = [NamedRules.from_json(*saved) for saved in manifest["house_rules"].items()]
        self.notes = [_note(**note) for note in manifest["notes"] if not note["key"].startswith(LOCAL)]
        for name in self.under("extra"):
            self.zip.read(name)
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


def _merge_game(db: Database, game: Game, as_new: Merge = "added") -> Merge:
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
