"""For each format, the decoder that takes the least time and memory."""

from __future__ import annotations

import io
import struct
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import AvifImagePlugin, ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from vision.photo.jpeg import END, has_every_scan, scans
from vision.pixels import BACKDROP, Format, Header, Pixels, UndecodableError, average, reduced

_DECODER_ERRORS = (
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
#: EXIF orientation -> the rotation, then whether to mirror, that stands the picture upright.
_TURNS = {
    1: (None, False),
    2: (None, True),
    3: (cv2.ROTATE_180, False),
    4: (cv2.ROTATE_180, True),
    5: (cv2.ROTATE_90_CLOCKWISE, True),
    6: (cv2.ROTATE_90_CLOCKWISE, False),
    7: (cv2.ROTATE_90_COUNTERCLOCKWISE, True),
    8: (cv2.ROTATE_90_COUNTERCLOCKWISE, False),
}
#: libjpeg reads up to 8 bytes ahead. These are 64 set bits, which are no Huffman code.
_READ_AHEAD = b"\xff\x00" * 8
_STRIP_ROWS = 256
#: Only JPEG can be decoded at a reduced size. The others take turns, to bound the memory in use.
_FULL_DECODE = threading.Lock()

# A phone's malformed EXIF block is no reason to trouble anyone.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except _DECODER_ERRORS as error:
        raise UndecodableError from error


@_decoding()
def read_header(data: bytes, kind: Format) -> Header:
    if kind == "HEIC":
        return Header(kind, _open_heic(data).size)  # libheif stands the picture upright itself
    if kind == "HEIF sequence":
        with _open_sequence(data) as video:  # and so does OpenCV here
            size = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
        return Header(kind, (int(size[0]), int(size[1])))
    image = _PILLOW_READERS[kind](io.BytesIO(data))
    orientation = _orientation(image)
    upright = (image.height, image.width) if orientation >= 5 else image.size
    return Header(kind, upright, orientation, streams=kind == "JPEG" and not image.info.get("progressive"))


@_decoding()
def decode(data: bytes, header: Header, factor: int) -> Pixels:
    pixels = _as_stored(data, header, factor)
    rotation, mirror = _TURNS[header.orientation]
    if rotation is not None:
        pixels = cv2.rotate(pixels, rotation)
    return np.asarray(cv2.flip(pixels, 1) if mirror else pixels, np.uint8)


def with_end_marker(jpeg: bytes) -> bytes | None:
    data = jpeg.removesuffix(b"\xff")
    try:
        image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
        if not has_every_scan(data, len(image.getbands())):
            return None
        if len(list(scans(data))) == 1:
            _jpeg_bytes(data + _READ_AHEAD, 8)  # Pillow raises if the rows run out
        # With several scans no row comes out before the end marker, and then all do. If the last scan
        # is whole, it makes no difference what follows it.
        elif _jpeg_bytes(data + END, 2) != _jpeg_bytes(data + b"\x55" * 256 + END, 2):
            return None
    except OSError:
        return None
    return data + END


def _jpeg_bytes(data: bytes, factor: int) -> bytes:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return image.tobytes()


def _as_stored(data: bytes, header: Header, factor: int) -> NDArray[Any]:
    """BGR pixels at 1/`factor` of the size, with the orientation still to be applied."""
    if header.kind == "JPEG":
        return _with_opencv(data, _JPEG_FLAGS[factor] | cv2.IMREAD_IGNORE_ORIENTATION)
    width, height = reduced(header.size, factor)
    size = (height, width) if header.orientation >= 5 else (width, height)
    with _FULL_DECODE:
        if header.kind in ("PNG", "AVIF"):
            return _with_pillow(data, header.kind, factor)
        if header.kind == "HEIF sequence":
            return average(_first_frame(data), size)
        if header.kind == "WebP":
            return _opaque(average(_with_opencv(data, cv2.IMREAD_UNCHANGED), size))
        pixels = average(np.asarray(_open_heic(data)), size)
        return _opaque(cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels)


def _orientation(image: Image.Image) -> int:
    try:
        # Not `image.getexif()`: for a PNG, that decodes the whole picture.
        value = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
    except _DECODER_ERRORS:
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
        strips.append(_opaque(average(bgra, reduced(strip.size, factor))))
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
        cv2.convertScaleAbs(cv2.bitwise_not(alpha), alpha=BACKDROP / 255),
    )
