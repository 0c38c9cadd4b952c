"""Both games from the first page to the winner, with the real recogniser reading every picture."""

from playwright.sync_api import expect

from datasets.scenes.pictures import table_picture

CLOSE = "7o 7c 7b 4e 5e 6e 1c"
LOOSE = "7e 10e 2o 4c 6b 11o 12c"
HEAVY = "12o 12b 11c 11b 10o 9c 8b"


def start(table, game, names):
    table.page.goto("/")
    table.tap(game)
    table.page.get_by_label("Add a player").fill(names)
    table.tap("Start the game")
    expect(table.page.get_by_role("heading", name="Round 1")).to_be_visible()


def test_chinchon_from_photos_to_its_end(table):
    start(table, "Chinchón", "Ana, Luis")

    table.show("Ana", CLOSE)
    expect(table.page.locator(".photo .outline")).to_have_count(7)
    expect(table.bar).to_contain_text("Waiting for Luis")
    table.show("Luis", LOOSE, seed=1)
    expect(table.button("Closed: Ana")).to_have_attribute("aria-pressed", "true")
    expect(table.button("7 of swords, laid off onto Ana")).to_be_visible()
    table.scores(Ana=1, Luis=42)
    table.totals(0, 0)
    table.record()
    table.totals(1, 42)
    expect(table.plaque("Luis")).to_contain_text("59 to the limit")

    table.photograph_table(table_picture([CLOSE, HEAVY]))
    table.tap("Ana", table.doubt)
    expect(table.doubt).to_contain_text("the same cards as in the last round")
    table.scores(Ana=1, Luis=67)
    expect(table.hand("Luis").locator(".new-total")).to_have_text("over 109")
    table.record()
    table.totals(2, 109)
    table.wins("Ana")

    table.tap("Round 1")
    expect(table.dialog.locator(".album image")).to_have_count(2)
    expect(table.dialog.locator(".album .outline")).to_have_count(14)
    table.close_dialog()
    table.tap("Rematch")
    table.totals(0, 0)
    expect(table.page.locator(".tally .name")).to_have_text(["Ana", "Luis"])


def test_chaching_from_pictures_to_1000(table):
    out, rich = "25 10 1 1 c c CC $", "50 50 50 50 50 25 CC $"
    start(table, "Cha-Ching!", "Ana, Luis")

    def roll(tens, units):
        table.page.locator("button.target").click()
        table.tap(tens, table.dialog.get_by_role("group", name="Black die: the tens"))
        table.tap(units, table.dialog.get_by_role("group", name="White die: the units"))
        table.no_dialog()

    def show(seed):
        for player, cards in (("Ana", out), ("Luis", rich)):
            table.show(player, cards, "chaching", seed)

    # The target changes during the round, and the last one counts: the $ stands for 25.
    roll("3", "6")
    roll("6", "2")
    show(0)
    table.scores(Ana=0, Luis=375)
    expect(table.hand("Ana").locator('[data-card="$"] + .worth')).to_have_text("25")
    table.record()

    # Ana goes out on a hand that cannot make 99, and no other hand is needed.
    roll("9", "9")
    table.show("Ana", out, "chaching", 1)
    table.tap("Went out: Ana")
    expect(table.ruling).to_contain_text("Good try: 87 is 12 short of 99.")
    expect(table.ruling).to_have_attribute("data-outcome", "misplay")
    table.record()
    table.totals(99, 375)

    for seed in (2, 3):
        roll("4", "2")
        show(seed)
        table.record()
    table.totals(99, 1125)
    table.wins("Ana")


def test_a_sample_round_needs_no_cards(table):
    table.page.goto("/")
    table.tap("Try a sample round")
    expect(table.ruling).to_have_attribute("data-outcome", "closed")
    expect(table.page.locator(".hand .card")).to_have_count(28)
    expect(table.page.locator(".photo .outline")).to_have_count(7)
    expect(table.page.locator(".round :is(.photo .label, .doubt, .warning)")).to_have_count(0)
    table.record()


def test_a_real_photo_is_read_drawn_and_put_right(table, shared):
    table.sit(["Ana", "Luis"])
    table.photograph("Ana", min((shared / "photos" / "table").glob("cloth-*.jpg")))
    read = table.cards("Ana")
    outlines = table.page.locator(".photo .outline.seat-0")
    expect(outlines).to_have_count(len(read))

    table.hand("Ana").locator(".card-button").first.click()
    expect(table.dialog.get_by_role("img", name="This card in the photo")).to_be_visible()
    table.choose("Remove")
    expect(outlines).to_have_count(len(read) - 1)
    assert sorted(table.cards("Ana")) == sorted(read[1:])
