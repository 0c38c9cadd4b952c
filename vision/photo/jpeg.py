"""Tell a JPEG that is cut off from one that lacks only its end marker, as some phones save them."""

from __future__ import annotations

import re
from collections.abc import Iterator

END = b"\xff\xd9"
_START_OF_SCAN = 0xDA
#: In a scan's data, 0xFF is followed by 0 or by a restart marker, and may be repeated as padding.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_MOST_SEGMENTS = 10_000
_COEFFICIENTS = 64


def has_end_marker(data: bytes) -> bool:
    # The EXIF thumbnail has an end marker of its own, so step over the segments to the picture's data.
    # Phones append depth maps and video, so the end marker need not be the file's last two bytes.
    first = next(scans(data), None)
    return first is not None and data.rfind(END, first) >= 0


def scans(data: bytes) -> Iterator[int]:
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


def has_every_scan(data: bytes, components: int) -> bool:
    """A progressive JPEG sends each component's coefficients in bands, down to their lowest bit."""
    finished: set[tuple[int, int]] = set()
    for at in scans(data):
        end = at + 1 + 2 * int.from_bytes(data[at : at + 1])
        first, last, bits = data[end : end + 3].ljust(3, b"\x0f")
        if bits & 0x0F == 0:
            finished.update((part, k) for part in data[at + 1 : end : 2] for k in range(first, last + 1))
    return len(finished) >= components * _COEFFICIENTS
