"""A zip file, opened with care: it may be damaged, zipped anew by hand, or built to do harm."""

import copy
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

#: JSON packs to a twentieth or so. A file that unpacks to far more was made to fill a disk.
MAX_EXPANSION = 200
#: So many bytes do no harm, however tightly they were packed.
_HARMLESS_BYTES = 4_000_000

#: What reading a member, or making sense of it, can raise.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError, StopIteration, ArithmeticError),
)


class TooLargeError(ValueError):
    """The file unpacks to more than it may."""


def add_packed(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """Add a member that is compressed, unless it would shrink so far that `GuardedZip` might refuse it."""
    shrinks_too_far = len(content) > MAX_EXPANSION // 2 * len(zlib.compress(content))
    archive.writestr(name, content, zipfile.ZIP_STORED if shrinks_too_far else zipfile.ZIP_DEFLATED)


class GuardedZip:
    """Members are named from the folder that holds `manifest`, and are never unpacked to disk.

    Opening one raises TooLargeError, or any of DAMAGE.
    """

    def __init__(self, source: IO[bytes], manifest: str, max_member_bytes: int) -> None:
        size = source.seek(0, 2)
        self._zip, self._max_member_bytes = zipfile.ZipFile(source), max_member_bytes
        paths = {PurePosixPath(each.filename.replace("\\", "/")): each for each in self._zip.infolist()}
        ours = [path for path in paths if not path.name.startswith(".") and "__MACOSX" not in path.parts]
        root = min((path.parent for path in ours if path.name == manifest), key=lambda path: len(path.parts))
        self._members = {
            str(path.relative_to(root)): paths[path] for path in ours if path.is_relative_to(root)
        }
        self.sizes = {name: member.file_size for name, member in self._members.items()}
        if sum(self.sizes.values()) > max(MAX_EXPANSION * size, _HARMLESS_BYTES):
            raise TooLargeError

    def read(self, name: str, *, checked: bool = True) -> bytes | None:
        """None if it is missing, damaged or too large. One with its own checksums need not be `checked`."""
        member = copy.copy(self._members.get(name))
        if not member or member.file_size > self._max_member_bytes:
            return None
        # zipfile bounds the memory that it uses for these two methods alone.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        if not checked:
            del member.CRC
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except DAMAGE:
            return None
