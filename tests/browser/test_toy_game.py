"""A card game that no script has heard of, played on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server

REGISTERED = (
    "from scorer.games import GAMES; from tanteo.cli import main; from tests.toy_game import Pips;"
    "GAMES[Pips.name] = Pips(); main()"
)


@pytest.fixture
def pips_server(chromium, tmp_path):
    with Server(tmp_path, program=("-c", REGISTERED)) as running:
        yield running


def test_a_third_game_is_started_played_and_won(pips_server, screen):
    table = screen(on=pips_server)
    page = table.page

    def type_hand(player, cards):
        table.open_round()
        table.tap(f"Pick the cards of {player}")
        table.dialog.get_by_placeholder("4 4 4").fill(cards)
        table.choose("Use the typed cards")
        expect(table.dialog.get_by_role("status")).to_have_text("3 of 3")
        table.close_dialog()

    page.goto("/")
    table.tap("Pips")
    table.tap("Short")
    page.get_by_label("Add a player").fill("Ana, Luis")
    table.tap("Start the game")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pips Short · limit 20")

    table.open_round()
    table.tap("Knocked: Luis")
    table.tap("Fine them")
    expect(table.ruling).to_contain_text("Luis may not knock.")
    table.tap("Record")
    expect(table.plaque("Luis").locator(".total")).to_have_text("9")

    type_hand("Ana", "1 2 4")
    type_hand("Luis", "6 6 6")
    expect(table.hand("Ana").locator(".scored")).to_have_text("+7")
    table.tap("Record")
    expect(page.locator(".finish")).to_contain_text("Luis wins with three sixes.")

    page.goto("/players")
    expect(page.locator('[data-player="Luis"] dl')).to_contain_text("Sixes1")
