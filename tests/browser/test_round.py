"""One screen a round, and the ways that people really count."""

import numpy as np
import pytest
from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture, table_picture
from tests.browser.harness import PHONE

FOUR = ["Ana", "Luis", "Marta", "Pepe"]
DEALS = {
    # A wild that could be either of two cards, so that there is one thing to decide.
    "chinchon": [
        "7o 7c 7b 4e 5e J 1c",
        "10o 11o 12o 2e 6c 2b 12b",
        "5o 5c 5b 7e 2o 4b 11c",
        "2c 3c 4c 6b 3o 10b 12e",
    ],
    "chaching": ["25 25 5 5 1 $ c CC", "25 $ 5 CC 10 1 c 5", "50 10 10 5 1 1 $ 25", "10 10 25 1 5 c 50 1"],
}
LINES_CLEAR_OF_THE_FOOT = """() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    return box(".entry .lines").bottom <= box(".record-bar").top;
}"""


def fits_one_screen(table):
    page = table.page
    for width, height in ((1366, 768), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator(".record")).to_be_in_viewport(ratio=1)
        page.wait_for_function(LINES_CLEAR_OF_THE_FOOT)


@pytest.mark.parametrize("game", DEALS)
def test_four_hands_and_record_share_one_screen_and_the_sheet_comes_first_between_rounds(screen, game):
    table, spanish = screen(viewport={"width": 390, "height": 844}), screen(locale="es")
    page = table.page
    table.sit(FOUR, game, earlier=[(1, 12, 13, 14)] * 6)
    assert page.locator(".sheet").bounding_box()["y"] < page.locator(".start").bounding_box()["y"]
    expect(page.locator(".start .primary")).to_be_in_viewport(ratio=1)
    if game == "chaching":
        table.set_target(62)
    table.deal(**dict(zip(FOUR, DEALS[game], strict=True)))
    spanish.page.goto(page.url)
    for each in (table, spanish):
        expect(each.hand("Pepe").locator(".new-total b")).to_have_text("113" if game == "chinchon" else "186")
        expect(each.doubt).to_have_count(int(game == "chinchon"))
        fits_one_screen(each)


def test_a_first_photo_full_of_lay_offs_fits_and_once_seated_shows_no_warning(screen):
    table = screen(viewport={"width": 390, "height": 844}, locale="es")
    hands = {
        "María José": "7o 7c 7b 4e 5e 6e 1c",
        "María Jesús": "2c 3c 4c 6b 3o 10b 12e",
        "Maximiliano": "9o 9c 9e 3e 2o 4b 11c",
        "Pepe": "10c 10e 10o 7e 5c 9b 1b",
    }
    table.sit(list(hands), pot={"stake": 100})
    nearest, *others = hands.values()
    table.photograph_table(table_picture([nearest, *reversed(others)]))
    expect(table.doubt).to_be_visible()
    expect(table.hand("Pepe").locator(".layoff")).to_have_count(3)
    fits_one_screen(table)
    table.tap("María José", table.doubt)
    expect(table.page.locator(".round :is(.doubt, .warning)")).to_have_count(0)
    expect(table.page.locator(".hand .card")).to_have_count(28)


def test_loose_cards_from_a_photo_and_the_picker_and_one_tap_for_the_closer(screen):
    table = screen(viewport=PHONE)
    table.sit(FOUR)
    table.deal(Marta="5o 5c 5b 7e 2o 4b 11c")
    expect(table.hand("Marta")).to_contain_text("so far")
    table.scores(Marta=23)
    table.tap("Closed: Ana")
    table.tap("−10")
    table.photograph("Luis", hand_picture("12o 2b 9c", seed=2))
    table.scores(Ana=-10, Luis=21)
    table.tap("That is right")

    table.tap("Pick the cards of Pepe")
    for card in ("3c", "11b", "3c", "6o"):
        table.dialog.locator(f'[data-pick="{card}"]').click()
    table.choose("Done")
    table.scores(Pepe=16)
    expect(table.doubt).to_have_count(0)
    table.record()
    table.totals(-10, 21, 23, 16)


def test_a_loose_card_that_fits_is_pointed_out_and_the_stock_may_run_out(table):
    table.sit(FOUR[:2])
    table.deal(Ana="7o 7c 7b 4e 5e 6e 1c", Luis="12o 3e")
    table.tap("Only the loose cards: Luis")
    expect(table.doubt).to_contain_text("3 of swords")
    table.tap("It was laid off")
    table.scores(Luis=10)
    expect(table.page.locator(".facts")).to_contain_text("3 of swords")
    table.record()

    table.deal(Ana="7o 7c 7b 4e 5e 6e 9c", Luis="7e 10e 2o 4c 6b 11o 12c")
    table.tap("The stock ran out", table.doubt)
    table.record()
    table.totals(10, 59)


