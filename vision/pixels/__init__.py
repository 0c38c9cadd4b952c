"""All work on pixels: decoding, encoding, resizing, warping and blurring.

Pictures are arrays of uint8, grey, BGR or BGRA. A `Backend` does the work. It is OpenCV, loaded on first
use, unless `use` has named another, as a phone's browser does.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from vision.geometry import Array

Pixels = NDArray[np.uint8]
#: Width and height.
Size = tuple[int, int]
Colour = tuple[int, ...]
Format = Literal["JPEG", "PNG", "WebP", "HEIC", "AVIF", "HEIF sequence"]

#: What shows through a photo's transparent parts: a grey that neither white nor black cards vanish against.
BACKDROP = 110
_GREY_OF_BGR = np.array([0.114, 0.587, 0.299], np.float32)


class UndecodableError(ValueError):
    """The file is damaged."""


class Header(NamedTuple):
    kind: Format
    #: When upright.
    size: Size
    #: As in EXIF, from 1 to 8.
    orientation: int = 1
    #: Whether it can be decoded at a reduced size without ever being held whole.
    streams: bool = False


class Backend(Protocol):
    """The functions of the same names below say what each does."""

    def read_header(self, data: bytes, kind: Format) -> Header: ...
    def decode(self, data: bytes, header: Header, factor: int) -> Pixels: ...
    def with_end_marker(self, jpeg: bytes) -> bytes | None: ...
    def decode_png(self, data: bytes) -> Pixels | None: ...
    def encode_png(self, image: Array) -> bytes: ...
    def encode_jpeg(self, image: Array, quality: int) -> bytes: ...
    def average(self, image: Array, size: Size) -> Pixels: ...
    def resize(self, image: Array, size: Size) -> Pixels: ...
    def warp(self, image: Array, to_source: Array, size: Size, border: Colour | None) -> Pixels: ...
    def blur(self, image: Array, sigma: float) -> Pixels: ...


_chosen: Backend | None = None


def use(backend: Backend) -> None:
    global _chosen
    _chosen = backend


def _backend() -> Backend:
    if _chosen is not None:
        return _chosen
    from vision.pixels import opencv

    return opencv


def read_header(data: bytes, kind: Format) -> Header:
    """Raises UndecodableError."""
    return _backend().read_header(data, kind)


def decode(data: bytes, header: Header, factor: int) -> Pixels:
    """Upright BGR pixels, `reduced` by a factor of 1, 2, 4 or 8. Raises UndecodableError."""
    return _backend().decode(data, header, factor)


def with_end_marker(jpeg: bytes) -> bytes | None:
    """The file with the end marker that it lacks, or None if some of the picture is missing too."""
    return _backend().with_end_marker(jpeg)


def decode_png(data: bytes) -> Pixels | None:
    """Exactly what `encode_png` was given, or None for any file but a BGR or BGRA picture of 8 bits."""
    return _backend().decode_png(data)


def encode_png(image: Array) -> bytes:
    return _backend().encode_png(image)


def encode_jpeg(image: Array, quality: int = 88) -> bytes:
    return _backend().encode_jpeg(image, quality)


def average(image: Array, size: Size) -> Pixels:
    """Made smaller: each pixel is the mean of those that it covers."""
    if image.shape[1::-1] == size:
        return image
    return _backend().average(image, size)


def resize(image: Array, size: Size) -> Pixels:
    """Bilinear, so it aliases when it shrinks by much. `shrunk` does not."""
    return _backend().resize(image, size)


def warp(image: Array, to_source: Array, size: Size, border: Colour | None = None) -> Pixels:
    """Bilinear. `to_source` is a 2x3 or 3x3 matrix from the new picture's pixels to those of `image`.

    What lies outside `image` is of the `border` colour, or else of the nearest pixel's.
    """
    return _backend().warp(image, to_source, size, border)


def blur(image: Array, sigma: float) -> Pixels:
    """Gaussian."""
    return _backend().blur(image, sigma)


def reduced(size: Size, factor: int) -> Size:
    """Rounded up, as a JPEG decoder does."""
    return -(-size[0] // factor), -(-size[1] // factor)


def halved(image: Array) -> Pixels:
    width, height = image.shape[1] // 2, image.shape[0] // 2
    return average(image[: 2 * height, : 2 * width], (width, height))


def shrunk(image: Array, size: Size) -> Pixels:
    """Resized without aliasing. Exact halving is many times quicker than averaging by any other factor."""
    while image.shape[1] > 1.9 * size[0] and min(image.shape[:2]) > 1:
        image = halved(image)
    return resize(image, size)


def grey(bgr: Array) -> Pixels:
    return np.asarray(bgr @ _GREY_OF_BGR + 0.5, np.uint8)
