"""Arguments, and how the page settles them."""

from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture, table_picture
from tests.browser.harness import Server

CLOSE = "7o 7c 7b 4e 5e 6e 1c"
LOOSE = "7e 10e 2o 4c 6b 11o 12c"


def test_a_loose_card_says_why_it_cannot_be_laid_off(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana=CLOSE, Luis="2e 10c 2o 4c 6b 11o 12c")
    table.tap("2 of swords, loose, scores 2. Why?")
    expect(table.dialog).to_contain_text("3 of swords")
    expect(table.dialog.locator(".meld .card")).to_have_count(3)


def test_a_lay_off_that_nobody_made_is_struck_and_restored(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana=CLOSE, Luis=LOOSE)
    table.tap("7 of swords, laid off onto Ana")
    table.choose("Strike: Luis did not lay it off")
    table.scores(Luis=49)
    expect(table.page.locator(".footnote")).to_contain_text("42")
    table.tap("Take it back: Luis did not lay off the 7 of swords")
    table.scores(Luis=42)


def test_melds_are_pinned_as_they_were_laid(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana=CLOSE, Luis="10o 11o 12o 12c 12b 1b 2c")
    table.scores(Luis=23)
    table.tap_card("Luis", "10o")
    table.choose("Set the melds as they were laid")
    table.choose("Break up")
    for card in ("ace of clubs", "2 of cups", "king of cups"):
        table.choose(card)
    table.choose("Pin these melds")
    expect(table.dialog.get_by_role("alert")).to_contain_text("Luis")
    for card in ("ace of clubs", "2 of cups", "king of cups"):
        table.choose(card)
    table.choose("Pin these melds")
    table.no_dialog()
    table.scores(Luis=53)

    table.tap("Take it back: The melds of Luis are as they were laid")
    table.scores(Luis=23)


def test_what_a_wild_stood_for_is_chosen_or_switched(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana="7o 7c 7b 4e 5e J 1c", Luis="2e 10c 2o 4c 6b 11o 12c")
    table.tap_card("Ana", "J")
    table.choose("3 of swords, 4 of swords, 5 of swords")
    table.scores(Luis=42)
    table.tap_card("Ana", "J")
    table.choose("4 of swords, 5 of swords, 6 of swords")
    table.scores(Luis=44)

    table.page.get_by_role("button", name="Take it back").click()
    expect(table.doubt).to_contain_text("changes the points of Luis")
    before = table.hand("Luis").locator(".scored").inner_text()
    table.tap("Choose")
    table.choose("Switch")
    table.scores(Luis=44 if before == "+42" else 42)
    expect(table.doubt).to_have_count(0)


def test_who_laid_off_is_asked_only_for_a_strike_where_the_points_are_the_same(table):
    table.sit(["Ana", "Luis", "Marta"])
    table.deal(Ana=f"{CLOSE} 7e 3e", Luis="10c 2o 4c 6b 11o 12c", Marta="1b 2b 9c 5o 12e 11c")
    table.scores(Ana=1, Luis=42, Marta=37)
    expect(table.doubt).to_have_count(0)
    table.page.locator('.hand [data-card="7e"]').click()
    table.tap("Marta", table.dialog.get_by_role("group", name="Who laid off the 7 of swords?"))
    table.choose("Strike: Marta did not lay it off")
    table.scores(Ana=1, Luis=42, Marta=44)


def test_who_laid_off_is_asked_where_it_changes_the_points(table):
    table.sit(["Ana", "Luis", "Eva"])
    table.deal(Ana="2b 3b 4b 5b 10o 10c 10e 1c", Luis="4o 5o 6o 7o 8o 12c 11e", Eva="1e 3c 6e 9c 12b 12e")
    expect(table.doubt).to_contain_text("Who laid off the 7 of coins?")
    table.tap("Eva", table.doubt)
    table.record()
    table.totals(1, 28, 39)


def test_an_even_swap_is_one_tap_on_the_closers_line(table):
    table.sit(["Ana", "Luis"], rules="fournier")
    table.photograph_table(table_picture(["4e 5e 6e 7e 12o 12c 12b", "2c 3c 4c 5c 1b 10o 11b"]))
    table.tap("Ana", table.doubt)
    table.scores(Ana=-10)
    table.hand("Ana").locator(".even-swap button").click()
    table.scores(Ana=0, Luis=18)


def test_a_wrong_close_is_explained_and_cannot_be_recorded(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana="7o 7c 7b 4e 5e 6e 5c")
    table.tap("Closed: Ana")
    expect(table.ruling).to_contain_text("5 of cups")
    expect(table.button("Record")).to_have_count(0)
    table.tap("Play on")
    expect(table.button("Type the points")).to_be_visible()


def test_what_the_table_decided_stays_until_it_cannot_be_so(table):
    table.sit(["Ana", "Luis", "constructor"])
    table.deal(
        Ana="4e 5e 6e 12o 12c 12e 2c", Luis="7e 1o 1c 1b 9o 10c 5b", constructor="8e 3b 4b J 11o 6c 2o"
    )
    table.tap("Choose")
    table.choose("Switch")
    table.scores(Ana=2, Luis=19, constructor=18)
    table.tap_card("constructor", "8e")
    table.choose("Strike: constructor did not lay it off")
    table.scores(Ana=2, Luis=19, constructor=26)
    table.tap("More for Ana")
    table.choose("Chinchón!")
    table.tap("Take it back: Ana: Chinchón")
    table.scores(Ana=2, Luis=19, constructor=26)
    table.tap_card("constructor", "8e")
    table.choose("9 of cups")
    expect(table.page.locator(".facts .impossible")).to_contain_text("8 of swords")
    table.scores(Luis=19, constructor=27)


