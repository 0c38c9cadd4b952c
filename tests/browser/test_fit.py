"""Nothing is cut off: every screen, from a small phone to the TV, with long names and large text."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from datasets.scenes.pictures import laid_out_picture, table_picture
from tests.browser.harness import as_file, write_video
from tests.browser.table import icon

CLIPPING = (Path(__file__).parent / "clipping.js").read_text(encoding="utf-8")
#: Width, height, and the browser's text size in pixels: 32 is 200%.
SCREENS = [(320, 640, 16), (390, 844, 16), (1366, 768, 16), (1366, 768, 32), (320, 640, 32)]
TVS = [(1280, 720, 16), (1920, 1080, 32)]
#: For what has a width of its own on a laptop.
PHONES = [size for size in SCREENS if size[0] == 320]
FAMILY = "👩‍👩‍👧‍👦"
NAMES = [
    "María José",
    "María Jesús",
    "Wolfeschlegelsteinhausenberger",
    f"{FAMILY}{FAMILY} Los primos de Cuenca",
    "Alejandro",
    "Alejandra",
    "María de los Ángeles Fernández",
    "María",
]
HANDS = [
    "7o 7c 7b 4e 5e 6e 1c",
    "7e 10e 2o 4c 6b 11o 12c",
    "1o 3c 5b 10b 11c 12e 2b",
    "1e 3b 5o 10o 11b 12o 2c",
    "1b 2b 3b 10c 11e 12b 4o",
    "2e 2c 2o 5c 6o 10b 11c",
    "3o 4o 5o 6c 12e 12c 1e",
    "3e 4b 5b 6b 10o 11b 12o",
]


class Ruler:
    """Resizes a page that is already loaded, and gathers what is cut off."""

    def __init__(self, table):
        self.table, self.faults, self.size = table, {}, None
        self.browser = table.page.context.new_cdp_session(table.page)

    def resize(self, width, height, text):
        self.browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        self.table.page.set_viewport_size({"width": width, "height": height})
        self.size = (width, height, text)

    def measure(self, what, sizes=SCREENS):
        for size in sizes[:: -1 if self.size == sizes[-1] else 1]:
            self.resize(*size)
            for fault in self.table.page.evaluate(CLIPPING, {"whole": sizes is TVS, "text": size[2]}):
                self.faults.setdefault(fault, f"{what} at {size}")

    def measure_opened(self, what, opener):
        opener.dispatch_event("click")
        expect(self.table.page.locator("dialog[open], .masthead [open]").last).to_be_visible()
        self.measure(what, PHONES)
        self.table.page.keyboard.press("Escape")

    def report(self):
        return "\n".join(f"{first}: {fault}" for fault, first in self.faults.items())


def act(table, action, **fields):
    url, request = f"/ui/games/{table.id}", table.page.request
    version = request.get(url).json()["game"]["version"]
    answer = request.post(f"{url}/{action}", data={"version": version, **fields})
    assert answer.ok, answer.text()


def edit_round(table, action, **fields):
    draft = table.page.request.get(f"/ui/games/{table.id}").json()["draft"]["id"]
    answer = table.page.request.post(f"/ui/drafts/{draft}/{action}", data=fields)
    assert answer.ok, answer.text()


@pytest.fixture(params=["en", "es"])
def language(request):
    return request.param


@pytest.fixture
def rulers(language, screen):
    """The table's screen and the TV."""
    both = [Ruler(screen(locale=language)) for _ in range(2)]
    yield both
    if report := "\n".join(filter(None, (ruler.report() for ruler in both))):
        pytest.fail(report, pytrace=False)


