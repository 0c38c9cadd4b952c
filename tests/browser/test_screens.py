"""Several screens on one game, and screens that come and go."""

from urllib.parse import urlsplit

import cv2
import pytest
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
    for way in ("[capture=environment]", ":not([capture])"):
        expect(phone.page.locator(f"input[type=file]{way}")).to_have_count(1)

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
        expect(table.bar).to_contain_text("Waiting for Marta")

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
    expect(table.ruling).to_be_visible()
    table.page.route("**/points", lambda route: route.abort())
    table.type_points(Luis=25)
    expect(table.bar).to_contain_text("Not sent yet")
    table.page.unroute("**/points")
    table.record()
    table.totals(1, 25)


@pytest.mark.parametrize("part", ["js/pages/game.js", "js/round/hand.js", "css/round.css"])
def test_a_page_that_lost_a_part_says_so_and_comes_back_with_the_wifi(table, part):
    page, warning = table.page, table.page.get_by_text("Part of this page did not arrive")
    for lost in (part, "icon.svg"):
        page.route(f"**/static/{lost}", lambda route: route.abort())
    table.sit(["Ana", "Luis"], earlier=[(5, 9)])
    expect(warning).to_be_visible()
    with page.expect_event("load"):
        page.unroute_all()
    table.totals(5, 9)
    expect(warning).to_be_hidden()


def test_a_part_that_never_comes_does_not_reload_the_page_for_ever(table):
    page, loads = table.page, []
    page.route("**/static/css/tv.css", lambda route: route.abort())
    page.on("load", loads.append)
    page.clock.install()
    table.sit(["Ana", "Luis"])
    while len(loads) < 4:
        page.wait_for_event("load")
    page.evaluate("asked = []; void (fetch = (url) => new Promise(() => asked.push(url)))")
    page.clock.run_for(5000)
    assert "/static/icon.svg" not in page.evaluate("asked")
    expect(page.get_by_text("Part of this page did not arrive")).to_be_visible()


def test_a_phone_needs_the_code_on_the_page_until_it_is_renewed(screen, tmp_path):
    with Server(tmp_path) as server:
        host, phone = screen(on=server), screen(on=server, viewport=PHONE)
        host.sit(["Ana", "Luis"])
        tv = host.page.context.new_page()
        tv.goto(f"/games/{host.id}/tv")
        host.tap("Phones")
        host.choose("Let phones join")
        old_code = tv.locator(".qr").get_attribute("src")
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
        expect(tv.locator(".qr")).not_to_have_attribute("src", old_code)
        # This phone is a browser on the host's own machine, so it gets the host's advice.
        expect(phone.page.get_by_role("alert")).to_contain_text("Open the whole address")
        assert phone.page.goto(f"{scanned.path}?{scanned.query}").status == 403

        host.choose("Shut phones out")
        expect(host.button("Let phones join")).to_be_visible()
        expect(tv.locator(".qr")).to_have_count(0)


def test_phones_wait_for_the_game_and_cannot_share_a_name_unawares(screen):
    table, first, second = screen(), screen(viewport=PHONE), screen(viewport=PHONE)
    table.page.goto("/")
    first.page.goto("/join")
    expect(first.page.get_by_role("heading", name="Waiting for the game to start")).to_be_visible()
    table.sit(["Ana", "Luis"])
    first.tap("Ana")
    expect(first.hand("Ana")).to_be_visible()

    second.page.goto("/join")
    second.tap("Ana on another phone")
    second.choose("Use this phone instead")
    expect(second.hand("Ana")).to_be_visible()
    expect(first.page.get_by_text("Ana is now on another phone.")).to_be_visible()

    table.tap("This game")
    table.choose("Rename a player")
    table.dialog.get_by_label("New name").fill("Anita")
    table.choose("Rename")
    expect(second.button("I am not Anita")).to_be_visible()
    table.sit(["Luis", "Anita"])
    second.page.goto("/join")
    expect(second.button("I am not Anita")).to_be_visible()


def test_seven_windows_of_one_browser_all_follow_the_game(table):
    table.sit(["Ana", "Luis"])
    windows = [table.page.context.new_page() for _ in range(6)]
    for window in windows:
        window.goto(f"/games/{table.id}/tv")
    table.type_points(Ana=1, Luis=2)
    table.record()
    for window in windows:
        expect(window.locator(".tally .total")).to_have_text(["1", "2"])


def test_a_photo_is_sent_as_it_is_where_shrinking_would_lose_cards(table):
    table.page.goto("/")
    sent_as_it_is = """async () => {
        const { shrink } = await import("/static/js/lib/pictures.js");
        const canvas = Object.assign(document.createElement("canvas"), { width: 2400, height: 64 });
        const file = await new Promise((done) => canvas.toBlob(done, "image/jpeg"));
        const thumbnail = new Uint8Array([0xff, 0xe1, 0, 6, 0xff, 0xd8, 0xff, 0xd9]);
        const kept = async (blob) => (await shrink(blob)) === blob;
        const found = {
            whole: await kept(file),
            with_a_video: await kept(new Blob([file, "a video"])),
            cut_off: await kept(new Blob([file.slice(0, 2), thumbnail, file.slice(2, -200)])),
        };
        CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) =>
            ({ data: new Uint8ClampedArray(width * height * 4).map((_, index) => (index % 32) * 8) });
        return { ...found, striped: await kept(file) };
    }"""
    found = table.page.evaluate(sent_as_it_is)
    assert found == {"whole": False, "with_a_video": False, "cut_off": True, "striped": True}
