"""The ledger under real processes that are killed, that race, that hold locks and that run out of disk."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from scorer.ledger import Ledger
from tests.scorer.helpers import refusal

PRELUDE = """
import itertools, sqlite3, sys
from scorer import ScorerError
from scorer.ledger import Ledger
folder, game = sys.argv[1:3]
ledger = Ledger(folder, lock_timeout=60)
def record(key, **fields):
    try:
        return ledger.record_round(game, {"key": key, "points": {"Ana": 0, "Luis": 0}, **fields})[1]
    except ScorerError as error:
        return error.code
def say(*words):
    print(*words, flush=True)
"""


@contextmanager
def process(game, script, *args):
    command = [sys.executable, "-c", PRELUDE + script, str(game.ledger.store.path.parent), game.id, *args]
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def rounds(game):
    """As a fresh start would find them, in a file that SQLite finds sound."""
    found = Ledger(game.ledger.store.path.parent).game(game.id).tally.rows
    with closing(sqlite3.connect(game.ledger.store.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return found


def test_an_acknowledged_round_survives_kill_9(table):
    game = table()
    script = "for n in itertools.count(int(sys.argv[3])):\n    record(n, extra=n)\n    say(n)"
    acknowledged = -1
    for delay in (0, 0.003, 0.011):
        with process(game, script, str(acknowledged + 1)) as child:
            said = [child.stdout.readline() for _ in range(3)]
            time.sleep(delay)
            child.kill()
            acknowledged = int("".join([*said, child.stdout.read()]).split("\n")[-2])
        # The round in flight may be there too, and the next process's retry must not double it.
        found = [row.written["extra"] for row in rounds(game)]
        assert found in (list(range(acknowledged + 1)), list(range(acknowledged + 2)))


def test_a_process_killed_in_mid_write_leaves_no_trace(table, ledger):
    game = table().play((1, 2))
    script = """
with ledger.store.writing() as db:
    db.execute("PRAGMA cache_size = 1")
    db.execute("DELETE FROM events")
    db.execute("INSERT INTO notes VALUES ('big', ?, NULL)", ["0" * 500_000])
    say("writing")
    input()
"""
    size = ledger.store.path.stat().st_size
    with process(game, script) as child:
        assert child.stdout.readline() == "writing\n"
        assert ledger.store.path.stat().st_size > size
    assert (len(rounds(game)), ledger.notes.get("big")) == (1, None)


def test_processes_that_send_the_same_round_record_one(table):
    game = table()
    script = "say('ready')\ninput()\nsay(record(sys.argv[3], number=1), record('retry'))"
    with process(game, script, "phone") as phone, process(game, script, "laptop") as laptop:
        assert [child.stdout.readline() for child in (phone, laptop)] == ["ready\n"] * 2
        for child in (phone, laptop):
            print(file=child.stdin, flush=True)
        numbered, retried = zip(*(child.stdout.readline().split() for child in (phone, laptop)), strict=True)
    assert (sorted(numbered), sorted(retried)) == (["True", "round_taken"], ["False", "True"])
    assert len(rounds(game)) == 2


def test_a_locked_database_says_so_and_works_again_afterwards(table, ledger):
    game = table().play((1, 2))
    game.ledger = Ledger(ledger.store.path.parent, lock_timeout=0.05)
    script = "db = sqlite3.connect(ledger.store.path)\ndb.execute('BEGIN EXCLUSIVE')\nsay('locked')\ninput()"
    with process(game, script) as child:
        assert child.stdout.readline() == "locked\n"
        assert "Another program has locked" in refusal(game.play, (3, 4)).english
        assert refusal(game.ledger.games).code == "locked"
    assert game.play((3, 4)).totals == [4, 6]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's file size")
@pytest.mark.parametrize("room", ["0", "ledger.store.path.stat().st_size"])
def test_a_disk_that_takes_no_more_harms_nothing(table, ledger, room):
    game = table().play((1, 2))
    script = f"""
import resource
_, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, hard))
say(record("big", extra="x" * 300_000), len(ledger.game(game).tally.rows))
try:
    ledger.photos.add(bytes(300_000))
except ScorerError as error:
    say(error.code, len(list(ledger.photos.folder.iterdir())))
resource.setrlimit(resource.RLIMIT_FSIZE, (hard, hard))
say(record("big", extra="x" * 300_000))
"""
    with process(game, script) as child:
        assert child.stdout.read().split() == ["disk_full", "1", "disk_full", "0", "True"]
    assert len(rounds(game)) == 2


def test_sqlites_own_full_error_is_a_full_disk(ledger):
    def fill():
        with ledger.store.writing() as db:
            db.execute("PRAGMA max_page_count = 1")
            db.execute("INSERT INTO notes VALUES ('big', zeroblob(100000), NULL)")

    assert "The disk is full" in refusal(fill).english


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" + content[14:],
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
        lambda content: content.replace(b'"points":77', b'"points":17'),
        lambda content: content.replace(b'"points":77', b'"points":\xff7'),
    ],
    ids=["header", "cut short", "pages", "one digit", "not text"],
)
def test_a_damaged_database_is_reported_and_left_as_it_is(table, ledger, damage):
    game, path = table().play((77, 2)), ledger.store.path
    with process(game, "say('open')\ninput()\nsay(record('next'))") as child:
        assert child.stdout.readline() == "open\n"
        path.write_bytes(damaged := damage(path.read_bytes()))
        assert child.communicate("\n")[0] == "damaged\n"
    assert refusal(game.play, (1, 1)).code == "damaged"
    assert str(path) in refusal(lambda: Ledger(path.parent).game(game.id)).english
    assert path.read_bytes() == damaged
    path.rename(path.with_suffix(".damaged"))
    assert table().play((1, 2)).totals == [1, 2]


@pytest.mark.parametrize(
    ("pragma", "code"), [("user_version = 99", "newer_format"), ("application_id = 7", "not_a_ledger")]
)
def test_a_database_of_another_format_is_refused_untouched(table, ledger, pragma, code):
    game, path = table(), ledger.store.path
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA {pragma}")
    before = path.read_bytes()
    assert refusal(Ledger, path.parent).code == refusal(game.play, (1, 2)).code == code
    assert path.read_bytes() == before


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert refusal(Ledger, tmp_path / "file" / "data").code == "unwritable"


def test_a_file_that_is_put_in_the_databases_place_is_read_at_once(table, ledger, tmp_path):
    game, path = table(), ledger.store.path
    spare = Ledger(Path(shutil.copytree(path.parent, tmp_path / "spare")))
    theirs, _ = spare.record_round(game.id, {"key": "there", "points": {"Ana": 5, "Luis": 6}})
    game.play((1, 2))
    with ledger.store.session():
        assert ledger.stamp(game.id) == game.game.stamp != theirs.stamp
        spare.store.path.replace(path)
        assert (ledger.stamp(game.id), ledger.game(game.id)) == (theirs.stamp, theirs)
