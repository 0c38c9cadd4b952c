"""Tell an image file's format from its bytes, and whether all of it is there, without decoding it."""

from __future__ import annotations

from typing import Literal

Format = Literal["JPEG", "PNG", "WebP", "HEIC"]

_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
_START_OF_SCAN = 0xDA


def format_of(data: bytes) -> Format | None:
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WebP"
    if data[4:8] == b"ftyp" and any(brand in data[8:64] for brand in _HEIF_BRANDS):
        return "HEIC"
    return None


def is_whole(data: bytes, kind: Format) -> bool:
    """False for a file that was cut off. Whatever follows the picture's end does no harm."""
    match kind:
        case "JPEG":
            return _jpeg_is_whole(data)
        case "PNG":
            return data.rfind(b"IEND\xaeB`\x82") >= 0
        case "WebP":
            return int.from_bytes(data[4:8], "little") + 8 <= len(data)
        case "HEIC":
            return _heic_is_whole(data)


def _jpeg_is_whole(data: bytes) -> bool:
    # The EXIF thumbnail has an end marker of its own, so step over the segments to the picture's data.
    # Phones append depth maps and video, so the end marker need not be the file's last two bytes.
    at = 2
    for _ in range(10_000):
        at = data.find(b"\xff", at)
        if at < 0 or at + 4 > len(data):
            break
        marker = data[at + 1]
        if marker == _START_OF_SCAN:
            return data.rfind(b"\xff\xd9", at) >= 0
        is_padding = marker in (0x00, 0xFF)
        at += 1 if is_padding else 2 + int.from_bytes(data[at + 2 : at + 4])
    return False


def _heic_is_whole(data: bytes) -> bool:
    missing = {b"meta", b"mdat"}
    at = 0
    for _ in range(1_000):
        size, name = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if size == 1:
            size = int.from_bytes(data[at + 8 : at + 16])
        at += size or len(data) - at  # a size of 0 means "to the end of the file"
        if not name or at > len(data):
            break
        missing.discard(name)
        if not missing:
            return True
    return False
