"""Several screens on one game, and screens that come and go."""

from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture
from tests.browser.harness import PHONE, Server

CLOSE = "7o 7c 7b 4e 5e 6e 1c"
LOOSE = "7e 10e 2o 4c 6b 11o 12c"
MAIN = "from tanteo.cli import main; main()"
#: Tanteo on a computer that has a network, whatever this one has.
ON_WIFI = (
    "-c",
    f"from web.server import lan; lan.own_networks = lambda: [lan.Network('192.0.2.1', True)]; {MAIN}",
)
BELOW_THE_ROOT = (
    "-c",
    "import functools; from web.server import http;"
    f"http.create_server = functools.partial(http.create_server, url_prefix='/cards'); {MAIN}",
)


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
    with Server(tmp_path, program=ON_WIFI) as server:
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
    table.sit(["Ana", "Luis"], earlier=[(0, 200)])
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
    table.choose("Players")
    table.dialog.get_by_label("New name").fill("Anita")
    table.choose("Rename")
    expect(second.button("I am not Anita")).to_be_visible()
    table.sit(["Luis", "Anita"], earlier=[(3, 4)])
    for phone in (first, second):
        phone.totals(3, 4)
    expect(second.button("I am not Anita")).to_be_visible()
    expect(first.button("Anita on another phone")).to_be_visible()


def test_every_screen_follows_the_table_through_a_new_game_a_deleted_one_and_the_sample(screen):
    table, phone, tv = screen(), screen(viewport=PHONE), screen()
    table.sit(["Ana", "Luis"], earlier=[(1, 2)])
    tv.page.goto(f"/games/{table.id}/tv")
    tv.page.evaluate("window.sameDocument = true")
    phone.page.goto("/join")
    table.sit(["Ana", "Luis", "Eva"], earlier=[(3, 4, 5)])
    for each in (phone, tv):
        each.totals(3, 4, 5)

    assert table.page.request.delete(f"/ui/games/{table.id}").ok
    for each in (phone, tv):
        expect(each.page.get_by_role("heading", name="Waiting for the game to start")).to_be_visible()
    table.page.wait_for_url("**/games")
    assert table.page.request.post("/ui/sample", data={"game": "chinchon"}).ok
    for each in (phone, tv):
        each.totals(0, 0, 0, 0)
    assert tv.page.evaluate("window.sameDocument"), "it would have left full screen"


def test_the_host_is_asked_before_being_taken_from_a_game_in_progress(screen):
    first, second, phone = screen(), screen(), screen(viewport=PHONE)
    first.sit(["Ana", "Luis"], earlier=[(1, 2)])
    phone.page.goto("/join")
    second.sit(["Eva", "Pepe"], earlier=[(3, 4)])
    phone.totals(3, 4)
    first.tap("Play this one instead")
    phone.totals(1, 2)
    second.tap("Join it")
    second.totals(1, 2)

    second.sit(["Eva", "Pepe"], earlier=[(3, 400)])
    first.page.request.post(
        f"/api/games/{first.id}/rounds", data={"key": "on", "points": {"Ana": 1, "Luis": 1}}
    )
    phone.totals(2, 3)


def test_after_a_restart_the_host_lets_the_phones_back_in_with_one_tap(screen, tmp_path):
    with Server(tmp_path, program=ON_WIFI) as server:
        host = screen(on=server)
        host.sit(["Ana", "Luis"])
        assert host.page.request.post("/ui/lan/on").ok
        server.kill()
        server.start()
        expect(host.page.get_by_text("Tanteo was restarted, so the phones are shut out")).to_be_visible()
        host.tap("Let phones join")
        expect(host.page.get_by_text("Tanteo was restarted")).to_have_count(0)
        assert host.page.request.get("/ui/lan").json()["on"]


def test_a_phone_that_gets_no_answer_is_told_what_the_host_may_have_to_do(screen):
    table, phone = screen(), screen(viewport=PHONE)
    table.sit(["Ana", "Luis"])

    def as_a_guest(route):
        page = route.fetch()
        route.fulfill(response=page, body=page.text().replace('"host": true', '"host": false'))

    phone.page.route(f"**/games/{table.id}/phone", as_a_guest)
    phone.page.route("**/ui/**", lambda route: route.abort())
    phone.page.goto(f"/games/{table.id}/phone")
    expect(phone.page.get_by_role("alert")).to_contain_text("If it was restarted, tap “Let phones join”")


def test_a_round_is_played_below_a_sites_root(screen, tmp_path):
    with Server(tmp_path, program=BELOW_THE_ROOT) as server:
        table, asked = screen(on=server), []
        table.page.on("request", lambda request: asked.append(urlsplit(request.url)))
        table.page.goto("/cards/")
        table.page.get_by_label("Add a player").fill("Ana, Luis")
        table.tap("Start the game")
        table.type_points(Ana=1, Luis=200)
        table.record()
        table.tap("Rematch")
        table.totals(0, 0)
        links = table.page.locator("a[href^='/']").evaluate_all("links => links.map(link => link.pathname)")
        paths = [*links, *(url.path for url in asked if url.scheme == "http")]
        assert [path for path in paths if not path.startswith("/cards/")] == []


def test_seven_windows_of_one_browser_all_follow_the_game(table):
    table.sit(["Ana", "Luis"])
    windows = [table.page.context.new_page() for _ in range(6)]
    for window in windows:
        window.goto(f"/games/{table.id}/tv")
    table.type_points(Ana=1, Luis=2)
    table.record()
    for window in windows:
        expect(window.locator(".tally .total")).to_have_text(["1", "2"])
