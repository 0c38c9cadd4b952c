"""Photos, kept as files named by their content."""

import hashlib
import os
import re
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scorer.errors import LedgerError, NotFound
from scorer.storage.database import Store, named_faults

ID = re.compile(r"[0-9a-f]{32}")


def photo_id(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:32]


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that it is either all there or not there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, temporary = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


class Photos:
    """Only a photo that the database lists as unused is ever deleted.

    A database that is new, or put back from a copy, knows nothing of the other photos in the folder.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self.folder = store.path.absolute().with_name("photos")

    def __contains__(self, photo: str) -> bool:
        return bool(ID.fullmatch(photo)) and self._file(photo).is_file()

    def add(self, jpeg: bytes) -> str:
        """Keep a photo, and give its id. It lasts for good once a round names it."""
        photo = photo_id(jpeg)
        is_new = photo not in self
        self.restore(jpeg)
        if is_new:
            # A photo that is not listed is merely never pruned.
            with suppress(LedgerError):
                self.list_as_unused([photo])
        return photo

    def restore(self, jpeg: bytes) -> bool:
        """Put a photo in the folder, and say whether it replaced a damaged one."""
        photo = photo_id(jpeg)
        with named_faults(self.folder):
            if self.read(photo):
                self._file(photo).touch()
                return False
            was_there = photo in self
            write_whole(self._file(photo), jpeg)
        return was_there

    def read(self, photo: str) -> bytes | None:
        """None if it is missing or damaged."""
        with suppress(OSError, NotFound):
            if photo_id(jpeg := self.path(photo).read_bytes()) == photo:
                return jpeg
        return None

    def path(self, photo: str) -> Path:
        if photo not in self:
            raise NotFound("no_such_photo")
        return self._file(photo)

    def list_as_unused(self, photos: Iterable[str]) -> None:
        with self._store.writing() as db:
            db.executemany("INSERT OR IGNORE INTO unused_photos VALUES (?)", zip(photos))

    def prune(self, older_than: float, among: set[str] | None = None) -> int:
        """Delete unused photos, and say how many. One that cannot go now, as on Windows, goes next time."""
        deleted = 0
        for part in self.folder.glob("*.part") if among is None else ():
            # A process was killed while it wrote this one.
            with suppress(OSError):
                if part.stat().st_mtime <= time.time() - older_than:
                    part.unlink()
        with self._store.writing() as db:
            listed = {photo for (photo,) in db.execute("SELECT photo FROM unused_photos")}
            if not (listed := listed if among is None else listed & among):
                return 0
            used = {photo for (photo,) in db.execute("SELECT DISTINCT photo FROM photos")}
            used.update(*(ID.findall(value) for (value,) in db.execute("SELECT value FROM notes")))
            for photo in listed - used:
                with suppress(OSError):
                    if photo in self:
                        if self._file(photo).stat().st_mtime > time.time() - older_than:
                            continue
                        self._file(photo).unlink()
                        deleted += 1
                    db.execute("DELETE FROM unused_photos WHERE photo = ?", [photo])
        return deleted

    def _file(self, photo: str) -> Path:
        return self.folder / f"{photo}.jpg"
