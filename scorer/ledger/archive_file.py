"""The archive's zip file, opened with care: it may be damaged, zipped anew by hand, or built to do harm."""

import copy
import json
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import IO, Any

from scorer.errors import InvalidInput

FORMAT, VERSION = "tanteo-archive", 2
MANIFEST = "tanteo.json"
MAX_MEMBER_BYTES = 80_000_000
#: JSON packs to a twentieth or so. An archive that unpacks to far more was made to fill a disk.
MAX_EXPANSION = 200
#: In one JSON file. Parsing takes up to 40 bytes of memory for each.
MAX_VALUES = 3_000_000

#: What reading a member, or making sense of it, can raise.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, LookupError, TypeError, AttributeError, StopIteration, ArithmeticError),
)


def within_limits(content: bytes) -> bool:
    """For JSON, told without parsing it."""
    return len(content) <= MAX_MEMBER_BYTES and sum(map(content.count, b",[{")) <= MAX_VALUES


def listing_checksum(names: Iterable[str]) -> int:
    """A zip has no checksum for its list of members, where one bad bit can hide any number of them.

    Photos are left out, as each game names its own.
    """
    return zlib.crc32(ascii(sorted(name for name in names if name.startswith(("games/", "extra/")))).encode())


class ArchiveFile:
    """Opening it refuses what is no archive at all, or is over a limit."""

    def __init__(self, source: IO[bytes]) -> None:
        try:
            size = source.seek(0, 2)
            self._zip = zipfile.ZipFile(source)
            self._members = _members(self._zip)
        except DAMAGE as error:
            raise InvalidInput("bad_archive") from error
        sizes = [member.file_size for member in self._members.values()]
        if max(sizes) > MAX_MEMBER_BYTES or sum(sizes) > MAX_EXPANSION * size or not self._json_fits():
            limits = {"size": MAX_MEMBER_BYTES // 10**6, "millions": MAX_VALUES // 10**6}
            raise InvalidInput("bad_archive.too_large", ratio=MAX_EXPANSION, **limits)
        #: Empty if it is damaged, which costs only the house rules and the notes.
        self.manifest = self._manifest()

    def names(self, folder: str, suffix: str = "") -> list[str]:
        return [name for name in self._members if name.startswith(f"{folder}/") and name.endswith(suffix)]

    def lists_everything(self) -> bool:
        """Version 1 has no way to tell."""
        return self.manifest.get("listing") in (None, listing_checksum(self._members))

    def read(self, name: str, *, checked: bool = True) -> bytes | None:
        """None if it is missing or damaged. A file with checksums of its own need not be `checked`."""
        member = copy.copy(self._members.get(name))
        # zipfile bounds the memory that it uses for these two methods alone.
        if not member or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        if not checked:
            del member.CRC
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except DAMAGE:
            return None

    def _json_fits(self) -> bool:
        return all(within_limits(self.read(name) or b"") for name in [MANIFEST, *self.names("games")])

    def _manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads(self.read(MANIFEST) or b"")
        except DAMAGE:
            return {}
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise InvalidInput("bad_archive")
        if type(manifest.get("version")) is not int:
            raise InvalidInput("bad_archive")
        if manifest["version"] > VERSION:
            raise InvalidInput("newer_archive")
        return manifest


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their paths from the manifest's folder, and without what a file manager adds."""
    paths = {
        PurePosixPath(member.filename.replace("\\", "/")): member
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
    }
    ours = [path for path in paths if not path.name.startswith(".") and "__MACOSX" not in path.parts]
    root = min((path.parent for path in ours if path.name == MANIFEST), key=lambda path: len(path.parts))
    return {str(path.relative_to(root)): paths[path] for path in ours if path.is_relative_to(root)}
