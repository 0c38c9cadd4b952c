"""Several screens on one game, and screens that come and go."""

from urllib.parse import urlsplit

import cv2
from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture
from tests.browser.harness import PHONE, Server

CLOSE = "7o 7c 7b 4e 5e 6e 1c"
LOOSE = "7e 10e 2o 4c 6b 11o 12c"


def test_a_phone_the_table_and_the_tv_keep_in_step(screen):
    table, phone, tv = screen(), screen(viewport=PHONE), screen()
    table.sit(["Ana", "Luis"], earlier=[(0, 60)])
    tv.page.goto(f"/games/{table.id}/tv")
    phone.page.goto("/join")
    phone.tap("Luis")
    expect(phone.page.locator("input[type=file]")).to_have_attribute("capture", "environment")

    phone.give("Photograph my hand", cv2.resize(hand_picture(LOOSE), (4000, 2250)))
    table.holds("Luis", LOOSE)
    for each in (table, phone, tv):
        expect(each.page.get_by_text("Waiting for Ana")).to_be_visible()

    table.type_cards("Ana", CLOSE)
    expect(tv.page.locator(".ruling")).to_be_visible()
    phone.record()
    for each in (table, phone, tv):
        each.totals(1, 102)
        each.wins("Ana")

    table.tap("Rematch")
    for each in (table, phone, tv):
        each.totals(0, 0)
    expect(phone.button("Photograph my hand")).to_be_visible()


def test_a_large_photo_is_shrunk_before_it_is_sent(table):
    table.page.add_init_script(
        "const send = fetch; window.fetch = (url, options) => {"
        "window.sent = options.body?.get?.('photo') ?? window.sent; return send(url, options); };"
    )
    table.sit(["Ana", "Luis"])
    table.photograph("Ana", cv2.resize(hand_picture(CLOSE), (4000, 2250)))
    assert table.page.evaluate("createImageBitmap(window.sent).then(image => image.width)") == 2000


def test_a_second_device_is_shown_the_round_that_the_first_recorded(screen):
    first, second = screen(), screen()
    first.sit(["Ana", "Luis"])
    first.deal(Ana=CLOSE, Luis=LOOSE)
    # The second device has lost touch, and does not hear that the round was recorded.
    second.page.route("**/ui/games/*", lambda route: route.fulfill(status=204))
    second.page.goto(f"/games/{first.id}")
    first.record()
    second.tap("Record")
    expect(second.dialog).to_contain_text("already recorded")
    second.totals(1, 42)


def test_a_double_tap_records_once(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana=CLOSE, Luis=LOOSE)
    table.button("Record").dblclick()
    expect(table.page.get_by_role("heading", name="Round 2")).to_be_visible()
    table.page.reload()
    table.totals(1, 42)


def test_a_reload_or_a_restart_loses_no_half_entered_round(screen, tmp_path):
    with Server(tmp_path) as server:
        table = screen(on=server)
        table.sit(["Ana", "Luis", "Marta"])
        table.photograph("Ana", hand_picture(CLOSE))
        table.type_points(Luis=17)
        expect(table.bar).to_have_text("Waiting for MartaRecord")

        server.kill()
        expect(table.page.get_by_role("alert")).to_contain_text("not answering")
        server.start()
        expect(table.page.get_by_role("alert")).to_have_count(0)
        table.page.reload()

        table.holds("Ana", CLOSE)
        expect(table.page.locator(".photo .outline")).to_have_count(7)
        expect(table.page.get_by_label("Points for Luis")).to_have_value("17")
        table.type_points(Marta=5)
        table.record()
        table.totals(1, 17, 5)


def test_points_typed_while_the_server_is_away_are_not_recorded_as_the_old_ones(table):
    table.sit(["Ana", "Luis"])
    table.type_points(Ana=1, Luis=2)
    expect(table.bar).to_contain_text("+2")
    table.page.route("**/points", lambda route: route.abort())
    table.type_points(Luis=25)
    expect(table.page.get_by_role("alert")).to_contain_text("not answering")
    table.page.unroute("**/points")
    table.record()
    table.totals(1, 25)


def test_a_phone_needs_the_code_on_the_page_until_it_is_renewed(screen, tmp_path):
    with Server(tmp_path, "--lan") as server:
        host, phone = screen(on=server), screen(on=server, viewport=PHONE)
        host.page.goto(server.entry)
        host.sit(["Ana", "Luis"])
        host.tap("Phones")
        code = host.dialog.get_by_role("img", name="QR code")
        assert code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        expect(host.dialog.locator("code")).to_contain_text("secret=")
        scanned = urlsplit(host.dialog.locator("code").inner_text())

        assert phone.page.goto("/join").status == 403
        phone.page.goto(f"{scanned.path}?{scanned.query}")
        phone.tap("Ana")

        host.choose("Renew the code")
        host.choose("Renew")
        expect(host.dialog.locator("code")).not_to_contain_text(scanned.query)
        # This phone is a browser on the host's own machine, so it gets the host's advice.
        expect(phone.page.get_by_role("alert")).to_contain_text("Open the whole address")
        assert phone.page.goto(f"{scanned.path}?{scanned.query}").status == 403