def test_chinchon_as_the_table_fills(rulers, language):
    ruler, tv = rulers
    table, page = ruler.table, ruler.table.page
    pot = {"stake": 1250, "reentry": 50}
    table.sit(NAMES[:2], earlier=[(-10, 19), (3, 44)], rules="fournier", packs=2, pot=pot)
    tv.table.page.goto(f"/games/{table.id}/tv")
    for count in range(2, 9):
        if count > 2:
            act(table, "join", name=NAMES[count - 1], total=100 - count)
        if count == 8:
            points = dict(zip(NAMES, (-10, 19, 44, 1, 0, 2, 3, 4), strict=True))
            page.request.post(f"/api/games/{table.id}/rounds", data={"key": "all", "points": points})
            expect(page.locator(".sheet-notes li")).to_have_count(7)
        if count not in {"en": (2, 4, 6, 8), "es": (3, 5, 7, 8)}[language]:
            continue
        for each in rulers:
            expect(each.table.page.locator(".plaque")).to_have_count(count)
        ruler.measure(f"{count} players")
        tv.measure(f"the TV with {count}", TVS)

    ruler.measure_opened("a past round", page.locator(".sheet button").first)
    ruler.measure_opened("the site's menu", page.locator(".masthead summary"))
    menu = icon(page.locator(".game-bar"), "more")
    ruler.measure_opened("the game's menu", menu)
    for pane in ("people", "sliders", "spark", "clock"):
        menu.dispatch_event("click")
        ruler.measure_opened(f"the game's pane: {pane}", icon(table.dialog, pane))

    edit_round(table, "points", player=NAMES[1], points=512)
    edit_round(table, "cards", player=NAMES[2], cards="1o 12c")
    expect(page.locator(".hand .card")).to_have_count(2)
    expect(page.locator(".doubt")).to_be_visible()
    ruler.measure("a round half entered")
    tv.measure("the TV waiting", TVS)
    ruler.measure_opened("the picker", page.locator(".hand .card-slot").first)

    for player, cards in zip(NAMES, HANDS, strict=True):
        edit_round(table, "cards", player=player, cards=cards)
    expect(tv.table.page.locator(".ruling .scored")).to_have_count(8)
    tv.measure("the TV's ruling", TVS)
    expect(page.locator(".record-bar .headline")).to_be_visible()
    ruler.measure("a ruling")
    ruler.measure_opened("a lay-off", page.locator(".group.layoff button").first)
    ruler.measure_opened("a player's menu", page.locator(".hand > .more").nth(2))

    page.goto(f"/games/{table.id}/phone")
    expect(page.locator("main .menu button")).to_have_count(8)
    ruler.measure("who are you", PHONES)
    page.locator("main .menu button").nth(2).dispatch_event("click")
    expect(page.locator(".round")).to_be_visible()
    ruler.measure("a phone", PHONES)

    act(table, "end")
    for each in rulers:
        expect(each.table.page.locator(".payments li")).to_have_count(7)
    ruler.measure("the finish")
    tv.measure("the TV's finish", TVS)
    ruler.measure_opened("the result", icon(page.locator(".finish"), "upload"))


def test_chaching_with_four_figures_and_the_other_pages(rulers):
    ruler, tv = rulers
    table, page = ruler.table, ruler.table.page
    rounds = [(0, 120, 885, 30, 45, 310, 75, 200)] * 5
    table.sit(NAMES, "chaching", earlier=rounds, rules={"over_at": 10000})
    edit_round(table, "target", target=68)
    tv.table.page.goto(f"/games/{table.id}/tv")
    phones = {"on": True, "url": "/", "networks": [{"code": "/static/icon.svg", "likely": True}]}
    tv.table.page.route("**/ui/lan", lambda route: route.fulfill(json=phones))
    ruler.measure("Cha-Ching!")
    ruler.measure_opened("the target", page.locator(".button.target"))
    expect(tv.table.page.locator(".qr")).to_be_visible()
    expect(tv.table.page.locator(".die")).to_have_text(["6", "8"])
    tv.measure("the TV with a target", TVS)
    tv.resize(*TVS[0])
    assert tv.table.page.locator(".die").first.bounding_box()["height"] > 720 / 5
    for player, cards in zip(NAMES, ["50 10 5 1 1 1 c c", *["50 25 25 10 $ CC 1 c"] * 7], strict=True):
        edit_round(table, "cards", player=player, cards=cards)
    expect(tv.table.page.locator(".ruling .scored")).to_have_count(8)
    tv.measure("the TV's Cha-Ching! ruling", TVS)
    expect(page.locator(".record-bar .headline")).to_be_visible()
    ruler.measure("a ruling of Cha-Ching!")

    for path in ("/games", "/players", "/referee", "/decks", "/settings", "/games/none", "/"):
        page.goto(path)
        expect(page.locator("main .panel").first).to_be_visible()
        if path == "/":
            page.locator("main form input").fill(", ".join(NAMES))
            page.keyboard.press("Enter")
            page.locator(".folds summary").first.dispatch_event("click")
        ruler.measure(path)
    ruler.measure_opened("house rules", icon(page.locator("main"), "sliders"))
    table.tap("Cha-Ching!")
    ruler.measure("a new game of Cha-Ching!", PHONES)
    page.goto("/join")
    expect(page.locator("main .panel").first).to_be_visible()
    ruler.measure("a phone that joins", PHONES)