def test_a_card_is_changed_moved_and_added(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana="7o 7c 7b 4e 5e 6e 5c 12c", Luis="7e 10e 2o 4c 6b")
    table.tap("5 of cups", table.hand("Ana"))
    table.choose("ace of cups")
    table.tap("king of cups", table.hand("Ana"))
    table.choose("Luis")
    table.tap("Add a card for Luis")
    table.choose("knight of coins")
    table.choose("Done")
    table.scores(Ana=1, Luis=42)


def test_a_card_that_is_not_in_the_deck_is_named_and_the_typing_kept(table):
    table.sit(["Ana", "Luis"], rules="forty")
    table.open_round()
    table.tap("Pick the cards of Ana")
    field = table.dialog.get_by_label("Or type the whole hand")
    field.fill("7o 8o")
    field.press("Enter")
    expect(table.dialog.get_by_role("alert")).to_contain_text("8 of coins")
    expect(field).to_have_value("7o 8o")


def test_the_referee_answers_with_no_game_open(table):
    table.page.goto("/referee")
    table.type_cards("Player 1", "7o 7c 7b 4e 5e 6e 5c")
    table.tap("May I close with this?")
    expect(table.dialog.locator(".answer")).to_contain_text("No")
    table.close_dialog()
    table.tap("5", table.page.get_by_role("group", name="How many points can you close with?"))
    table.tap("May I close with this?")
    expect(table.dialog.locator(".answer")).to_contain_text("Yes")
    table.close_dialog()

    table.tap("Cha-Ching!")
    table.page.locator("button.target").click()
    table.dialog.get_by_label("Or type it").fill("62")
    table.choose("Use the typed target")
    table.type_cards("Player 1", "25 10 1 1 c c CC $")
    table.tap("Does this make the target?")
    expect(table.dialog.locator(".answer")).to_contain_text("Yes")


def test_a_card_read_in_two_hands_is_doubted_and_its_correction_taught(screen, tmp_path):
    with Server(tmp_path) as server:
        table = screen(on=server)
        table.sit(["Ana", "Luis"])
        table.deal(Ana=CLOSE)
        table.photograph("Luis", hand_picture(LOOSE.replace("7e", "7o"), seed=1))
        expect(table.hand("Luis").get_by_role("button", name="please check").first).to_be_visible()
        expect(table.page.locator(".photo .label.unsure").first).to_be_visible()

        expect(table.doubt.locator(".crop .close-up")).to_have_count(1)
        table.doubt.locator(".crop").click()
        expect(
            table.dialog.get_by_role("group", name="Likeliest cards").get_by_role("button").nth(1)
        ).to_be_visible()
        table.dialog.locator('[data-pick="9b"]').click()
        expect(table.hand("Luis").locator('[data-card="9b"]')).to_be_visible()
        table.record()
        expect(table.page.locator(".toast")).to_contain_text("learnt the corrected card")
        table.page.goto("/decks")
        expect(table.page.locator(".lesson")).to_have_count(1)
        expect(table.page.get_by_role("img", name="9 of clubs")).to_be_visible()


def test_doubtful_cards_are_shown_together_and_one_tap_accepts_them(table):
    table.sit(["Ana", "Luis"])
    table.deal(Ana=CLOSE)
    table.photograph("Luis", hand_picture("7o 10e 2o 4e 6b 11o 12c", seed=1))
    expect(table.doubt.locator(".crop .close-up")).to_have_count(2)
    table.tap("Yes, they are", table.doubt)
    expect(table.page.locator(".crop, .hand .unsure")).to_have_count(0)
    # A card that was read beyond doubt keeps its name, so the clash may be Ana's to mend.
    table.deal(Ana="1b 2b 3b 9c 9o 9e 1c")
    table.record()


def test_a_card_or_a_hand_is_dragged_onto_a_player(screen):
    # Tall enough that nothing has to scroll in the middle of a drag.
    table = screen(viewport={"width": 1280, "height": 1100})
    table.sit(["Ana", "Luis"])
    table.deal(Ana="7e 10e 2o 4c 6b 11o 12c 1c", Luis="7o 7c 7b 4e 5e 6e")
    table.button("ace of cups", table.hand("Ana")).drag_to(table.hand("Luis"))
    table.scores(Ana=42, Luis=1)
    table.hand("Luis").get_by_role("heading").drag_to(table.hand("Ana"))
    table.scores(Ana=1, Luis=42)


def test_a_crowded_table_shows_only_its_nearest_equal_choices(table):
    table.sit(["Ana", "Luis", "Marta", "Pepe", "Sol"])
    table.deal(
        Ana="7b 8b 9b 4e 5e 6e 2o",
        Luis="4o 5o 6o J J J J",
        Marta="12c 1e 7e 1c 2b 3e 8e",
        Pepe="3c 4c 5c 5b 6b 7b 11b",
        Sol="2c 1o 6c 11b 7o 5e 12b",
    )
    table.tap("Ana", table.doubt)
    table.tap("Choose")
    switches = table.button("Switch", table.dialog)
    expect(switches).to_have_count(3)
    table.dialog.get_by_text("more equal choices").click()
    assert switches.count() > 3
