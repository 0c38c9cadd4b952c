"""Archives in memory, and damage done on purpose."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from scorer.ledger.archive import export_archive

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = Path(__file__).parents[2] / "fixtures"


def exported(ledger, **more):
    out = io.BytesIO()
    export_archive(ledger, out, **more)
    return out


def rewritten(archive, change):
    """A copy of an archive with `change` applied to its members, by name."""
    with zipfile.ZipFile(archive) as source:
        members = {name: source.read(name) for name in source.namelist()}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
        for name, content in change(members).items():
            copy.writestr(name, content)
    return out


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def wreck(path, name):
    """Overwrite the page that holds a table or an index."""
    ((page,),) = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
