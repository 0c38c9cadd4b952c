"""The PNG files that hold a deck's lessons. A canvas would change their partly transparent pixels."""

import struct
import zlib
from collections.abc import Callable

import numpy as np

from vision.geometry import Array
from vision.pixels import Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
#: Width, height, bits, colour type, compression, filtering and interlacing.
_HEADER = struct.Struct(">IIBBBBB")
_COLOUR_TYPES = {3: 2, 4: 6}
_BGRA_OF_RGBA = [2, 1, 0, 3]
#: The filter that stores each pixel's difference from the one on its left.
_SUB = 1
#: A lesson is far smaller. This bounds what a file's header can make us set aside.
_MOST_PIXELS = 4096 * 4096


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(image: Array) -> bytes:
    height, width, channels = image.shape
    differences = np.diff(image[..., _BGRA_OF_RGBA[:channels]], axis=1, prepend=np.uint8(0))
    rows = np.insert(differences.reshape(height, -1), 0, _SUB, axis=1)
    header = _HEADER.pack(width, height, 8, _COLOUR_TYPES[channels], 0, 0, 0)
    chunks = _chunk(b"IHDR", header), _chunk(b"IDAT", zlib.compress(rows.tobytes())), _chunk(b"IEND", b"")
    return _SIGNATURE + b"".join(chunks)


def decode(data: bytes, unfilter: Callable[[Array, int], object]) -> Pixels | None:
    """None unless it is sound, of 8 bits, in colour and not interlaced. `unfilter` works on rows in place."""
    chunks, at = {b"IHDR": b"", b"IDAT": b""}, len(_SIGNATURE)
    try:
        while b"IEND" not in chunks:
            length, kind = struct.unpack_from(">I4s", data, at)
            body = data[at + 8 : at + 8 + length]
            if not data.startswith(_chunk(kind, body), at):
                return None
            chunks[kind] = chunks.get(kind, b"") + body
            at += length + 12
        width, height, bits, colour_type, *methods = _HEADER.unpack(chunks[b"IHDR"])
        if bits != 8 or colour_type not in (2, 6) or any(methods) or not 0 < width * height <= _MOST_PIXELS:
            return None
        channels = 3 if colour_type == 2 else 4
        filtered = zlib.decompressobj().decompress(chunks[b"IDAT"], height * (1 + width * channels))
        rows = np.frombuffer(filtered, np.uint8).reshape(height, 1 + width * channels).copy()
    except (struct.error, zlib.error, ValueError):
        return None
    unfilter(rows, channels)
    return np.ascontiguousarray(rows[:, 1:].reshape(height, width, channels)[..., _BGRA_OF_RGBA[:channels]])
