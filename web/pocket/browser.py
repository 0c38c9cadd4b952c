"""The browser's side of pixels and networks, and its way in to the app. This runs only under Pyodide.

`browser_js` is what site/python.js provides. Arrays cross over as views of Python's own memory.
"""

import io
import json
from pathlib import Path
from typing import Any, NamedTuple

import browser_js
import numpy as np

from vision import pixels
from vision.geometry import Array
from vision.pixels import Colour, Format, Header, Pixels, Size, UndecodableError
from vision.recogniser import Recogniser
from web.pocket import png
from web.pocket.app import Pocket


def _filled(operation: Any, image: Array, size: Size, *arguments: object) -> Pixels:
    """A new picture of that size, as one of the loops in site/pixels.js fills it."""
    made = np.empty((size[1], size[0], *image.shape[2:]), np.uint8)
    operation(np.ascontiguousarray(image, np.uint8), made, *arguments)
    return made


class _Ahead(NamedTuple):
    """The photo of the request in hand, which site/waiting.js decodes before the request runs."""

    file: bytes
    size: Size
    image: Pixels


class BrowserPixels:
    """A `vision.pixels.Backend`."""

    _ahead: _Ahead | None = None

    def expect(self, file: Any, size: Any, shape: Any) -> None:
        self._ahead = _Ahead(file.to_bytes(), (size[0], size[1]), np.empty(tuple(shape), np.uint8))

    def take_strip(self, strip: Any, at: int) -> None:
        if self._ahead:
            strip.assign_to(self._ahead.image.reshape(-1)[at : at + strip.length])

    def forget(self) -> None:
        self._ahead = None

    def read_header(self, data: bytes, kind: Format) -> Header:
        size = self._ahead.size if self._ahead and self._ahead.file == data else browser_js.measure(data)
        if size is None:
            raise UndecodableError
        return Header(kind, (size[0], size[1]))

    def decode(self, data: bytes, header: Header, factor: int) -> Pixels:
        width, height = pixels.reduced(header.size, factor)
        if self._ahead and self._ahead.file == data and self._ahead.image.shape[1] >= width:
            return pixels.average(self._ahead.image, (width, height))
        image = np.empty((height, width, 3), np.uint8)
        if not browser_js.decode(data, image, factor, pixels.BACKDROP):
            raise UndecodableError
        return image

    def with_end_marker(self, jpeg: bytes) -> bytes | None:
        """A browser draws half a file without a word, so one with no end is never trusted."""
        return None

    def decode_png(self, data: bytes) -> Pixels | None:
        return png.decode(data, browser_js.unfilter)

    def encode_png(self, image: Array) -> bytes:
        return png.encode(image)

    def encode_jpeg(self, image: Array, quality: int) -> bytes:
        return bytes(browser_js.encode(np.ascontiguousarray(image), quality).to_bytes())

    def average(self, image: Array, size: Size) -> Pixels:
        return _filled(browser_js.average, image, size)

    def resize(self, image: Array, size: Size) -> Pixels:
        across, down = image.shape[1] / size[0], image.shape[0] / size[1]
        return self.warp(
            image, np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2]]), size, None
        )

    def warp(self, image: Array, to_source: Array, size: Size, border: Colour | None) -> Pixels:
        matrix = np.eye(3)
        matrix[: len(to_source)] = to_source
        colour = None if border is None else np.array([*border, 0, 0, 0], np.uint8)
        return _filled(browser_js.warp, image, size, matrix, colour)

    def blur(self, image: Array, sigma: float) -> Pixels:
        return _filled(browser_js.blur, image, (image.shape[1], image.shape[0]), sigma)


class BrowserNetwork:
    """A `vision.detect.network.Network`, run by ONNX Runtime's WebAssembly."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __call__(self, **inputs: Array) -> Array:
        arrays = [np.ascontiguousarray(array) for array in inputs.values()]
        output = browser_js.run_network(str(self._path), " ".join(inputs), *arrays)
        values = np.empty(tuple(output.shape), np.float32)
        output.values.assign_to(values.reshape(-1))
        return values


backend = BrowserPixels()
pixels.use(backend)
recogniser = Recogniser(open_network=BrowserNetwork)


def open_pocket(folder: str, root: str) -> Pocket:
    return Pocket(folder, root, recogniser)


def answer(pocket: Pocket, request: Any, write: Any) -> str:
    """Hands the answer's body to `write` piece by piece, and gives its status and headers as JSON."""
    body = io.BytesIO(request.body.to_bytes())
    status, headers, chunks = pocket.answer(request.method, request.path, request.headers.to_py(), body)
    try:
        for chunk in chunks:
            write(chunk)
    finally:
        backend.forget()
        if hasattr(chunks, "close"):
            chunks.close()
    return json.dumps({"status": status, "headers": headers})
