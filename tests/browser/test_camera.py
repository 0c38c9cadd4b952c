"""Quicker than a pencil: the taps that a round takes, and cameras that work or fail."""

import cv2
import pytest
from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture, table_picture
from tests.browser.harness import Server, write_video

HANDS = ["7o 7c 7b 4e 5e 6e 1c", "7e 10e 2o 4c 6b 11o 12c", "1b 2b 3b 9c 5o 12e 11c"]
PLAYERS = ["Ana", "Luis", "Marta"]


def test_one_photo_of_the_table_takes_at_most_three_taps(table):
    table.sit(PLAYERS)
    table.count_taps()
    # Chinchón goes anticlockwise, and the picture is laid out clockwise.
    table.give("Photo of the table", table_picture([HANDS[0], HANDS[2], HANDS[1]]))
    table.record()
    table.totals(1, 42, 34)
    # Choosing the picture, or the phone's shutter, is a tap that the page does not see.
    assert table.taps + 1 <= 3


def test_the_first_photo_asks_whose_hand_is_whose_and_the_next_does_not(table):
    picture = table_picture(HANDS)
    table.sit(PLAYERS)
    table.give("Photo of the table", picture)
    for player, card in (("Ana", "7 of coins"), ("Marta", "9 of cups")):
        expect(table.page.get_by_role("heading", name=f"Tap {player}'s hand")).to_be_visible()
        table.page.locator(".photo").get_by_role("button", name=card).press("Enter")
    table.scores(Ana=1, Luis=42, Marta=34)
    table.record()
    table.give("Photo of the table", picture)
    table.scores(Ana=1, Luis=42, Marta=34)
    expect(table.page.locator(".seats-question")).to_have_count(0)


def test_hands_under_a_webcam_take_no_tap_between_them(screen, camera_file):
    write_video(camera_file, [hand_picture(cards, seed=seed) for seed, cards in enumerate(HANDS)])
    table = screen(permissions=["camera"])
    table.page.add_init_script(
        "window.notes = 0; const { start } = OscillatorNode.prototype;"
        "OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"
    )
    table.sit(PLAYERS)
    table.tap("Live camera")
    table.count_taps()
    expect(table.page.locator(".viewfinder .outline")).to_have_count(7)
    expect(table.page.locator(".call")).to_have_text("Luis, show your cards")
    expect(table.page.locator(".call")).to_have_text("All the hands are in", timeout=120_000)
    assert table.taps == 0
    assert table.page.evaluate("window.notes") >= len(HANDS)

    # The video loops, so a slow machine may meet the hands in another order, but never one twice.
    held = {frozenset(table.cards(player)): player for player in PLAYERS}
    assert set(held) == {frozenset(cards.split()) for cards in HANDS}
    expect(table.button(f"Closed: {held[frozenset(HANDS[0].split())]}")).to_have_attribute(
        "aria-pressed", "true"
    )
    table.record()
    assert table.taps == 1
    expect(table.button("Turn the camera off")).to_be_visible()


def test_the_servers_own_camera_captures_a_hand(screen, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "hand.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for picture in [hand_picture(HANDS[0])] * 10:
        video.write(picture)
    video.release()
    with Server(tmp_path / "data", "--camera", str(tmp_path / "hand.avi")) as server:
        table = screen(on=server)
        table.sit(PLAYERS)
        table.holds("Ana", HANDS[0])
        expect(table.page.locator(".viewfinder img")).to_be_visible()
        expect(table.page.locator(".call")).to_have_text("Luis, show your cards")


def test_a_refused_camera_says_so_and_leaves_upload_and_the_picker(screen, camera_file):
    write_video(camera_file, [hand_picture(HANDS[0])], seconds_each=1)
    table = screen(permissions=[])
    table.sit(PLAYERS[:2])
    table.tap("Live camera")
    expect(table.page.get_by_role("alert")).to_contain_text("The camera was refused")

    table.photograph("Ana", hand_picture(HANDS[0]))
    table.tap("Pick the cards of Luis")
    for card in HANDS[1].split():
        table.dialog.locator(f'[data-pick="{card}"]').click()
    table.choose("Done")
    table.scores(Ana=1, Luis=42)


@pytest.mark.parametrize(("error", "said"), [("NotReadableError", "busy"), ("NotFoundError", "No camera")])
def test_a_busy_or_missing_camera_says_so(table, error, said):
    table.page.add_init_script(
        f"navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', '{error}'))"
    )
    table.sit(PLAYERS)
    table.tap("Live camera")
    expect(table.page.get_by_role("alert")).to_contain_text(said)


def test_an_unplugged_camera_says_so_and_can_be_tried_again(screen, camera_file):
    write_video(camera_file, [hand_picture("1o 2o 3o")], seconds_each=1)
    table = screen(permissions=["camera"])
    table.sit(PLAYERS)
    table.tap("Live camera")
    expect(table.page.locator(".call")).to_have_text("Ana, show your cards")
    table.page.locator("video").evaluate(
        "video => video.srcObject.getTracks()[0].dispatchEvent(new Event('ended'))"
    )
    expect(table.page.get_by_role("alert")).to_contain_text("unplugged")

    # Three cards are never captured by themselves, but the shutter takes whatever is in view.
    table.tap("Try again")
    expect(table.page.locator(".viewfinder .outline")).to_have_count(3)
    table.tap("Take it now")
    table.holds("Ana", "1o 2o 3o")


def test_a_file_that_is_no_photo_is_refused_and_nothing_is_lost(table):
    table.sit(PLAYERS)
    table.deal(Ana=HANDS[0])
    table.give("Photo of the table", {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": b"not a photo"})
    expect(table.page.get_by_role("alert")).to_contain_text("JPEG")
    table.holds("Ana", HANDS[0])
