"""Tell an image file's format from its bytes, and whether all of it is there, without decoding it."""

from __future__ import annotations

from vision.photo.jpeg import has_end_marker
from vision.pixels import Format

_HEVC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
_AV1_BRANDS = (b"avif", b"avis")
_SEQUENCE_BRAND = b"msf1"
_MOST_BOXES = 1_000


def format_of(data: bytes) -> Format | None:
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WebP"
    if data[4:8] != b"ftyp":
        return None
    brands = data[8:64]
    if any(brand in brands for brand in _AV1_BRANDS):
        return "AVIF"
    if not any(brand in brands for brand in (*_HEVC_BRANDS, _SEQUENCE_BRAND)):
        return None
    # Still pictures are listed in `meta`, and the frames of a burst in `moov`. Some bursts have both.
    boxes = _whole_boxes(data)
    return "HEIF sequence" if b"moov" in boxes and b"meta" not in boxes else "HEIC"


def is_whole(data: bytes, kind: Format) -> bool:
    """False for a file that lacks its end. Whatever follows the picture's end does no harm."""
    match kind:
        case "JPEG":
            return has_end_marker(data)
        case "PNG":
            return data.rfind(b"IEND\xaeB`\x82") >= 0
        case "WebP":
            return int.from_bytes(data[4:8], "little") + 8 <= len(data)
        case "HEIC" | "AVIF" | "HEIF sequence":
            boxes = _whole_boxes(data)
            return b"mdat" in boxes and (b"meta" in boxes or b"moov" in boxes)


def _whole_boxes(data: bytes) -> set[bytes]:
    """The names of an ISO media file's top-level boxes, up to the first that is cut off."""
    names = set()
    at = 0
    for _ in range(_MOST_BOXES):
        size, name = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if size == 1:
            size = int.from_bytes(data[at + 8 : at + 16])
        at += size or len(data) - at  # a size of 0 means "to the end of the file"
        if not name or at > len(data):
            break
        names.add(name)
    return names
