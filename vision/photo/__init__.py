"""A photo as it comes from a phone, a webcam or a file: checked at once, decoded only as large as needed."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.errors import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS, PhotoError
from vision.photo.formats import format_of, is_whole
from vision.pixels import (
    Pixels,
    UndecodableError,
    average,
    decode,
    encode_jpeg,
    read_header,
    reduced,
    with_end_marker,
)

#: Above MAX_PIXELS. It leaves 12.5 of 200 megapixels, which is what such a phone saves by default.
_LEAST_REDUCTION = 4
STORED_SIDE = 2000


class Photo:
    """A JPEG, PNG, WebP, HEIC or AVIF picture. Making one checks the file's structure.

    Nothing is decoded until it is asked for, except to see that a JPEG with no end marker is all there.
    """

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
        whole = is_whole(data, kind)
        if not whole and kind != "JPEG":
            raise PhotoError("cut_off")
        try:
            header = read_header(data, kind)
        except UndecodableError as error:
            raise PhotoError("damaged" if whole else "cut_off") from error
        if header.size[0] * header.size[1] > (MAX_JPEG_PIXELS if header.streams else MAX_PIXELS):
            raise PhotoError("too_many_pixels")
        complete = data if whole else with_end_marker(data)
        if complete is None:
            raise PhotoError("cut_off")
        self._data = complete
        self._header = header
        self._decoded: dict[int, Pixels] = {}
        self.size = header.size

    @classmethod
    def from_file(cls, path: str | Path) -> Photo:
        with Path(path).open("rb") as file:
            return cls(file.read(MAX_BYTES + 1))

    @classmethod
    def from_pixels(cls, bgr: NDArray[Any]) -> Photo:
        """Wrap a frame that is decoded already: BGR, or else grey or BGRA, as OpenCV gives them."""
        if bgr.dtype == np.uint8 and bgr.size and bgr.ndim > 1 and bgr.shape[2:] in ((), (1,), (4,)):
            bgr = bgr[..., :3] if bgr.shape[2:] == (4,) else np.dstack([bgr] * 3)
        if bgr.dtype != np.uint8 or bgr.ndim != 3 or bgr.shape[2] != 3 or not bgr.size:
            raise ValueError(f"expected BGR pixels of uint8, got {bgr.dtype} of shape {bgr.shape}")
        photo = cls.__new__(cls)
        photo.size = (bgr.shape[1], bgr.shape[0])
        photo._decoded = {1: np.ascontiguousarray(bgr)}
        return photo

    def pixels(self, min_side: int | None = None) -> Pixels:
        """Upright BGR pixels at 1/8, 1/4, 1/2 or full size: the least whose long side reaches `min_side`.

        A picture over MAX_PIXELS comes at 1/4 at most. The array is shared between calls: copy it
        before drawing on it.
        """
        factor = self._factor(min_side)
        if factor not in self._decoded:
            if not any(known < factor for known in self._decoded):
                # A full decode costs the same whatever is kept of it, so keep enough never to repeat it.
                first = factor if self._header.kind == "JPEG" else min(factor, self._factor(STORED_SIDE))
                self._decoded[first] = self._decode(first)
            source = self._decoded[max(known for known in self._decoded if known <= factor)]
            self._decoded[factor] = average(source, reduced(self.size, factor))
        return self._decoded[factor]

    def stored_copy(self) -> bytes:
        """An upright JPEG of at most 2000 pixels a side, with no metadata and so no location."""
        scale = min(1.0, STORED_SIDE / max(self.size))
        width, height = (max(1, round(side * scale)) for side in self.size)
        return encode_jpeg(average(self.pixels(STORED_SIDE), (width, height)))

    def _factor(self, min_side: int | None) -> int:
        least = _LEAST_REDUCTION if self.size[0] * self.size[1] > MAX_PIXELS else 1
        enough = (k for k in (8, 4, 2) if min_side is not None and max(reduced(self.size, k)) >= min_side)
        return max(least, next(enough, 1))

    def _decode(self, factor: int) -> Pixels:
        try:
            return decode(self._data, self._header, factor)
        except UndecodableError as error:
            raise PhotoError("damaged") from error
