"""Quicker than a pencil: the taps that a round takes, and cameras that work or fail."""

import cv2
import pytest
from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture, table_picture
from tests.browser.harness import HANDHELD, Server, write_video

HANDS = ["7o 7c 7b 4e 5e 6e 1c", "7e 10e 2o 4c 6b 11o 12c", "1b 2b 3b 9c 5o 12e 11c"]
PLAYERS = ["Ana", "Luis", "Marta"]


def test_one_photo_from_a_phone_takes_two_taps_and_the_set_ups_are_drawn_until_then(screen):
    table = screen(**HANDHELD)
    table.sit(PLAYERS)
    expect(table.page.locator(".ways button")).to_have_text(["Photo of the table", "Type the points"])
    expect(table.page.locator(".setups")).to_contain_text("From your chair")
    table.count_taps()
    # Chinchón goes anticlockwise, and the picture is laid out clockwise.
    table.give("Photo of the table", table_picture([HANDS[0], HANDS[2], HANDS[1]]))
    table.scores(Ana=1, Luis=42, Marta=34)
    table.record()
    table.totals(1, 42, 34)
    assert table.taps == 2
    expect(table.page.locator(".setups")).to_have_count(0)


def test_one_tap_says_whose_seat_the_photo_was_taken_from_and_one_changes_it(table):
    table.sit(PLAYERS)
    table.photograph_table(table_picture([HANDS[1], HANDS[0], HANDS[2]]))
    expect(table.doubt).to_contain_text("Whose seat was this taken from?")
    expect(table.page.locator(".round .warning")).to_have_count(0)
    table.tap("Luis", table.doubt)
    table.scores(Ana=1, Luis=42, Marta=34)
    expect(table.page.locator('.doubt[data-code="seats"]')).to_have_count(0)

    seats = table.page.locator(".taken-from")
    expect(seats.get_by_role("button", pressed=True)).to_have_text("Luis")
    table.tap("Marta", seats)
    table.scores(Ana=34, Luis=1, Marta=42)


def test_players_who_sit_in_another_order_point_out_their_hands_once(table):
    picture = table_picture(HANDS)
    table.sit(PLAYERS)
    table.photograph_table(picture)
    table.tap("See the photo")
    for player, card in (("Ana", "7 of coins"), ("Marta", "9 of cups")):
        expect(table.dialog.get_by_role("heading", name=f"Tap {player}'s hand")).to_be_visible()
        table.dialog.locator(".photo").get_by_role("button", name=card).press("Enter")
    table.scores(Ana=1, Luis=42, Marta=34)
    table.record()
    table.give("Photo of the table", picture)
    table.scores(Ana=1, Luis=42, Marta=34)
    expect(table.page.locator('.doubt[data-code="seats"]')).to_have_count(0)


def test_a_webcam_asks_who_closed_and_goes_on_from_them_with_no_more_taps(screen):
    table = screen(permissions=["camera"])
    table.page.add_init_script(
        "window.notes = 0; const { start } = OscillatorNode.prototype;"
        "OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"
    )
    table.hold_up(hand_picture(HANDS[0]))
    table.sit(PLAYERS)
    expect(table.page.locator(".setups li")).to_have_count(4)
    table.tap("Use the camera")
    table.count_taps()
    call = table.page.locator(".call")
    expect(table.page.locator(".viewfinder .outline")).to_have_count(7)
    expect(table.page.locator(".viewfinder")).to_contain_text("This view is good.")
    expect(call).to_have_text("Who closed?")
    table.tap("Luis", table.page.locator(".who-closed"))
    for player, cards in (("Marta", HANDS[1]), ("Ana", HANDS[2])):
        expect(call).to_have_text(f"{player}, show your cards")
        table.hold_up(hand_picture(cards, seed=1))
    expect(call).to_have_text("All the hands are in")
    assert table.page.evaluate("window.notes") >= len(HANDS)
    table.record()
    table.totals(34, 1, 42)
    assert table.taps == 2
    expect(call).to_have_text("Who closed?")


def test_a_webcam_over_the_table_needs_no_closer(screen):
    table = screen(permissions=["camera"])
    table.hold_up(table_picture([HANDS[0], HANDS[2], HANDS[1]]))
    table.sit(PLAYERS)
    table.tap("Use the camera")
    table.scores(Ana=1, Luis=42, Marta=34)


