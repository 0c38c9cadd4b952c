"""For each format, the decoder that takes the least time and memory."""

from __future__ import annotations

import io
import struct
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import AvifImagePlugin, ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from vision.photo.formats import Format

DECODER_ERRORS = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    LookupError,
    RuntimeError,
    struct.error,
    cv2.error,
)

_JPEG_FLAGS = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
#: Called directly, these leave Pillow's process-wide limit on pixels out of it.
_PILLOW_READERS: dict[Format, Callable[[io.BytesIO], Image.Image]] = {
    "JPEG": JpegImagePlugin.JpegImageFile,
    "PNG": PngImagePlugin.PngImageFile,
    "WebP": WebPImagePlugin.WebPImageFile,
    "AVIF": AvifImagePlugin.AvifImageFile,
}
#: What shows through transparent parts: a grey that neither white nor black cards vanish against.
_BACKDROP = 110
_STRIP_ROWS = 256
#: Only JPEG can be decoded at a reduced size. The others take turns, to bound the memory in use.
_FULL_DECODE = threading.Lock()

# A phone's malformed EXIF block is no reason to trouble anyone.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")


class Header(NamedTuple):
    kind: Format
    width: int
    height: int
    #: As in EXIF, from 1 to 8.
    orientation: int
    #: Whether it can be decoded at a reduced size without ever being held whole.
    streams: bool = False


def read_header(data: bytes, kind: Format) -> Header:
    if kind == "HEIC":
        width, height = _open_heic(data).size
        return Header(kind, width, height, 1)  # libheif stands the picture upright itself
    if kind == "HEIF sequence":
        with _open_sequence(data) as video:  # and so does OpenCV here
            size = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
        return Header(kind, int(size[0]), int(size[1]), 1)
    image = _PILLOW_READERS[kind](io.BytesIO(data))
    streams = kind == "JPEG" and not image.info.get("progressive")
    return Header(kind, image.width, image.height, _orientation(image), streams)


def decode(data: bytes, header: Header, factor: int) -> NDArray[Any]:
    """BGR pixels at 1/`factor` of the size, with the orientation still to be applied."""
    if header.kind == "JPEG":
        return _with_opencv(data, _JPEG_FLAGS[factor] | cv2.IMREAD_IGNORE_ORIENTATION)
    size = reduced((header.width, header.height), factor)
    with _FULL_DECODE:
        if header.kind in ("PNG", "AVIF"):
            return _with_pillow(data, header.kind, factor)
        if header.kind == "HEIF sequence":
            return resized(_first_frame(data), size)
        if header.kind == "WebP":
            return _opaque(resized(_with_opencv(data, cv2.IMREAD_UNCHANGED), size))
        pixels = resized(np.asarray(_open_heic(data)), size)
        return _opaque(cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels)


def reduced(size: tuple[int, int], factor: int) -> tuple[int, int]:
    """Rounded up, as a JPEG decoder does."""
    return -(-size[0] // factor), -(-size[1] // factor)


def resized(pixels: NDArray[Any], size: tuple[int, int]) -> NDArray[Any]:
    return pixels if pixels.shape[1::-1] == size else cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _orientation(image: Image.Image) -> int:
    try:
        # Not `image.getexif()`: for a PNG, that decodes the whole picture.
        value = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
    except DECODER_ERRORS:
        return 1
    return value if isinstance(value, int) and 1 <= value <= 8 else 1


def _open_heic(data: bytes) -> Any:
    from pillow_heif import open_heif

    return open_heif(data, bgr_mode=True)


@contextmanager
def _open_sequence(data: bytes) -> Iterator[cv2.VideoCapture]:
    """pillow-heif reads only still pictures. A sequence is laid out as an MP4 video is."""
    stream: Any = io.BytesIO(data)
    video = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, [])
    try:
        if min(video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)) < 1:
            raise ValueError("OpenCV finds no pictures in it")
        yield video
    finally:
        video.release()


def _first_frame(data: bytes) -> NDArray[Any]:
    with _open_sequence(data) as video:
        found, pixels = video.read()
    if not found:
        raise ValueError("OpenCV cannot decode it")
    return pixels


def _with_opencv(data: bytes, flags: int) -> NDArray[Any]:
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if pixels is None:
        raise ValueError("OpenCV cannot decode it")
    return pixels


def _with_pillow(data: bytes, kind: Format, factor: int) -> NDArray[Any]:
    # OpenCV's libpng prints warnings about ordinary files, and only some of its builds have AVIF. Converting
    # strip by strip spares further full-size copies of a 50-megapixel picture.
    image = _PILLOW_READERS[kind](io.BytesIO(data))
    strips = []
    for top in range(0, image.height, _STRIP_ROWS):
        strip = image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        bgra = cv2.cvtColor(np.asarray(strip.convert("RGBA")), cv2.COLOR_RGBA2BGRA)
        strips.append(_opaque(resized(bgra, reduced(strip.size, factor))))
    image.close()
    return np.vstack(strips)


def _opaque(pixels: NDArray[Any]) -> NDArray[Any]:
    if pixels.shape[2] == 3:
        return np.ascontiguousarray(pixels)
    bgr = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)
    if pixels[..., 3].min() == 255:
        return bgr
    alpha = cv2.cvtColor(cv2.extractChannel(pixels, 3), cv2.COLOR_GRAY2BGR)
    return cv2.add(
        cv2.multiply(bgr, alpha, scale=1 / 255),
        cv2.convertScaleAbs(cv2.bitwise_not(alpha), alpha=_BACKDROP / 255),
    )
