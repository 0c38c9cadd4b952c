"""How a second start finds the Tanteo that is already running on a data folder."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from scorer.ledger.photos import write_whole

_LOCK, _ADDRESS = "server.lock", "server-address"
#: Another start holds the lock for an instant, to see whether it is free.
_LOCK_SECONDS = 0.2
#: For a server that is still starting, as after a double click too many.
_START_SECONDS = 15.0


def running_at(data_dir: Path) -> str | None:
    """The address of the first server on this folder, if it is still running."""
    deadline = time.monotonic() + _START_SECONDS
    while _is_locked(data_dir / _LOCK) and time.monotonic() < deadline:
        with suppress(OSError):
            return (data_dir / _ADDRESS).read_text("ascii", "replace")
    return None


@contextmanager
def registered(data_dir: Path) -> Iterator[Callable[[str], None]]:
    """Gives the function that publishes this server's address. Only a folder's first server is found."""
    is_first = False

    def publish(url: str) -> None:
        if is_first:
            with suppress(OSError):  # On a full disk the games can still be looked at.
                write_whole(data_dir / _ADDRESS, url.encode())

    with ExitStack() as held:
        with suppress(OSError):
            data_dir.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(data_dir / _LOCK, _LOCK_SECONDS))
            (data_dir / _ADDRESS).unlink(missing_ok=True)
            is_first = True
        yield publish


def _is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path, _LOCK_SECONDS):
            return False
    except OSError as error:
        return isinstance(error, Timeout)
