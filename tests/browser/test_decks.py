"""Teaching a deck, and taking decks and games in and out."""

from playwright.sync_api import expect

from datasets.scenes.pictures import laid_out_picture
from tests.browser.harness import Server

FACES = "1 5 10 25 50 $ c CC"


def test_a_deck_is_taught_mended_exported_deleted_and_imported(screen, tmp_path):
    with Server(tmp_path / "data") as server:
        table = screen(on=server)
        page = table.page
        page.goto("/decks")
        table.tap("Cha-Ching!")
        page.get_by_label("Name of the deck").fill("Gran's / old")
        table.give("Photo of the cards", laid_out_picture(FACES, "chaching"))
        guesses = table.dialog.locator(".guess .card")
        expect(guesses).to_have_count(8)
        assert guesses.evaluate_all("cards => cards.map(card => card.dataset.card)") == FACES.split()

        # The last card is given a wrong name, which is then seen and forgotten.
        table.dialog.locator(".guess").last.click()
        table.dialog.locator('[data-pick="50"]').click()
        expect(table.dialog).to_contain_text("Named more than once: 50")
        table.choose("Teach these 8 cards")
        expect(page.locator(".lesson")).to_have_count(8)
        page.locator(".lesson").last.get_by_role("button").click()
        table.choose("Forget")
        expect(page.locator(".lesson")).to_have_count(7)
        expect(page.locator(".missing li")).to_contain_text(["CHA-CHING"])
        expect(page.get_by_text("1 card is not taught yet.")).to_be_visible()

        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        table.tap("Delete Gran's / old")
        table.choose("Delete")
        expect(page.locator(".lesson")).to_have_count(0)
        table.give("Import a deck", download.value.path())
        expect(page.locator(".lesson")).to_have_count(7)
        expect(page.get_by_text("Imported “Gran's / old”, with 7 lessons.")).to_be_visible()

        page.locator(".lesson").last.get_by_role("button").click()
        table.choose("Forget")
        expect(page.locator(".lesson")).to_have_count(6)
        table.give("Import a deck", download.value.path())
        table.dialog.get_by_label("Name", exact=True).fill("Spare")
        table.choose("Import")
        expect(page.locator('[data-deck="Spare"] .lesson')).to_have_count(7)

        page.goto("/")
        table.tap("Cha-Ching!")
        page.get_by_label("Add a player").fill("Ana, Luis")
        table.tap("Start the game")
        table.tap("This game")
        table.choose("Rules and deck")
        expect(table.button("Gran's / old")).to_have_attribute("aria-pressed", "true")


def test_a_second_photo_waits_its_turn_and_keeps_its_own_names(table):
    def seen(card):
        quad = [[0.1, 0.1], [0.3, 0.1], [0.3, 0.5], [0.1, 0.5]]
        photo = {"id": f"of {card}", "url": "/static/icon-180.png", "width": 180, "height": 180}
        return {"photo": photo, "cards": [{"card": card, "sure": True, "quad": quad}]}

    page, being_read, taught = table.page, [], []
    page.route("**/ui/decks/look", lambda route: being_read.append(route))
    page.route("**/ui/decks/teach", lambda route: taught.append(route.request) or route.fulfill(json={}))
    page.goto("/decks")
    for name in ("first.jpg", "second.jpg"):
        with page.expect_request("**/ui/decks/look"):
            table.give("Photo of the cards", {"name": name, "mimeType": "image/jpeg", "buffer": b"a photo"})
    page.evaluate("fetch('/ui/table').then(() => {})")  # By its answer, both have reached the route.
    for route, card in zip(being_read, ("1o", "2c"), strict=True):
        route.fulfill(json=seen(card))
        expect(table.dialog).to_be_visible()

    page.mouse.click(2, 2)
    for card in ("1o", "2c"):
        expect(table.dialog.locator(".guess .card")).to_have_attribute("data-card", card)
        table.choose("Teach 1 card")
    table.no_dialog()
    sent = [(request.post_data_json["photo"], request.post_data_json["cards"]) for request in taught]
    assert sent == [("of 1o", ["1o"]), ("of 2c", ["2c"])]


def test_a_deleted_game_comes_back_from_the_archive(table):
    table.sit(["Ana", "Luis"], earlier=[(3, 44)])
    table.page.goto("/settings")
    with table.page.expect_download() as download:
        table.tap("Export everything")
    archive = download.value.path()

    table.page.goto(f"/games/{table.id}")
    table.tap("This game")
    table.choose("Delete this game")
    table.choose("Delete")
    table.page.wait_for_url("**/games")
    assert table.page.goto(f"/games/{table.id}").status == 404

    table.page.goto("/settings")
    table.give("Import an archive", archive)
    expect(table.page.get_by_role("status")).to_contain_text("Games added: 1")
    table.page.goto(f"/games/{table.id}")
    table.totals(3, 44)
