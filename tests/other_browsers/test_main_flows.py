"""The main flows in the engines of Safari and Firefox. tests/browser has all the others, in Chromium."""

from urllib.parse import urlsplit

import cv2
import pytest

from datasets.scenes.pictures import hand_picture

CLOSE = "7o 7c 7b 4e 5e 6e 1c"
LOOSE = "7e 10e 2o 4c 6b 11o 12c"


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Large enough for the page to shrink them on a canvas."""
    paths = {cards: tmp_path_factory.mktemp("photos") / "hand.jpg" for cards in (CLOSE, LOOSE)}
    for cards, path in paths.items():
        cv2.imwrite(str(path), cv2.resize(hand_picture(cards), (2560, 1440)))
    return paths


def test_a_round_from_a_photo_and_typed_points(server, laptop, photos):
    laptop.browser.get(server.url + server.entry)
    laptop.start_game("Ana", "Luis")
    laptop.photograph("Ana", photos[CLOSE])
    laptop.shows_hand("Ana", CLOSE)
    laptop.type_points("Luis", 23)
    laptop.record()
    laptop.shows_totals(1, 23)


def test_a_phone_on_plain_http_joins_by_the_code_and_sends_its_hand(server, laptop, phone, photos):
    laptop.browser.get(server.url + server.entry)
    laptop.start_game("Marta", "Pepe")
    laptop.photograph("Marta", photos[CLOSE])

    phone.browser.get(f"{server.lan_url}/join")
    assert "Pepe" not in phone.browser.page_source
    phone.browser.get(f"{server.lan_url}/join?{urlsplit(server.entry).query}")
    assert phone.browser.execute_script("return isSecureContext") is False
    phone.join_as("Pepe")
    phone.photograph("Pepe", photos[LOOSE])
    laptop.shows_hand("Pepe", LOOSE)
    phone.record()
    for screen in (phone, laptop):
        screen.shows_totals(1, 42)
