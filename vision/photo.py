"""A photo as it comes from a phone, a webcam or a file: checked at once, decoded only as large as needed."""

from __future__ import annotations

import io
import struct
import threading
import warnings
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from vision.photo_formats import Format, format_of, is_whole

Pixels = NDArray[np.uint8]
PhotoFault = Literal["empty", "not_image", "cut_off", "damaged", "too_large", "too_many_pixels"]

MAX_BYTES = 40 * 1024 * 1024
MAX_PIXELS = 120_000_000
STORED_SIDE = 2000

_MESSAGES: dict[PhotoFault, str] = {
    "empty": "the file is empty",
    "not_image": "this is not a JPEG, PNG, WebP or HEIC picture",
    "cut_off": "the picture is cut off: copy or send it again",
    "damaged": "the picture is damaged and cannot be decoded",
    "too_large": f"the file is over {MAX_BYTES >> 20} MB",
    "too_many_pixels": f"the picture is over {MAX_PIXELS // 10**6} megapixels",
}
_DECODER_ERRORS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error, cv2.error)
_JPEG_FLAGS = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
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
#: What shows through transparent parts: a grey that neither white nor black cards vanish against.
_BACKDROP = (110, 110, 110)
_STRIP_ROWS = 256
#: Only JPEG can be decoded at a reduced size. The others take turns, to bound the memory in use.
_FULL_DECODE = threading.Lock()

# A phone's malformed EXIF block is no reason to trouble anyone.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")


class PhotoError(ValueError):
    """A file that cannot be used as a photo. `code` names the cause."""

    def __init__(self, code: PhotoFault) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        return _MESSAGES[self.code]


class Photo:
    """A JPEG, PNG, WebP or HEIC picture. Making one checks the file's structure and decodes nothing."""

    #: Width and height when upright.
    size: tuple[int, int]

    def __init__(self, data: bytes) -> None:
        if not data:
            raise PhotoError("empty")
        if len(data) > MAX_BYTES:
            raise PhotoError("too_large")
        kind = format_of(data)
        if kind is None:
            raise PhotoError("not_image")
        if not is_whole(data, kind):
            raise PhotoError("cut_off")
        try:
            header = _open(data, kind)
        except _DECODER_ERRORS as error:
            raise PhotoError("damaged") from error
        if header.width * header.height > MAX_PIXELS:
            raise PhotoError("too_many_pixels")
        self._data = data
        self._kind = kind
        self._is_plain_jpeg = kind == "JPEG" and header.mode != "CMYK"
        self._orientation = _orientation(header)
        self._decoded: dict[int, Pixels] = {}
        self.size = (header.height, header.width) if self._orientation >= 5 else header.size

    @classmethod
    def from_file(cls, path: str | Path) -> Photo:
        with Path(path).open("rb") as file:
            return cls(file.read(MAX_BYTES + 1))

    @classmethod
    def from_pixels(cls, bgr: NDArray[Any]) -> Photo:
        """Wrap a frame that is decoded already."""
        if bgr.dtype != np.uint8 or bgr.ndim != 3 or bgr.shape[2] != 3 or not bgr.size:
            raise ValueError(f"expected BGR pixels of uint8, got {bgr.dtype} of shape {bgr.shape}")
        photo = cls.__new__(cls)
        photo.size = (bgr.shape[1], bgr.shape[0])
        photo._decoded = {1: np.ascontiguousarray(bgr)}
        return photo

    def pixels(self, min_side: int | None = None) -> Pixels:
        """Upright BGR pixels at 1/8, 1/4, 1/2 or full size: the least whose long side reaches `min_side`.

        The array is shared between calls: copy it before drawing on it.
        """
        factor = self._factor(min_side)
        if factor not in self._decoded:
            if not any(known < factor for known in self._decoded):
                # A full decode costs the same whatever is kept of it, so keep enough never to repeat it.
                first = factor if self._kind == "JPEG" else min(factor, self._factor(STORED_SIDE))
                self._decoded[first] = self._decode(first)
            source = self._decoded[max(known for known in self._decoded if known <= factor)]
            self._decoded[factor] = _resized(source, _reduced(self.size, factor))
        return self._decoded[factor]

    def stored_copy(self) -> bytes:
        """An upright JPEG of at most 2000 pixels a side, with no metadata and so no location."""
        scale = min(1.0, STORED_SIDE / max(self.size))
        width, height = (max(1, round(side * scale)) for side in self.size)
        return encode_jpeg(_resized(self.pixels(STORED_SIDE), (width, height)))

    def _factor(self, min_side: int | None) -> int:
        if min_side is None:
            return 1
        return next((k for k in (8, 4, 2) if max(_reduced(self.size, k)) >= min_side), 1)

    def _decode(self, factor: int) -> Pixels:
        pixels: NDArray[Any] | None
        try:
            if self._is_plain_jpeg:
                flags = _JPEG_FLAGS[factor] | cv2.IMREAD_IGNORE_ORIENTATION
                pixels = cv2.imdecode(np.frombuffer(self._data, np.uint8), flags)
            else:
                with _FULL_DECODE, _open(self._data, self._kind) as image:
                    pixels = _decode_with_pillow(image, factor)
        except _DECODER_ERRORS as error:
            raise PhotoError("damaged") from error
        if pixels is None:
            raise PhotoError("damaged")
        rotation, mirror = _TURNS[self._orientation]
        if rotation is not None:
            pixels = cv2.rotate(pixels, rotation)
        return np.asarray(cv2.flip(pixels, 1) if mirror else pixels, np.uint8)


def encode_jpeg(bgr: NDArray[Any], quality: int = 88) -> bytes:
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _open(data: bytes, kind: Format) -> Image.Image:
    """Read the header with the one decoder that fits, which leaves Pillow's global settings alone."""
    file = io.BytesIO(data)
    match kind:
        case "JPEG":
            return JpegImagePlugin.JpegImageFile(file)
        case "PNG":
            return PngImagePlugin.PngImageFile(file)
        case "WebP":
            return WebPImagePlugin.WebPImageFile(file)
        case "HEIC":
            from pillow_heif import HeifImageFile

            return HeifImageFile(file)


def _orientation(header: Image.Image) -> int:
    try:
        # Not `header.getexif()`: for a PNG, that decodes the whole picture.
        value = Image.Image.getexif(header).get(ExifTags.Base.Orientation)
    except _DECODER_ERRORS:
        return 1
    return value if isinstance(value, int) and value in _TURNS else 1


def _reduced(size: tuple[int, int], factor: int) -> tuple[int, int]:
    return -(-size[0] // factor), -(-size[1] // factor)


def _resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    if pixels.shape[1::-1] == size:
        return pixels
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def _decode_with_pillow(image: Image.Image, factor: int) -> Pixels:
    width, height = _reduced(image.size, factor)
    if image.format == "JPEG":
        full_width = image.width
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
        factor //= round(full_width / image.width)
    # Converting strip by strip spares further full-size copies of a 50-megapixel picture.
    strips = [
        np.asarray(
            _to_rgb(image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))).reduce(factor)
        )
        for top in range(0, image.height, _STRIP_ROWS)
    ]
    image.close()
    return _resized(np.asarray(cv2.cvtColor(np.vstack(strips), cv2.COLOR_RGB2BGR), np.uint8), (width, height))


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, _BACKDROP)
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    return image.convert("RGB")
