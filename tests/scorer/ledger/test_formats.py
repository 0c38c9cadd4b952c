"""Databases in the earlier formats: migrated where they can be, and read where they cannot."""

import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from scorer.ledger import Ledger
from scorer.ledger.archive import import_archive
from scorer.ledger.database import SCHEMA
from tests.scorer.helpers import refusal
from tests.scorer.ledger.helpers import RELEASES, exported, query, wreck


@pytest.fixture(params=["release-0.1.0", "release-0.2.0"])
def path(request, tmp_path):
    return Path(shutil.copytree(RELEASES / request.param / "data", tmp_path / "old"), "tanteo.db")


def test_it_is_migrated_with_its_events_untouched_to_the_shape_of_a_new_file(path, ledger):
    events = query(path, "SELECT * FROM events")
    Ledger(path.parent)
    assert (query(path, "PRAGMA user_version"), query(path, "SELECT * FROM events")) == (
        [(SCHEMA.version,)],
        events,
    )
    shape = """SELECT m.name, c.name, c.type, c.pk FROM sqlite_master AS m
        LEFT JOIN pragma_table_info(m.name) AS c ORDER BY 1, 2"""
    assert query(path, shape) == query(ledger.store.path, shape)


def test_one_that_is_read_only_is_read_and_exported_untouched(path, other, monkeypatch):
    def connect_as_to_a_read_only_file(file, *options, connect=sqlite3.connect):
        """Permissions would not stop a test that is run as root."""
        return connect(f"{path.as_uri()}?mode=ro" if file == path else file, *options, uri=file == path)

    monkeypatch.setattr(sqlite3, "connect", connect_as_to_a_read_only_file)
    content = path.read_bytes()
    old = Ledger(path.parent)
    imported = import_archive(other, exported(old))
    assert (imported.left_out, sum(imported.games.values())) == ([], len(old.games()))
    assert [record.name for record in old.records.of("chaching") if record.wins] == ["Ana"]
    assert refusal(old.new_game, {"players": ["Sol", "Teo"]}).code == "unwritable"
    assert path.read_bytes() == content


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's file size")
def test_one_on_a_full_disk_is_read_and_is_migrated_once_there_is_room(path):
    script = """
import io, resource, sys
from scorer.ledger import Ledger
from scorer.ledger.archive import export_archive
_, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, hard))
ledger = Ledger(sys.argv[1])
before = len(ledger.games())
print(before > 0, export_archive(ledger, io.BytesIO()))
resource.setrlimit(resource.RLIMIT_FSIZE, (hard, hard))
ledger.new_game({"players": ["Sol", "Teo"]})
print(len(ledger.games()) - before)
"""
    command = [sys.executable, "-c", script, path.parent]
    done = subprocess.run(command, cwd=RELEASES.parents[1], capture_output=True, text=True, check=False)
    assert done.stdout.split() == ["True", "[]", "1"], done.stderr


@pytest.mark.parametrize("table", ["games", "results", "notes"])
def test_one_with_a_damaged_table_still_gives_its_games(path, other, table):
    count = len(query(path, "SELECT id FROM games"))
    wreck(path, table)
    assert sum(import_archive(other, exported(Ledger(path.parent))).games.values()) == count
