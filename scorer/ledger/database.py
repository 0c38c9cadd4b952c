"""The SQLite file: its format, its transactions, and a name for each way in which it can fail."""

import errno
import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from scorer.errors import InvalidInput, LedgerError
from scorer.input.fields import check_depth

FILE_NAME = "tanteo.db"
FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"Tant")
#: Seconds to wait for another program's lock.
LOCK_TIMEOUT = 5.0
MAX_VALUE_BYTES = 4_000_000

_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: "disk_full",
    # How SQLite reports a quota or a limit on file size.
    sqlite3.SQLITE_IOERR_WRITE: "disk_full",
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
}


def to_text(value: object) -> str:
    """JSON to store. What could not be sent back out later, such as half a character, is refused now."""
    check_depth(value)
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False, ensure_ascii=False)
        size = len(text.encode())
    except (TypeError, ValueError) as error:
        raise InvalidInput("not_storable") from error
    if size > MAX_VALUE_BYTES:
        raise InvalidInput("not_storable")
    return text


@contextmanager
def named_faults(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or the database into a LedgerError."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0)
        fault = _SQLITE_FAULTS.get(code) or _SQLITE_FAULTS.get(code & 0xFF, "damaged")
        raise LedgerError(fault, path=str(path)) from error
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise LedgerError("damaged", path=str(path)) from error
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        raise LedgerError("disk_full" if full else "unwritable", path=str(path)) from error


class _ThreadState(threading.local):
    in_session = False
    db: Database | None = None


class Store:
    """Opens the file for each transaction or session, so any thread or process may use it.

    It keeps SQLite's rollback journal and not a write-ahead log: the file is then whole by itself, to copy,
    and can still be read when the disk is full.
    """

    def __init__(self, folder: Path, lock_timeout: float = LOCK_TIMEOUT) -> None:
        self.path = folder / FILE_NAME
        self._lock_timeout = lock_timeout
        # SQLite would have waiting threads sleep and try again, where a lock wakes the next at once.
        self._writer = threading.RLock()
        self._thread = _ThreadState()
        with named_faults(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with self.reading():
            pass

    @contextmanager
    def session(self) -> Iterator[None]:
        """This thread's transactions inside the block share one connection, opened on first use."""
        thread = self._thread
        outermost, thread.in_session = not thread.in_session, True
        try:
            yield
        finally:
            if outermost:
                db, thread.db, thread.in_session = thread.db, None, False
                if db:
                    db.close()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing, and on the disk when the block ends. Transactions inside it are part of it."""
        if not self._writer.acquire(timeout=self._lock_timeout):
            raise LedgerError("locked", path=str(self.path))
        try:
            with self._transaction("BEGIN IMMEDIATE") as db:
                yield db
        finally:
            self._writer.release()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        with self.session(), named_faults(self.path):
            db = self._thread.db = self._thread.db or self._connect()
            if db.conn.in_transaction:
                yield db
                return
            try:
                if self._format(db) < FORMAT_VERSION:
                    db.execute("BEGIN IMMEDIATE")
                    for migrate in _MIGRATIONS[self._format(db) :]:
                        migrate(db)
                    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                    db.commit()
                db.execute(begin)
                yield db
                db.commit()
            finally:
                db.conn.rollback()

    def _connect(self) -> Database:
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(sqlite3.connect(self.path, self._lock_timeout)))
            for pragma in (
                "synchronous = EXTRA",
                "fullfsync = ON",
                "foreign_keys = ON",
                "cell_size_check = ON",
            ):
                connection.execute(f"PRAGMA {pragma}")
            db = Database(connection, execute_plugins=False)
            on_failure.pop_all()
        return db

    def _format(self, db: Database) -> int:
        """The file's format version, or 0 if it is empty. One that is neither empty nor ours is refused."""
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > FORMAT_VERSION and application == APPLICATION_ID:
            raise LedgerError("newer_format", path=str(self.path))
        if (application != APPLICATION_ID or version < 1) and (application or version or tables):
            raise LedgerError("not_a_ledger", path=str(self.path))
        return int(version) if tables else 0


def _create(db: Database) -> None:
    """Only `events` is the record. `games`, `results` and `photos` are kept in step with it, for lists."""
    of_a_game = [("game_id", "games", "id")]
    games = {"id": str, "key": str, "updated": str, "finished": bool, "version": int, "summary": str}
    db.create_table("games", games, pk="id").create_index(["updated"]).create_index(["key"], unique=True)

    events = {"game_id": str, "seq": int, "type": str, "key": str, "at": str, "data": str, "checksum": int}
    db.create_table("events", events, pk=("game_id", "seq"), foreign_keys=of_a_game)
    db.table("events").create_index(["game_id", "key"], unique=True)
    db.execute(
        "CREATE TRIGGER append_only BEFORE UPDATE ON events BEGIN SELECT raise(ABORT, 'append only'); END"
    )

    counts = dict.fromkeys(("finished", "won", "rounds", "points", "closes", "chinchones"), int)
    results = {"player": str, "game": str, "name": str, "updated": str, **counts, "game_id": str}
    db.create_table("results", results, pk=("game_id", "player"), foreign_keys=of_a_game)
    db.table("results").create_index(list(results), index_name="results_by_player")

    db.create_table("photos", {"game_id": str, "photo": str}, pk=("game_id", "photo"), foreign_keys=of_a_game)
    db.table("photos").create_index(["photo"])
    db.create_table("notes", {"key": str, "value": str, "game_id": str}, pk="key", foreign_keys=of_a_game)
    db.table("notes").create_index(["game_id"])
    db.create_table("house_rules", {"folded": str, "name": str, "rules": str}, pk="folded")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _add_money_and_unused_photos(db: Database) -> None:
    """It reads no rows, so a file with some damage still opens, to be exported."""
    db.execute("ALTER TABLE results ADD COLUMN money INTEGER")
    db.execute("ALTER TABLE results ADD COLUMN currency TEXT")
    db.execute("CREATE TABLE unused_photos (photo TEXT PRIMARY KEY)")


#: Each takes a file from the format of its place in this list to the next.
_MIGRATIONS = (_create, _add_money_and_unused_photos)
