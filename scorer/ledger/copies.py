"""Rotating copies of a database, in the folder `copies` beside it: the last of each day, for a few days."""

import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path

from scorer.errors import LedgerError
from scorer.ledger.database import named_faults

DAYS_KEPT = 5
#: The database is free for writers between steps of this many pages.
_STEP = 1024


def make_copy(
    path: Path, table: str, is_sound: Callable[[sqlite3.Connection], bool] = bool, now: datetime | None = None
) -> Path | None:
    """Copy the database if it has changed. A damaged one raises LedgerError, and displaces no copy.

    With no rows in `table`, it has been moved aside or lost. The copies may then be all that is left of it,
    so they leave the rotation for good.
    """
    folder = path.with_name("copies")
    with named_faults(path):
        copies = sorted(folder.glob(f"{path.stem}-*[0-9].db"))
        if not _has_rows(path, table):
            for copy in copies:
                copy.rename(copy.with_suffix(".kept.db"))
            return None
        changed = path.stat().st_mtime_ns
        if copies and copies[-1].stat().st_mtime_ns == changed:
            return None
        folder.mkdir(exist_ok=True)
        made = folder / f"{path.stem}-{now or datetime.now().astimezone():%Y-%m-%d-%H%M%S}.db"
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
            part = Path(scratch) / path.name
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(part)) as db:
                source.backup(db, pages=_STEP)
                if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)] or not is_sound(db):
                    raise LedgerError("damaged", path=str(path))
            os.utime(part, ns=(changed, changed))
            part.replace(made)
        last_of_day = {copy.stem.rpartition("-")[0]: copy for copy in [*copies, made]}
        for copy in set(copies) - {made, *list(last_of_day.values())[-DAYS_KEPT:]}:
            copy.unlink(missing_ok=True)
    return made


def _has_rows(path: Path, table: str) -> bool:
    if not (path.exists() and path.stat().st_size):
        return False
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() is not None
