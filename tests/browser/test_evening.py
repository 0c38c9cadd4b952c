"""The pot, redo, new names, versions of a game, and the result as a picture."""

import io
import shutil
from datetime import datetime, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

from datasets.scenes.pictures import laid_out_picture
from scorer.ledger import Ledger
from scorer.ledger.archive import export_archive
from tests.browser.harness import PHONE, Server


def test_an_evening_for_a_pot(screen):
    table = screen(viewport=PHONE)
    page = table.page
    page.goto("/")
    page.get_by_label("Add a player").fill("Pía, constructor, Quique")
    table.tap("Add")
    table.tap("Seat Pía later")
    table.tap("Yes, once", page.get_by_role("group", name="Can you re-enter?"))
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
    toast = page.locator(".toast").bounding_box()
    fields = page.locator("input:visible").evaluate_all("all => all.map(one => one.getBoundingClientRect())")
    assert all(box["top"] > toast["y"] + toast["height"] or box["bottom"] < toast["y"] for box in fields)
    page.locator(".toast").click(position={"x": 5, "y": 5})
    for verb, totals, pot in (("Undo", (0, 0, 0), "€6"), ("Redo", (60, 60, 20), "€6.50")):
        table.tap(verb)
        table.choose(verb)
        table.totals(*totals)
        expect(page.locator(".game-facts")).to_have_text(f"Pot: {pot}")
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
    expect(page.locator(".payments li").last).to_have_text("Pía pays Quique €2.50")

    expect(page.get_by_role("button", name="Rematch")).to_contain_text("€2 each, €0.50 a re-entry")

    table.tap("Share the result")
    with page.expect_download() as saved:
        table.choose("Save the picture")
    with Image.open(saved.value.path()) as picture:
        assert (0xF6, 0xCB, 0x5C) in {colour for _count, colour in picture.convert("RGB").getcolors(10**6)}

    page.goto("/players")
    table.tap("Today")
    table.tap("Rename Quique")
    table.dialog.get_by_label("New name").fill("Enrique")
    table.choose("Rename")
    expect(page.locator('[data-player="Enrique"] .winnings b')).to_have_text("+€4.50")


@pytest.mark.parametrize(
    ("locale", "sign", "shown"),
    [("es-MX", "$", "$2.50"), ("es-ES", "€", "2,50 €"), ("es-AR", "$", "$ 2,50"), ("en-GB", "£", "£2.50")],
)
def test_money_is_written_as_in_the_browsers_region(screen, locale, sign, shown):
    table = screen(locale=locale)
    table.sit(["Ana", "Luis"], pot={"stake": 125, "currency": sign})
    expect(table.page.locator(".game-facts")).to_contain_text(shown)


@pytest.mark.parametrize("locale", ["en-GB", "es-ES"])
def test_payments_are_one_to_a_line_on_a_phone(screen, locale):
    table = screen(viewport=PHONE, locale=locale)
    names = ["Maximiliano Hernández", "María José Fernández", "Ana"]
    table.sit(names, earlier=[(5, 140, 20)], pot={"stake": 1250})
    lines = table.page.locator(".payments li")
    expect(lines).to_contain_text(["María", "Ana"])
    expect(lines.first).not_to_contain_text("Hernández")
    for box in (line.bounding_box() for line in lines.all()):
        assert (box["height"] < 35, box["x"] + box["width"] <= PHONE["width"]) == (True, True)


