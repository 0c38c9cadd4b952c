"""Photos, kept as files named by their content."""

import hashlib
import os
import re
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scorer.errors import NotFound
from scorer.ledger.database import named_faults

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
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __contains__(self, photo: str) -> bool:
        return bool(ID.fullmatch(photo)) and self._file(photo).is_file()

    def add(self, jpeg: bytes) -> str:
        """Keep a photo, and give its id. It lasts for good once a round names it."""
        photo = photo_id(jpeg)
        with named_faults(self.folder):
            if photo in self:
                self._file(photo).touch()
            else:
                write_whole(self._file(photo), jpeg)
        return photo

    def path(self, photo: str) -> Path:
        if photo not in self:
            raise NotFound("no_such_photo")
        return self._file(photo)

    def older_than(self, seconds: float) -> list[str]:
        with named_faults(self.folder):
            files = [file for file in self.folder.glob("*.jpg") if ID.fullmatch(file.stem)]
            return [file.stem for file in files if file.stat().st_mtime <= time.time() - seconds]

    def remove(self, photos: Iterable[str]) -> None:
        """A file that cannot go now, as on Windows while it is being sent, goes at a later pruning."""
        for photo in filter(ID.fullmatch, photos):
            with suppress(OSError):
                self._file(photo).unlink()

    def _file(self, photo: str) -> Path:
        return self.folder / f"{photo}.jpg"
