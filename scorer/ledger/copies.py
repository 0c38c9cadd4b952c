"""The folder `copies`: the last copy of each database on each of a few days, and the games deleted then."""

import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from scorer.errors import LedgerError
from scorer.ledger import rows
from scorer.ledger.database import FILE_NAME, SCHEMA
from scorer.storage.database import Database, Store, named_faults
from scorer.tally.game import Game

DAYS_KEPT = 5
#: The database is free for writers between steps of this many pages.
_STEP = 1024
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def make_copy(
    path: Path, table: str, is_sound: Callable[[Database], bool] | None = None, now: datetime | None = None
) -> Path | None:
    """Copy the database if it has changed. A damaged one raises LedgerError, and displaces no copy.

    With no rows in `table`, it has been moved aside or lost. The copies may then be all that is left of it,
    so they leave the rotation for good.
    """
    folder = path.with_name("copies")
    made = folder / f"{path.stem}-{_time(now)}.db"
    with named_faults(path):
        _remove_leftovers(folder, path.name)
        copies = sorted(folder.glob(f"{path.stem}-*[0-9].db"))
        if not _has_rows(path, table):
            for copy in copies:
                copy.rename(copy.with_suffix(".kept.db"))
            return None
        # Either clock may be the wrong one, so a copy from the future is neither counted nor deleted.
        copies = [copy for copy in copies if copy <= made]
        changed = path.stat().st_mtime_ns
        if copies and copies[-1].stat().st_mtime_ns == changed:
            return None
        with _whole_file(made, path.name) as part:
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(part)) as db:
                source.backup(db, pages=_STEP)
                intact = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                if not intact or (is_sound and not is_sound(db)):
                    raise LedgerError("damaged", path=str(path))
            os.utime(part, ns=(changed, changed))
        _rotate([*copies, made], with_deleted_games=path.name == FILE_NAME)
    return made


def keep_deleted(path: Path, game: Game, now: datetime | None = None) -> None:
    """Put a game of the database at `path` into a file of its own, as no copy may hold it yet."""
    made = path.with_name("copies") / f"deleted-{_time(now)}-{game.id}.db"
    with named_faults(made), _whole_file(made, FILE_NAME) as part, Store(part, SCHEMA).writing() as db:
        rows.save(db, game, stored=0)


def _time(now: datetime | None) -> str:
    return f"{now or datetime.now().astimezone():%Y-%m-%d-%H%M%S}"


def _day(copy: Path) -> list[str]:
    return _DAY.findall(copy.name)


def _rotate(copies: list[Path], *, with_deleted_games: bool) -> None:
    """`copies` are oldest first."""
    kept = list({tuple(_day(copy)): copy for copy in copies}.values())[-DAYS_KEPT:]
    old = set(copies) - set(kept)
    if with_deleted_games and len(kept) == DAYS_KEPT:
        old.update(each for each in kept[0].parent.glob("deleted-*.db") if _day(each) < _day(kept[0]))
    for copy in old:
        copy.unlink(missing_ok=True)


@contextmanager
def _whole_file(made: Path, name: str) -> Iterator[Path]:
    """A file to write in a hidden folder, which becomes `made` if the block ends well."""
    scratch = made.with_name(f".{secrets.token_hex(4)}")
    scratch.mkdir(parents=True)
    try:
        yield scratch / name
        (scratch / name).replace(made)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_leftovers(folder: Path, name: str) -> None:
    """The hidden folders of copies that were cut short."""
    for scratch in folder.glob(".????????/"):
        if scratch.is_dir() and all(file.name.startswith(name) for file in scratch.iterdir()):
            shutil.rmtree(scratch, ignore_errors=True)


def _has_rows(path: Path, table: str) -> bool:
    if not (path.exists() and path.stat().st_size):
        return False
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() is not None
