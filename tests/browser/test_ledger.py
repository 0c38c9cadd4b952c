"""Plain points, undo, edits, and the comings and goings of a game."""

import pytest
from playwright.sync_api import expect

from scorer import HouseRules
from tests.browser.harness import PHONE


def test_points_are_typed_on_a_keypad_without_a_minus_key(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"])
    table.tap("Type the points")
    table.tap("Plus or minus, for Ana")
    # Straight through, with no wait for the server: Enter goes to the next player, and then records.
    table.page.keyboard.type("10\n23\n\n")
    table.totals(-10, 23)
    table.open_round()
    expect(table.page.get_by_label("Points for Luis")).to_have_value("")


def test_points_that_are_no_number_are_never_recorded(table):
    table.sit(["Ana", "Luis"])
    table.type_points(Ana=3, Luis=12)
    expect(table.ruling).to_be_visible()
    table.type_points(Luis="12.5")
    table.button("Record").click(force=True)
    expect(table.page.locator(".toast")).to_have_text("Waiting for Luis")
    table.totals(0, 0)


def test_cards_and_points_mix_and_the_page_says_what_that_means(table):
    table.sit(["Ana", "Luis"])
    table.type_cards("Ana", "7 de oros, 7 of cups; 7B 4e 5e 6e as de copas")
    table.type_points(Luis=20)
    expect(table.page.locator(".footnote")).to_contain_text("no melds")
    table.record()
    table.totals(1, 20)


def test_a_chinchon_needs_no_cards(table):
    table.sit(["Ana", "Luis"], earlier=[(50, 0)])
    table.open_round()
    table.tap("Closed: Ana")
    table.tap("Chinchón!")
    table.record()
    table.wins("Ana")


def test_undo_puts_the_round_back_and_the_history_keeps_it(table):
    table.sit(["Ana", "Luis"])
    table.type_points(Ana=3, Luis=12)
    table.record()
    table.tap("Undo", table.page.locator(".toast"))
    table.totals(0, 0)
    expect(table.page.get_by_label("Points for Luis")).to_have_value("12")
    table.tap("This game")
    table.choose("History")
    expect(table.dialog.locator(".undone")).to_have_count(1)


def test_an_edit_that_ends_the_game_says_so_first_and_keeps_later_rounds(table):
    table.sit(["Ana", "Luis"], earlier=[(5, 95), (7, 2)])
    table.edit(1)
    table.type_points(Luis=105)
    expect(table.page.get_by_role("list", name="What this edit changes")).to_contain_text("Ana")
    table.totals(12, 97)
    table.page.reload()
    table.tap("Save the edit")
    table.totals(5, 105)
    table.wins("Ana")
    expect(table.page.locator(".sheet tbody tr").last).to_contain_text("does not count")


def test_removing_the_last_round_of_a_game_warns_that_it_reopens(table):
    table.sit(["Ana", "Luis"], earlier=[(5, 95), (7, 20)])
    table.tap("Round 2")
    table.choose("Remove")
    table.choose("Remove")
    table.choose("Remove it anyway")
    table.totals(5, 95)


def test_an_open_round_stays_the_same_one_when_another_screen_removes_an_earlier(screen):
    table, other = screen(), screen()
    table.sit(["Ana", "Luis"], earlier=[(1, 2), (10, 20), (30, 40)])
    other.page.goto(f"/games/{table.id}")
    table.tap("Round 2")
    other.tap("Round 1")
    other.choose("Remove")
    other.choose("Remove")
    expect(table.dialog.get_by_role("heading", name="Round 1")).to_be_visible()
    table.choose("Remove")
    expect(table.dialog).to_contain_text("Ana +10, Luis +20")
    table.choose("Remove")
    other.totals(30, 40)


def test_the_menu_is_short_and_the_sheet_downloads_itself(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"], earlier=[(5, 40)])
    with table.page.expect_download() as saved:
        table.tap("Download the sheet (CSV)")
    assert "\t5\t40\t5\t40" in saved.value.path().read_text("utf-16")
    table.tap("This game")
    expect(table.dialog.locator(".menu .button")).to_have_count(7)


def test_players_join_and_leave(table):
    table.sit(["Ana", "Luis"], earlier=[(5, 40)])
    table.tap("This game")
    table.choose("Players")
    table.dialog.get_by_label("Name", exact=True).fill("Marta")
    table.choose("Join")
    table.totals(5, 40, 40)
    table.dialog.get_by_role("button", name="Ana").last.click()
    table.choose("Leave")
    expect(table.plaque("Ana")).to_contain_text("left")
    table.close_dialog()
    table.open_round()
    expect(table.page.locator(".hand h3 > span:last-child")).to_have_text(["Luis", "Marta"])


def test_a_player_may_stay_out_instead_of_reentering(table):
    table.sit(["Ana", "Luis", "Marta"], earlier=[(105, 80, 60)], rules="fournier")
    table.totals(80, 80, 60)
    table.tap("Ana stays out")
    expect(table.plaque("Ana").locator(".standing")).to_have_text("out")


def test_the_table_names_the_winner_of_a_tie(table):
    table.sit(["Ana", "Luis", "Marta"], earlier=[(20, 20, 110)])
    expect(table.page.locator("div.news").get_by_text("tie for first place")).to_have_count(1)
    table.tap("Luis wins")
    table.wins("Luis")


def test_three_questions_choose_the_rules_and_keep_what_the_table_set(table):
    def rules_after(*answers):
        for answer in answers:
            table.tap(answer, table.page.get_by_role("group", name="Rules", exact=True))
        with table.page.expect_request("**/ui/games") as sent:
            table.tap("Start the game")
        expect(table.page.locator(".tally")).to_be_attached()
        table.page.goto("/")
        return HouseRules.from_json(sent.value.post_data_json["rules"])

    table.page.goto("/")
    table.page.get_by_label("Add a player").fill("Ana, Luis")
    table.tap("Add")
    assert rules_after("40 cards") == HouseRules.preset("forty")
    table.tap("House rules…")
    table.dialog.locator('input[name="over_at"]').fill("151")
    table.choose("Use these rules")
    expect(table.page.get_by_text("1 other rule is changed.")).to_be_visible()
    assert rules_after("48 cards", "Yes, once", "5") == HouseRules(
        over_at=151, reentries=1, when_over="player_out", close_limit=5, close_with="sum"
    )


def test_house_rules_and_players_are_remembered(table):
    table.sit(["Remedios", "Tomás"])
    table.page.goto("/")
    table.tap("+ Tomás")
    table.tap("+ Remedios")
    table.tap("House rules…")
    table.dialog.get_by_label("Name them").fill("Long nights")
    table.dialog.locator('input[name="over_at"]').fill("151")
    table.choose("Use these rules")
    table.no_dialog()
    table.tap("House rules…")
    table.dialog.get_by_label("Start from").select_option("forty")
    expect(table.dialog.get_by_label("A loose king costs")).to_be_hidden()
    table.dialog.get_by_label("Name them").fill("long NIGHTS")
    table.choose("Use these rules")
    expect(table.dialog).to_contain_text("already saved as “Long nights”")
    table.choose("Cancel")
    table.page.reload()
    table.tap("Long nights")
    table.tap("Start the game")
    expect(table.page.locator(".tally .name")).to_have_text(["Tomás", "Remedios"])
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("Long nights · limit 151")

    table.page.goto("/settings")
    table.tap("Edit Long nights")
    table.dialog.locator('input[name="over_at"]').fill("201")
    table.choose("Save")
    table.no_dialog()
    saved = table.page.request.get("/ui/setup").json()["house_rules"]
    assert [each["rules"]["over_at"] for each in saved if each["name"] == "Long nights"] == [201]


def test_the_options_of_chaching(table):
    table.page.goto("/")
    table.tap("Cha-Ching!")
    table.page.get_by_label("Add a player").fill("Ana, Luis")
    table.page.get_by_role("checkbox").check()
    table.tap("300")
    table.tap("Start the game")
    expect(table.plaque("Ana")).to_contain_text("300 to the limit")
    table.page.locator("button.target").click()
    table.dialog.get_by_label("Or type it").fill("62")
    table.choose("Use the typed target")
    table.deal(Ana="25 10 1 1 c c CC $", Luis="1 1 c c c c CC $")
    table.scores(Luis=102)


def test_a_players_record(table):
    table.sit(["Wenceslao", "Ximena"], earlier=[(2, 50), (3, 60)])
    table.page.goto("/players")
    expect(table.page.locator('[data-player="Wenceslao"] dd')).to_have_text(["1", "2.5", "0", "0"])


@pytest.mark.parametrize("view", ["", "/tv", "/phone"])
def test_names_stay_text(table, view):
    names = ["<img src=x onerror=alert(1)>", "</script><i>%(name)s $&"]
    table.sit(names, earlier=[(1, 200)])
    table.page.goto(f"/games/{table.id}{view}")
    table.wins(names[0])
    expect(table.page.locator(".tally .short-name")).to_contain_text(names)
    expect(table.page.locator("main img, main i")).to_have_count(0)
