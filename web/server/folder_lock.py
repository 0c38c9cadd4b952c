"""The lock that the threads and servers on one data folder share. A crash cannot leave it locked."""

import threading
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from scorer.errors import LedgerError
from scorer.storage.database import named_faults

#: Far longer than any one change takes.
_TIMEOUT_SECONDS = 20.0


class FolderLock:
    """It is re-entrant."""

    def __init__(self, path: Path) -> None:
        self._path = path
        # A file lock is tried again and again, where a thread's lock wakes the next in line at once.
        self._threads = threading.RLock()
        self._file = FileLock(path, _TIMEOUT_SECONDS, thread_local=False)

    def __enter__(self) -> None:
        with ExitStack() as on_failure, named_faults(self._path):
            on_failure.enter_context(self._threads)
            try:
                self._file.acquire(poll_interval=0.005)
            except Timeout as error:
                raise LedgerError("locked", path=str(self._path)) from error
            on_failure.pop_all()

    def __exit__(self, *_error: object) -> None:
        try:
            self._file.release()
        finally:
            self._threads.release()