def test_the_camera_is_tried_outside_a_round_and_says_what_is_wrong_with_the_view(screen):
    table = screen(permissions=["camera"])
    table.hold_up(hand_picture(HANDS[0]) // 40)
    table.page.goto("/")
    table.tap("Try the camera")
    expect(table.dialog.locator(".advice")).to_contain_text("too dark")
    table.hold_up(hand_picture(HANDS[0]))
    expect(table.dialog.locator(".advice")).to_have_text("This view is good.")
    expect(table.dialog.locator(".outline")).to_have_count(7)


def test_another_camera_can_be_chosen_when_the_first_is_busy(screen):
    table = screen(permissions=["camera"])
    table.hold_up(hand_picture(HANDS[0]))
    table.page.add_init_script("""{
        const devices = navigator.mediaDevices, open = devices.getUserMedia;
        devices.enumerateDevices = async () =>
            ["Built in", "On the lamp"].map((label) => ({ kind: "videoinput", label, deviceId: label }));
        devices.getUserMedia = ({ video }) => (video.deviceId?.exact === "On the lamp"
            ? open() : Promise.reject(new DOMException("", "NotReadableError")));
    }""")
    table.sit(PLAYERS)
    table.tap("Use the camera")
    expect(table.page.get_by_role("alert")).to_contain_text("busy")
    table.page.get_by_label("Which camera").select_option("On the lamp")
    expect(table.page.locator(".viewfinder .outline")).to_have_count(7)


def test_the_servers_own_camera_captures_a_hand(screen, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "hand.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for picture in [hand_picture(HANDS[0])] * 10:
        video.write(picture)
    video.release()
    with Server(tmp_path / "data", "--camera", str(tmp_path / "hand.avi")) as server:
        table = screen(on=server)
        table.sit(PLAYERS)
        table.tap("Ana", table.page.locator(".who-closed"))
        table.holds("Ana", HANDS[0])
        expect(table.page.locator(".viewfinder img")).to_be_visible()
        expect(table.page.locator(".call")).to_have_text("Luis, show your cards")


def test_a_refused_camera_says_so_and_leaves_upload_and_the_picker(screen, camera_file):
    write_video(camera_file, [hand_picture(HANDS[0])], seconds_each=1)
    table = screen(permissions=[])
    table.sit(PLAYERS[:2])
    table.tap("Use the camera")
    expect(table.page.get_by_role("alert")).to_contain_text("The camera was refused")

    table.photograph("Ana", hand_picture(HANDS[0]))
    table.tap("Pick the cards of Luis")
    for card in HANDS[1].split():
        table.dialog.locator(f'[data-pick="{card}"]').click()
    table.choose("Done")
    table.scores(Ana=1, Luis=42)


def test_a_missing_camera_says_so_and_the_big_button_takes_a_photo(table):
    table.page.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError'))"
    )
    table.sit(PLAYERS)
    table.tap("Use the camera")
    expect(table.page.get_by_role("alert")).to_contain_text("No camera")
    table.give("Photo of the table", hand_picture(HANDS[0]))
    table.holds("Ana", HANDS[0])


def test_an_unplugged_camera_says_so_and_can_be_tried_again(screen, camera_file):
    write_video(camera_file, [hand_picture("1o 2o 3o")], seconds_each=1)
    table = screen(permissions=["camera"])
    table.sit(PLAYERS)
    table.tap("Use the camera")
    table.tap("Ana", table.page.locator(".who-closed"))
    expect(table.page.locator(".call")).to_have_text("Ana, show your cards")
    table.page.locator(".viewfinder video").evaluate(
        "video => video.srcObject.getTracks()[0].dispatchEvent(new Event('ended'))"
    )
    expect(table.page.get_by_role("alert")).to_contain_text("unplugged")

    # Three cards are never captured by themselves, but the shutter takes whatever is in view.
    table.tap("Try again")
    expect(table.page.locator(".viewfinder .outline")).to_have_count(3)
    table.page.on("filechooser", lambda _: pytest.fail("A file was asked for while the camera ran."))
    table.tap("Take it now")
    table.holds("Ana", "1o 2o 3o")


def test_a_file_that_is_no_photo_is_refused_and_nothing_is_lost(table):
    table.sit(PLAYERS)
    table.deal(Ana=HANDS[0])
    table.photograph_table({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": b"not a photo"})
    expect(table.page.get_by_role("alert")).to_contain_text("JPEG")
    table.holds("Ana", HANDS[0])
