"""The main flows in the engines of Safari and Firefox. tests/browser has all the others, in Chromium."""

import cv2
import pytest

from datasets.scenes.pictures import hand_picture, laid_out_picture

CLOSE = "7o 7c 7b 4e 5e 6e 1c"
LOOSE = "7e 10e 2o 4c 6b 11o 12c"


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    paths = {cards: tmp_path_factory.mktemp("photos") / "hand.jpg" for cards in (CLOSE, LOOSE)}
    for cards, path in paths.items():
        cv2.imwrite(str(path), hand_picture(cards))
    return paths


def test_a_round_from_a_photo_and_typed_points(server, laptop, photos):
    laptop.browser.get(server.url)
    laptop.start_game("Ana", "Luis")
    laptop.open_round()
    laptop.type_points("Luis", 12)
    laptop.photograph("Ana", photos[CLOSE])
    laptop.shows_hand("Ana", CLOSE)
    laptop.browser.execute_script("document.activeElement.blur()")
    laptop.type_points("Luis", 5)
    laptop.record()
    laptop.shows_totals(1, 5)


def test_back_shows_things_as_they_are_now(server, laptop):
    laptop.browser.get(f"{server.url}/games")
    laptop.browser.get(server.url)
    laptop.start_game("Rosario", "Quique")
    laptop.browser.execute_script("history.go(-2)")
    laptop.until(lambda: laptop.browser.current_url.endswith("/games"), "the list of games")
    laptop.says("Rosario")


def test_back_closes_a_sheet(server, laptop):
    laptop.browser.get(server.url)
    laptop.start_game("Inés", "Tomás")
    laptop.tap("Other ways")
    laptop.says("Hand by hand")
    laptop.browser.execute_script("history.back()")
    laptop.until(
        lambda: laptop.browser.execute_script("return !document.querySelector('dialog')"), "no sheet"
    )
    laptop.shows_totals(0, 0)


def test_a_deck_is_taught(server, laptop, tmp_path):
    cv2.imwrite(str(tmp_path / "deck.jpg"), laid_out_picture("1o 2c 3e"))
    laptop.browser.get(f"{server.url}/decks")
    laptop.teach(tmp_path / "deck.jpg", 3)


def test_a_phone_on_plain_http_follows_the_table_and_sends_its_hand(server, laptop, phone, photos):
    laptop.browser.get(server.url)
    link = laptop.let_phones_join()
    phone.browser.get(link.partition("?")[0])
    phone.says("Scan the QR code")
    phone.browser.get(link)
    assert phone.browser.execute_script("return isSecureContext") is False

    laptop.start_game("Marta", "Pepe")
    laptop.open_round()
    laptop.photograph("Marta", photos[CLOSE])
    phone.tap("Pepe")
    phone.photograph("Pepe", photos[LOOSE])
    laptop.shows_hand("Pepe", LOOSE)
    phone.record()
    for screen in (phone, laptop):
        screen.shows_totals(1, 42)

    laptop.browser.get(f"{server.url}/settings")
    laptop.tap("Shut phones out")
    phone.says("Phones are shut out")
