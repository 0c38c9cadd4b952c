"""A SQLite file: its format, its transactions, and a name for each way in which it can fail."""

import errno
import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from scorer.errors import LedgerError

Database = sqlite3.Connection

#: Seconds to wait for another program's lock.
LOCK_TIMEOUT = 5.0

_PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "cell_size_check = ON")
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


@dataclass(frozen=True)
class Schema:
    application_id: int
    #: The statements that take a file from each format to the next, starting with an empty file.
    migrations: Sequence[Sequence[str]]

    @property
    def version(self) -> int:
        return len(self.migrations)


class _Session(threading.local):
    is_open = False
    db: Database | None = None
    #: An up-to-date copy in memory of a file that is missing, or cannot be migrated.
    stand_in: Database | None = None
    #: The file as it was when `db` last used it.
    file_state: object = None

    def disconnect(self) -> None:
        for db in filter(None, (self.db, self.stand_in)):
            db.close()
        self.db = self.stand_in = None


class Store:
    """Opens the file for each transaction or session, so any thread or process may use it.

    It keeps SQLite's rollback journal and not a write-ahead log: the file is then whole by itself, to copy,
    and can still be read when the disk is full. A missing file reads as empty, and the first write makes it.
    """

    def __init__(self, path: Path, schema: Schema, lock_timeout: float = LOCK_TIMEOUT) -> None:
        self.path, self._schema, self._lock_timeout = path, schema, lock_timeout
        # SQLite would have waiting threads sleep and try again, where a lock wakes the next at once.
        self._writer = threading.RLock()
        self._session = _Session()

    @contextmanager
    def session(self) -> Iterator[None]:
        """This thread's transactions inside the block share one connection, opened on first use."""
        session = self._session
        outermost, session.is_open = not session.is_open, True
        try:
            yield
        finally:
            if outermost:
                session.is_open = False
                session.disconnect()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._transaction("BEGIN", self._readable) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing, and on the disk when the block ends. Transactions inside it are part of it."""
        if not self._writer.acquire(timeout=self._lock_timeout):
            raise LedgerError("locked", path=str(self.path))
        try:
            with self._transaction("BEGIN IMMEDIATE", self._migrated) as db:
                yield db
        finally:
            self._writer.release()

    @contextmanager
    def _transaction(self, begin: str, connection: Callable[[], Database]) -> Iterator[Database]:
        session = self._session
        with self.session(), named_faults(self.path):
            if session.db and session.db.in_transaction:
                yield session.db
                return
            if session.stand_in and session.stand_in.in_transaction and begin == "BEGIN":
                yield session.stand_in
                return
            # A sync client may have put another file in its place, which an open connection would not see.
            if (state := self._file_state()) != session.file_state:
                session.disconnect()
                session.file_state = state
            db = connection()
            with db:
                db.execute(begin)
                yield db

    def _file_state(self) -> tuple[int, int, int] | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def _readable(self) -> Database:
        session = self._session
        if session.stand_in:
            return session.stand_in
        if session.file_state:
            try:
                with named_faults(self.path):
                    return self._migrated()
            except LedgerError as error:
                if error.code not in ("disk_full", "unwritable") or not session.db:
                    raise
        with ExitStack() as on_failure:
            copy = on_failure.enter_context(closing(sqlite3.connect(":memory:")))
            if session.db:
                session.db.backup(copy)
            self._migrate(copy)
            on_failure.pop_all()
        session.stand_in, session.file_state = copy, self._file_state()
        return copy

    def _migrated(self) -> Database:
        session = self._session
        if not session.db:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with ExitStack() as on_failure:
                db = on_failure.enter_context(closing(sqlite3.connect(self.path, self._lock_timeout)))
                for pragma in _PRAGMAS:
                    db.execute(f"PRAGMA {pragma}")
                on_failure.pop_all()
            session.db = db
        self._migrate(session.db)
        return session.db

    def _migrate(self, db: Database) -> None:
        if self._format(db) == self._schema.version:
            return
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statements in self._schema.migrations[self._format(db) :]:
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {self._schema.application_id}")
            db.execute(f"PRAGMA user_version = {self._schema.version}")

    def _format(self, db: Database) -> int:
        """The file's format version, or 0 if it is empty. One that is neither empty nor ours is refused."""
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        is_ours = application == self._schema.application_id
        if is_ours and version > self._schema.version:
            raise LedgerError("newer_format", path=str(self.path))
        if not (is_ours and version > 0) and (application or version or tables):
            raise LedgerError("not_a_ledger", path=str(self.path))
        return int(version) if tables else 0