def test_photos_the_camera_and_an_edit(language, screen, camera_file):
    write_video(camera_file, [np.zeros((180, 320, 3), np.uint8)], seconds_each=1)
    ruler = Ruler(screen(locale=language, permissions=["camera"]))
    table, page = ruler.table, ruler.table.page
    table.sit([NAMES[2], NAMES[6], NAMES[3]], earlier=[(-10, 19, 90), (3, 44, 5)], packs=2)

    def give(within, pixels):
        within.locator("input[capture]").first.set_input_files(as_file(pixels))

    page.locator(".layoff-button").click()
    table.dialog.locator('[data-pick="1e"]').wait_for()
    ruler.measure("can this go here", PHONES)
    for rank in range(1, 8):
        table.dialog.locator(f'[data-pick="{rank}e"]').dispatch_event("click")
    table.dialog.locator(".card-slot").last.dispatch_event("click")
    table.dialog.locator('[data-pick="12e"]').dispatch_event("click")
    expect(table.dialog.locator(".layoff-answer")).to_be_visible()
    ruler.measure("its answer")
    table.close_dialog()

    icon(page.locator(".start"), "video").click()
    expect(page.locator(".who-closed")).to_be_visible()
    ruler.measure("who closed")
    page.locator(".who-closed button").first.click()
    expect(page.locator(".viewfinder .call")).to_contain_text("Wolfe")
    ruler.measure("the live camera")
    icon(page.locator(".live"), "close").click()
    table.photograph_table(table_picture(HANDS[:3]))
    table.no_dialog()
    ruler.measure("whose seat")
    page.locator(".see-photo").click()
    expect(table.dialog.locator(".seats-question")).to_be_visible()
    ruler.measure("whose hand is whose")
    table.close_dialog()
    table.doubt.locator('[aria-pressed="true"]').click()
    expect(page.locator(".taken-from")).to_be_visible()
    ruler.measure("a table read")
    ruler.measure_opened("can this go here, on the table", page.locator(".layoff-button"))

    page.locator(".sheet button").first.click()
    icon(table.dialog, "edit").click()
    table.no_dialog()
    page.locator(".points input").nth(1).fill("99")
    expect(page.locator(".consequences")).to_be_visible()
    ruler.measure("an edit")

    page.goto("/decks")
    give(page.locator("main"), laid_out_picture("1o 12c 11e 7b"))
    expect(table.dialog.locator(".guess").first).to_be_visible()
    ruler.measure("teaching a deck", PHONES)
    assert not ruler.report()


def test_the_ruler_finds_each_kind_of_fault(table):
    table.sit(["Ana", "Luis"], earlier=[(19, 44)])
    ruler = Ruler(table)
    table.page.evaluate("""() => {
        Object.assign(document.querySelector(".total").style, { width: "1ch", overflow: "hidden" });
        document.querySelector(".start h2").style.cssText = "padding-left: 9rem; white-space: nowrap";
        document.querySelector(".sheet b").style.cssText =
            "width: 0; min-width: 0; white-space: normal; word-break: break-all";
        for (const name of document.querySelectorAll(".tally .short-name")) name.textContent = "A";
    }""")
    ruler.measure("spoilt", PHONES)
    assert ruler.faults["the text of strong.total goes outside strong.total"] == "spoilt at (320, 640, 16)"
    assert "“A” stands for two players" in ruler.faults
    assert ruler.faults["the page is wider than the screen"] == "spoilt at (320, 640, 32)"
    assert any(fault.endswith("is broken over two lines") for fault in ruler.faults)


def test_short_names_are_distinct_and_keep_emoji_whole(table):
    table.page.goto("/games")
    shorten = """async (names) => {
        const { shortName } = await import("/static/js/lib/names.js");
        return [2, 3, 4, 6, 9, 40].map((most) => names.map((name) => shortName(name, names, most)));
    }"""
    rows = table.page.evaluate(shorten, NAMES)
    assert rows[-1] == NAMES
    assert rows[-2][:2] == ["M. José", "M. Jesús"]
    assert rows[-3][4:6] == ["Alej…o", "Alej…a"]
    for row in rows:
        assert len(set(row)) == len(NAMES), row
        assert not set(row[3].replace(FAMILY, "")) & set(FAMILY), row