def test_odd_points_are_shown_before_they_can_be_recorded(table):
    table.sit(FOUR[:2])
    table.tap("Type the points")
    table.page.keyboard.type("3\n512\n\n")
    expect(table.doubt).to_contain_text("No hand scores 512")
    table.tap("Correct")
    table.page.keyboard.type("12")
    table.scores(Luis=12)
    expect(table.doubt).to_have_count(0)
    table.record()
    table.totals(3, 12)


def test_done_in_the_picker_keeps_a_typed_hand_and_stays_open_on_one_that_cannot_be_read(table):
    table.sit(FOUR[:2])
    table.open_round()
    table.tap("Pick the cards of Ana")
    field = table.dialog.get_by_label("Or type the whole hand")
    field.fill("7o 7c 7x")
    table.choose("Done")
    expect(table.dialog.get_by_role("alert")).to_contain_text("7x")
    field.fill("7o 7c 7b 4e 5e 6e 1c")
    table.choose("Next: Luis")
    expect(field).to_have_value("")
    field.fill("12o 2b")
    table.choose("Done")
    table.scores(Ana=1, Luis=12)


def test_back_closes_the_top_sheet_and_with_none_open_leaves_the_page(screen):
    table = screen(viewport=PHONE)
    table.page.goto("/games")
    table.sit(FOUR[:2])
    table.deal(Ana="1o 2o")
    table.tap("This round")
    table.choose("Clear the round")
    sheets = table.page.locator("dialog[open]")
    for left in (2, 1):
        expect(sheets).to_have_count(left)
        table.page.evaluate("history.back()")
    expect(sheets).to_have_count(0)
    table.holds("Ana", "1o 2o")
    table.page.evaluate("history.back()")
    table.page.wait_for_url("**/games")


def test_a_stake_is_not_carried_into_the_next_new_game(table):
    for stake, pots in (("2", 1), (None, 0)):
        table.page.goto("/")
        table.page.get_by_label("Add a player").fill("Ana, Luis")
        if stake:
            table.page.get_by_text("Play for a pot").click()
            table.page.get_by_label("Stake").fill(stake)
        table.tap("Start the game")
        table.totals(0, 0)
        expect(table.page.get_by_text("Pot:")).to_have_count(pots)


def test_a_photo_with_no_cards_says_so_and_a_card_far_off_joins_no_hand(table):
    table.sit(FOUR[:2])
    hand, stray = hand_picture("7o 7c 7b 4e 5e 6e"), hand_picture("1c")
    table.photograph_table(np.full_like(hand, 90))
    expect(table.page.get_by_role("alert")).to_contain_text("I see no cards")
    table.close_dialog()
    table.photograph("Ana", np.hstack([hand, hand[:, :1].repeat(300, axis=1), stray]))
    table.holds("Ana", "7o 7c 7b 4e 5e 6e")
    expect(table.hand("Ana")).to_contain_text("ace of cups lies apart")
    table.tap("Give to Ana: ace of cups", table.hand("Ana"))
    table.holds("Ana", "7o 7c 7b 4e 5e 6e 1c")


def test_a_child_adds_first_and_is_then_shown_the_working(screen):
    table, tv = screen(), screen()
    table.sit(FOUR[:2], "chaching")
    tv.page.goto(f"/games/{table.id}/tv")
    table.tap("Other ways")
    table.choose("You add it first")
    table.choose("Luis")
    table.choose("Done")
    table.tap("Roll the dice")
    dice = table.page.locator(".start .die")
    expect(dice.first).not_to_have_text("?")
    tens = dice.first.inner_text()
    table.page.locator("button.target").click()
    table.choose("Only the white")
    table.choose("Done")
    expect(dice.first).to_have_text(tens)

    table.set_target(62)
    table.deal(Ana=DEALS["chaching"][0], Luis=DEALS["chaching"][1])
    for each in (table, tv):
        expect(each.page.locator(".scored")).to_have_text(["0", "?"])
        assert "121" not in each.page.locator("main").text_content()
    table.tap("More for Luis")
    expect(table.button("Does this make the target?")).to_have_count(0)
    table.close_dialog()
    table.page.get_by_label("Luis, what do your cards add up to?").fill("111")
    table.tap("Is it right?")
    expect(table.hand("Luis")).to_contain_text("Not quite 111")
    expect(table.hand("Luis").locator(".placed b")).to_have_text(
        ["50", "75", "100", "110", "115", "120", "121", "121"]
    )
    expect(table.page.locator(".workings")).to_contain_text("copies its highest number card, the 25")
    table.record()
    table.totals(0, 121)

    table.open_round()
    table.tap("Went out: Luis")
    table.tap("Misplay")
    expect(table.bar).not_to_contain_text("Waiting")
    table.tap("Set the target", table.doubt)
    expect(table.dialog).to_contain_text("Black die")