def test_a_pot_is_corrected_after_the_game(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"], earlier=[(5, 140)], pot={"stake": 2050})
    table.tap("This game")
    table.choose("The pot")
    expect(table.dialog.get_by_label("Stake")).to_have_value("20.50")
    table.dialog.get_by_label("Stake").fill("2")
    table.choose("Save")
    expect(table.page.locator(".payments li")).to_have_text(["Luis pays Ana €2"])


def test_the_pictures_name_has_the_local_date(screen):
    """At any moment, the date in at least one of these zones is not that of UTC."""
    for zone, hours in (("Etc/GMT-14", 14), ("Etc/GMT+12", -12)):
        table = screen(timezone_id=zone)
        table.sit(["Ana", "Luis"], earlier=[(5, 140)])
        began = table.page.request.get(f"/ui/games/{table.id}").json()["game"]["created"]
        table.tap("Share the result")
        with table.page.expect_download() as saved:
            table.choose("Save the picture")
        day = datetime.fromisoformat(began) + timedelta(hours=hours)
        assert saved.value.suggested_filename == f"tanteo-{day:%Y-%m-%d}.png"


def test_the_host_chooses_between_two_versions_of_a_game_and_deletes_the_other(screen, tmp_path):
    here = Ledger(tmp_path / "here")
    game, _ = here.new_game({"players": ["Ana", "Luis"]})
    there, archive = Ledger(shutil.copytree(tmp_path / "here", tmp_path / "there")), io.BytesIO()
    here.record_round(game.id, {"key": "a", "points": {"Ana": 0, "Luis": 101}})
    there.record_round(game.id, {"key": "b", "points": {"Ana": 102, "Luis": 0}})
    export_archive(there, archive)
    with Server(tmp_path / "here") as server:
        table = screen(on=server, viewport=PHONE)
        page, entries = table.page, table.page.locator(".game-entry")
        page.goto("/settings")
        table.give("Import an archive", {"name": "a.zip", "mimeType": "", "buffer": archive.getvalue()})
        expect(page.get_by_text("was played on differently")).to_be_visible()
        page.goto("/games")
        table.tap("Count this version instead")
        expect(entries.filter(has_text="the version that counts")).to_contain_text("102")
        entries.filter(has_text="not counted").get_by_role("button", name="Delete").click()
        table.choose("Delete")
        expect(entries).to_have_count(1)
        expect(entries.locator(".tag")).to_have_count(0)


def test_an_open_screen_follows_a_database_that_is_replaced(screen, tmp_path):
    here = Ledger(tmp_path / "here")
    game, _ = here.new_game({"players": ["Ana", "Luis"]})
    synced = Ledger(shutil.copytree(tmp_path / "here", tmp_path / "synced"))
    synced.record_round(game.id, {"key": "a", "points": {"Ana": 30, "Luis": 40}})
    for key in "bc":
        here.record_round(game.id, {"key": key, "points": {"Ana": 1, "Luis": 2}})
    with Server(tmp_path / "here") as server:
        table = screen(on=server)
        table.page.goto(f"/games/{game.id}")
        table.totals(2, 4)
        here.store.path.write_bytes(synced.store.path.read_bytes())
        table.totals(30, 40)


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
    table.choose("Players")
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


def test_the_first_game_of_chaching_offers_to_learn_the_deck(screen, tmp_path):
    with Server(tmp_path) as server:
        table = screen(on=server)
        table.page.goto("/")
        expect(table.page.locator(".deck-offer")).to_have_count(0)
        table.tap("Cha-Ching!")
        table.give("Learn our deck from a photo", laid_out_picture("1 5 10 25 50 c $ CC", "chaching"))
        table.choose("Teach these 8 cards")
        expect(table.page.get_by_text("Tanteo has learnt your deck")).to_be_visible()
        table.page.get_by_label("Add a player").fill("Ana, Luis")
        table.tap("Start the game")
        table.totals(0, 0)
        state = table.page.request.get(table.page.url.replace("/games/", "/ui/games/")).json()
        assert state["deck"] == "Our Cha-Ching deck"
        table.page.goto("/")
        expect(table.button("Cha-Ching!")).to_have_attribute("aria-pressed", "true")
        expect(table.page.locator(".deck-offer")).to_have_count(0)


def test_the_tv_stays_full_screen_into_a_rematch(table):
    page = table.page
    table.sit(["Ana", "Luis"], earlier=[(5, 140)])
    page.goto(f"/games/{table.id}/tv")
    table.tap("Full screen")
    expect(page.locator(":fullscreen")).to_have_count(1)
    rematch = page.request.post(f"/ui/games/{table.id}/rematch", data={}).json()["game"]["id"]
    table.totals(0, 0)
    page.request.post(f"/api/games/{rematch}/rounds", data={"key": "1", "points": {"Ana": 2, "Luis": 44}})
    table.totals(2, 44)
    assert page.url.endswith(f"/games/{rematch}/tv")
    assert page.evaluate("document.fullscreenElement !== null")
