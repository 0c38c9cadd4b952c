"""The laptop's backend for `vision.pixels`."""

from __future__ import annotations

import cv2
import numpy as np

from vision.geometry import Array
from vision.pixels import Colour, Pixels, Size
from vision.pixels.decoders import decode, read_header, with_end_marker

__all__ = [
    "average",
    "blur",
    "decode",
    "decode_png",
    "encode_jpeg",
    "encode_png",
    "read_header",
    "resize",
    "warp",
    "with_end_marker",
]


def decode_png(data: bytes) -> Pixels | None:
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None or image.dtype != np.uint8 or image.ndim != 3:
        return None
    return np.asarray(image, np.uint8)


def encode_png(image: Array) -> bytes:
    return cv2.imencode(".png", image)[1].tobytes()


def encode_jpeg(image: Array, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def average(image: Array, size: Size) -> Pixels:
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA))


def resize(image: Array, size: Size) -> Pixels:
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR))


def warp(image: Array, to_source: Array, size: Size, border: Colour | None) -> Pixels:
    warp_by = cv2.warpAffine if len(to_source) == 2 else cv2.warpPerspective
    mode = cv2.BORDER_REPLICATE if border is None else cv2.BORDER_CONSTANT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(warp_by(image, to_source, size, flags=flags, borderMode=mode, borderValue=border or 0))


def blur(image: Array, sigma: float) -> Pixels:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma))
