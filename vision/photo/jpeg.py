"""Tell a JPEG that is cut off from one that lacks only its end marker, as some phones save them."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from PIL import JpegImagePlugin

_END = b"\xff\xd9"
_START_OF_SCAN = 0xDA
#: In a scan's data, 0xFF is followed by 0 or by a restart marker, and may be repeated as padding.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_MOST_SEGMENTS = 10_000
_COEFFICIENTS = 64
#: libjpeg reads up to 8 bytes ahead. These are 64 set bits, which are no Huffman code.
_READ_AHEAD = b"\xff\x00" * 8


def has_end_marker(data: bytes) -> bool:
    # The EXIF thumbnail has an end marker of its own, so step over the segments to the picture's data.
    # Phones append depth maps and video, so the end marker need not be the file's last two bytes.
    first = next(_scans(data), None)
    return first is not None and data.rfind(_END, first) >= 0


def with_end_marker(data: bytes) -> bytes | None:
    """The file with the end marker that it lacks, or None if some of the picture is missing too."""
    data = data.removesuffix(b"\xff")
    try:
        image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
        if not _has_every_scan(data, len(image.getbands())):
            return None
        if len(list(_scans(data))) == 1:
            _decoded(data + _READ_AHEAD, 8)  # Pillow raises if the rows run out
        # With several scans no row comes out before the end marker, and then all do. If the last scan
        # is whole, it makes no difference what follows it.
        elif _decoded(data + _END, 2) != _decoded(data + b"\x55" * 256 + _END, 2):
            return None
    except OSError:
        return None
    return data + _END


def _scans(data: bytes) -> Iterator[int]:
    """Where the header of each scan starts, after its marker and length."""
    at = 2
    for _ in range(_MOST_SEGMENTS):
        marker = _MARKER.search(data, at)
        if marker is None:
            return
        start = marker.end()
        at = start + int.from_bytes(data[start : start + 2])
        if at > len(data):
            return
        if data[start - 1] == _START_OF_SCAN:
            yield start + 2


def _has_every_scan(data: bytes, components: int) -> bool:
    """A progressive JPEG sends each component's coefficients in bands, down to their lowest bit."""
    finished: set[tuple[int, int]] = set()
    for at in _scans(data):
        end = at + 1 + 2 * int.from_bytes(data[at : at + 1])
        first, last, bits = data[end : end + 3].ljust(3, b"\x0f")
        if bits & 0x0F == 0:
            finished.update((part, k) for part in data[at + 1 : end : 2] for k in range(first, last + 1))
    return len(finished) >= components * _COEFFICIENTS


def _decoded(data: bytes, factor: int) -> bytes:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return image.tobytes()
