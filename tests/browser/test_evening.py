"""The pot, redo, new names and the result as a picture."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import PHONE


def test_an_evening_for_a_pot(screen):
    table = screen(viewport=PHONE)
    page = table.page
    page.goto("/")
    page.get_by_label("Add a player").fill("Pía, constructor, Quique")
    table.tap("Add")
    table.tap("Seat Pía later")
    page.get_by_role("group", name="Rules").get_by_role("button", name="Fournier").click()
    page.get_by_text("Play for a pot").click()
    page.get_by_label("Stake").fill("1.000")
    table.tap("Start the game")
    expect(page.locator(".toast")).to_contain_text("Write amounts like")
    page.get_by_label("Stake").fill("2")
    page.get_by_label("Each re-entry").fill("0,5")
    table.tap("Start the game")
    expect(page.locator(".game-facts")).to_have_text("Pot: €6")

    table.type_points(constructor=60, Pía=105, Quique=20)
    table.record()
    expect(page.locator("div.news")).to_contain_text("Pía: Re-enter for €0.50?")
    expect(page.locator(".sheet td").nth(1)).to_contain_text("+105 105")
    expect(page.locator(".sheet td .jump")).to_have_attribute("title", "re-entered at 60")
    expect(page.locator(".sheet-notes")).to_have_text("Round 1: Pía re-entered at 60")
    expect(table.plaque("Pía")).to_contain_text("re-entered at 60")
    table.tap("Yes", page.get_by_role("group", name="Pía"))
    expect(table.button("No, stay out")).to_have_count(0)
    table.tap("This game")
    table.choose("End the game now")
    table.choose("End the game")
    expect(page.locator(".payments li")).to_have_text(["constructor pays Quique €2", "Pía pays Quique €2.50"])

    table.tap("Share the result")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the picture").click()
    with Image.open(saved.value.path()) as picture:
        assert (0xF6, 0xCB, 0x5C) in {colour for _count, colour in picture.convert("RGB").getcolors(10**6)}

    page.goto("/players")
    table.tap("Today")
    table.tap("Rename Quique")
    table.dialog.get_by_label("New name").fill("Enrique")
    table.choose("Rename")
    expect(page.locator('[data-player="Enrique"] .winnings b')).to_have_text("+€4.50")


def test_a_second_try_after_a_lost_answer_starts_no_second_game(table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = table.page
    page.goto("/")
    page.get_by_label("Add a player").fill("Urbano, Valeria")
    page.route("**/ui/games", lose_the_answer, times=1)
    table.tap("Start the game")
    expect(page.locator(".toast")).to_be_visible()
    table.tap("Start the game")
    table.totals(0, 0)
    listed = page.request.get("/ui/games").json()["games"]
    assert sum(game["players"][0]["name"] == "Urbano" for game in listed) == 1


def test_a_late_start_over_the_limit_is_questioned_and_any_name_is_only_a_name(table):
    table.sit(["Ana", "Luis"], earlier=[(5, 40)])
    table.tap("This game")
    table.choose("Players and dealer")
    table.dialog.get_by_label("Name", exact=True).fill("constructor")
    table.dialog.get_by_label("Starts at").fill("400")
    table.choose("Join")
    expect(table.dialog).to_contain_text("over the limit")
    table.choose("Cancel")
    expect(table.page.get_by_role("dialog")).to_have_count(1)
    table.dialog.get_by_label("Starts at").fill("30")
    table.choose("Join")
    expect(table.plaque("constructor")).to_contain_text("joined at 30")
    expect(table.page.locator(".chart .runner")).to_have_count(2)
    expect(table.page.locator(".sheet td").last).to_be_empty()
    expect(table.plaque("constructor").locator(".last")).to_have_count(0)
