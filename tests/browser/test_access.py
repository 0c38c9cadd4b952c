"""For everyone: axe, 360 px, the keyboard, both languages and both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture
from tests.browser.harness import LAPTOP, PHONE

CLOSE = "7o 7c 7b 4e 5e J 1c"
EIGHT = ["Ana", "Luis", "María de los Ángeles", "Pepe", "Wenceslao", "Inés", "Jo", "Abuela"]


def inspect(table, where):
    """No serious finding by axe, and nothing wider than the screen."""
    found = Axe().run(table.page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = {
        finding["id"]: [(node["html"][:120], node["failureSummary"]) for node in finding["nodes"][:3]]
        for finding in found
        if finding["impact"] in ("serious", "critical")
    }
    assert not serious, where
    too_wide = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert table.page.locator("html, .dialog-body, .plaque").evaluate_all(too_wide) == 0, where


@pytest.fixture(params=[(PHONE, "light"), (LAPTOP, "dark")], ids=["phone-light", "laptop-dark"])
def viewer(request, screen):
    viewport, scheme = request.param
    return screen(viewport=viewport, color_scheme=scheme)


def test_a_round_and_its_dialogs(viewer):
    viewer.sit(EIGHT[:3], earlier=[(3, 85, 20)])
    viewer.photograph("Ana", hand_picture(CLOSE))
    viewer.deal(Ana=CLOSE, Luis="7e 2e 2o 4c 6b 11o 12c")
    viewer.type_points(**{EIGHT[2]: 12})
    expect(viewer.ruling).to_be_visible()
    inspect(viewer, "a ruling")
    for button in ("7 of coins", "More for Ana", "See the photo", "Round 1", "This game"):
        viewer.button(button).first.click()
        expect(viewer.dialog).to_be_visible()
        inspect(viewer, button)
        viewer.close_dialog()


def test_a_full_table_of_chaching_to_its_finish(viewer):
    viewer.sit(EIGHT, "chaching", earlier=[(0, 120, 885, 30, 45, 310, 75, 200)])
    viewer.page.locator("button.target").click()
    inspect(viewer, "the dice")
    for view in ("", "/phone", "/tv"):
        viewer.page.goto(f"/games/{viewer.id}{view}")
        expect(viewer.plaque("Ana")).to_be_visible()
        inspect(viewer, f"eight players{view}")
    viewer.sit(EIGHT[2:4], "chaching", earlier=[(0, 1200)])
    inspect(viewer, "the finish")


def test_the_other_pages(viewer):
    viewer.sit(EIGHT[:3], earlier=[(3, 185, 20)])
    for path in ("/games", "/players", "/referee", "/decks", "/settings", "/nowhere", "/"):
        viewer.page.goto(path)
        expect(viewer.page.locator("main .panel").first).to_be_visible()
        inspect(viewer, path)
    viewer.tap("House rules…")
    inspect(viewer, "house rules")


def test_a_hand_is_picked_by_keyboard_alone(table):
    table.sit(["Ana", "Luis"])
    table.open_round()
    keys, opener = table.page.keyboard, table.button("More for Ana")
    opener.focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(table.dialog).to_contain_text("Cards of Ana")
    for key in ("Tab", "Tab", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter"):
        keys.press(key)
    expect(table.dialog.get_by_role("status")).to_have_text("3 of 7")
    table.close_dialog()
    table.holds("Ana", "1o 2o 2c")
    expect(opener).to_be_focused()


def test_spanish_follows_the_browser_and_the_switch_overrides_it(screen):
    table = screen(locale="es-AR")
    table.sit(["Ana", "Luis"])
    table.deal(Ana="7o 7c 7b 4e 5e 6e 1c", Luis="7e 10e 2o 4c 6b 11o 12c")
    expect(table.page.locator("html")).to_have_attribute("lang", "es")
    expect(table.ruling).to_contain_text("Ana cierra con 1 punto")
    expect(table.button("Anotar")).to_be_visible()
    table.page.get_by_label("Menú").click()
    table.page.get_by_role("link", name="English").click()
    expect(table.ruling).to_contain_text("Ana closes")
    expect(table.button("Record")).to_be_visible()


def test_the_theme_follows_the_browser_and_the_switch_is_remembered(screen):
    table = screen(color_scheme="dark")
    table.page.goto("/")
    expect(table.page.locator("html")).to_have_css("color-scheme", "dark")
    table.tap("Light or dark")
    table.page.reload()
    expect(table.page.locator("html")).to_have_css("color-scheme", "light")
