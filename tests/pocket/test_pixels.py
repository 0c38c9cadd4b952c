"""The browser's side of vision.pixels, and its networks, held to the laptop's."""

import base64
import io
import json
import pickle

import numpy as np
import pytest
from PIL import Image

from datasets.scenes.pictures import hand_picture
from vision import pixels
from vision.photo import Photo
from vision.recogniser import Recogniser

#: The same text is run on both sides. A case is a picture, and how far it may differ at most and on average.
CASES = """
import numpy as np
from vision import pixels
from vision.errors import PhotoError
from vision.photo import Photo

def refusal(data):
    try:
        Photo(data).pixels()
    except PhotoError as error:
        return np.frombuffer(error.code.encode(), np.uint8)

def cases(files):
    bgr = pixels.decode_png(files["bgr.png"])
    bgra = pixels.decode_png(files["bgra.png"])
    yield "png", bgr, 0, 0
    yield "png with alpha and every filter", bgra, 0, 0
    yield "png written", pixels.decode_png(pixels.encode_png(bgra)), 0, 0
    turned = np.array([[0.9, 0.3, -20], [-0.3, 0.9, 40]])
    slanted = np.array([[1.2, 0.1, -30], [0.05, 1.1, -20], [0.0004, 0.0011, 1]])
    for kind, image in (("grey", pixels.grey(bgr)), ("bgr", bgr), ("bgra", bgra)):
        for size in ((160, 120), (107, 53), (80, 60)):
            yield f"average {kind} {size}", pixels.average(image, size), 1, 0.3
        for size in ((200, 171), (500, 333)):
            yield f"resize {kind} {size}", pixels.resize(image, size), 2, 0.3
        for sigma in (0.7, 1.5):
            yield f"blur {kind} {sigma}", pixels.blur(image, sigma), 2, 0.3
        for matrix in (turned, slanted):
            for border in (None, (90, 20, 200)):
                # OpenCV 4 places a sample to a 32nd of a pixel, which shows at a sharp edge.
                warped = pixels.warp(image, matrix, (360, 250), border)
                yield f"warp {kind} {len(matrix)} {border}", warped, 8, 0.4
    yield "part of a picture", pixels.halved(bgr[3:100, 5:150]), 1, 0.3
    for name in ("plain.jpg", "sideways.jpg", "bgra.png"):
        for side in (None, 160, 80, 40):
            yield f"decode {name} {side}", Photo(files[name]).pixels(side), 60, 2.5
    yield "jpeg written", Photo(pixels.encode_jpeg(bgr)).pixels(), 60, 2.5
    yield "cut off", refusal(files["plain.jpg"][:3000]), 0, 0
    yield "damaged", refusal(files["plain.jpg"][:30] + files["plain.jpg"][-30:]), 0, 0
"""
IN_BROWSER = """
import base64, json, pathlib, pickle
from web.pocket.browser import recogniser
files = {path.name: path.read_bytes() for path in pathlib.Path("/tmp").glob("*.*")}
found = {name: (image.shape, image.tobytes()) for name, image, *_ in cases(files)}
cards = [(card.card, card.confidence) for card in recogniser.read(Photo(files["hand.jpg"])).cards]
json.dumps([base64.b64encode(pickle.dumps(found, 4)).decode(), cards])
"""


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("new_phone", ["chromium", "webkit"], indirect=True)
def test_each_operation_and_a_reading_match_the_laptops(phone, host):
    hand = hand_picture("7o 7c 7b 4e 5e 6e 1c")
    bgr = pixels.average(hand, (320, 240))
    picture, sideways = Image.fromarray(bgr[..., ::-1]), Image.Exif()
    sideways[0x0112] = 6
    alpha = np.tile(np.linspace(0, 255, 320).astype(np.uint8), (240, 1))
    files = {
        "bgr.png": pixels.encode_png(bgr),
        "bgra.png": saved(Image.fromarray(np.dstack([bgr, alpha])), "PNG", optimize=True),
        "plain.jpg": saved(picture, "JPEG", quality=90),
        "sideways.jpg": saved(picture, "JPEG", quality=90, exif=sideways),
        "hand.jpg": pixels.encode_jpeg(hand),
    }
    pictures, cards = phone.python(host, CASES + IN_BROWSER, **files)
    found, laptop = pickle.loads(base64.b64decode(pictures)), {}
    exec(CASES, laptop)

    too_far = {}
    for name, wanted, most, on_average in laptop["cases"](files):
        shape, data = found[name]
        assert shape == wanted.shape, name
        difference = abs(np.frombuffer(data, np.uint8).reshape(shape).astype(int) - wanted)
        if difference.max() > most or difference.mean() > on_average:
            too_far[name] = int(difference.max()), float(difference.mean())
    assert too_far == {}, json.dumps(too_far)
    wanted = Recogniser().read(Photo(files["hand.jpg"])).cards
    assert dict(cards) == pytest.approx({card.card: card.confidence for card in wanted}, abs=0.1)
