"""The recogniser's speed beside a stock YOLO11n: `python -m benchmarks.vision` (needs the train extra)."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from datasets.samples import HANDS
from datasets.scenes.pictures import hand_picture, laid_out_picture, table_picture
from datasets.scenes.slant import slanted
from datasets.sources import load_image, shared_folder
from vision.decks.teaching import TaughtDeck, cut_card, laid_out
from vision.geometry import Array
from vision.names import SPANISH
from vision.photo import Photo
from vision.pixels import encode_jpeg
from vision.recogniser import Recogniser

_EXPORT = """
import sys, torch
from ultralytics.nn.tasks import DetectionModel
model = DetectionModel("yolo11n.yaml", verbose=False).eval().fuse(verbose=False)
model.model[-1].export, model.model[-1].format = True, "onnx"
torch.onnx.export(model, torch.zeros(1, 3, 640, 640), sys.argv[1], input_names=["images"], dynamo=False)
"""


def stock_reader() -> Callable[[bytes], object]:
    """A plain decode and one pass, with no post-processing."""
    import onnxruntime  # Only now that `vision` has switched its telemetry off.

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "stock.onnx"
        environment = os.environ | {"YOLO_OFFLINE": "true"}
        subprocess.run([sys.executable, "-W", "ignore", "-c", _EXPORT, path], check=True, env=environment)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry(
            "session.force_spinning_stop", "1"
        )  # Or it would slow the next timing.
        session = onnxruntime.InferenceSession(path.read_bytes(), options)

    def read(data: bytes) -> object:
        image = np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
        return session.run(None, {"images": cv2.dnn.blobFromImage(image, 1 / 255, (640, 640), swapRB=True)})

    return read


def milliseconds(*jobs: Callable[[], object], runs: int = 15) -> list[float]:
    """The median of each job, taken in turns so that all meet the same conditions."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(runs + 1):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken[1:]) for taken in times]


def twelve_megapixels(image: Array) -> bytes:
    """Enlarged to 4000x3000, with a sensor's noise so that the file is as heavy as a phone's."""
    margin = (
        max(0, image.shape[0] * 4 // 3 - image.shape[1]) // 2,
        max(0, image.shape[1] * 3 // 4 - image.shape[0]) // 2,
    )
    padded = cv2.copyMakeBorder(image, margin[1], margin[1], margin[0], margin[0], cv2.BORDER_REPLICATE)
    large = cv2.resize(padded, (4000, 3000), interpolation=cv2.INTER_CUBIC)
    return encode_jpeg(cv2.add(large, np.random.default_rng(0).integers(0, 8, large.shape, np.uint8)), 90)


def main() -> None:
    recogniser, stock = Recogniser(), stock_reader()

    def read(data: bytes) -> object:
        return recogniser.read(Photo(data))

    hand = hand_picture(HANDS["chinchon"][0])
    pictures = {"a drawn hand": hand}
    for name in ("cloth-13", "cloth-03", "home-2"):
        if (path := shared_folder() / f"photos/table/{name}.jpg").exists():
            pictures[name] = load_image(path)
    for name, picture in pictures.items():
        data = twelve_megapixels(picture)
        ours, theirs, decoding = milliseconds(
            *(partial(job, data) for job in (read, stock, lambda data: Photo(data).pixels(1000)))
        )
        print(
            f"12 MP, {name} ({len(data) / 1e6:.1f} MB): {ours:.0f} ms, {decoding:.0f} of them decoding; "
            f"stock {theirs:.0f} ms; ratio {ours / theirs:.2f} (limit 0.5, aim 0.35)"
        )
    table = twelve_megapixels(slanted(table_picture(HANDS["chinchon"]), 50, (2000, 1500)))
    ours, theirs = milliseconds(partial(read, table), partial(stock, table))
    print(
        f"12 MP, four hands from a chair: {ours:.0f} ms; stock {theirs:.0f} ms; "
        f"ratio {ours / theirs:.2f} (limit 3)"
    )
    frame = encode_jpeg(slanted(hand, 55, (1280, 720)), 85)
    plane = recogniser.read(Photo(frame)).plane
    first, later = milliseconds(partial(read, frame), lambda: recogniser.read(Photo(frame), plane=plane))
    print(f"a slanted 720p frame of one hand: {first:.0f} ms; with its plane kept, {later:.0f} ms")
    lesson = encode_jpeg(laid_out_picture(" ".join(SPANISH[:24])), 85)

    def teach() -> TaughtDeck:
        photo = Photo(lesson)
        cards = laid_out(recogniser, photo, "chinchon").cards
        deck = TaughtDeck("chinchon", [(card.card, cut_card(photo, card.quad)) for card in cards])
        recogniser.warm_up(deck)
        return deck

    deck = teach()
    teaching, taught = milliseconds(
        teach, lambda: recogniser.read(Photo(frame), deck=deck, plane=plane), runs=5
    )
    print(f"teaching 24 cards: {teaching:.0f} ms (target 10000); that frame with them: {taught:.0f} ms")


if __name__ == "__main__":
    main()
