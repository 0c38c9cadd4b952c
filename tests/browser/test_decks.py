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
        expect(page.get_by_text("Not taught yet: CHA-CHING")).to_be_visible()

        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        table.tap("Delete Gran's / old")
        table.choose("Delete")
        expect(page.locator(".lesson")).to_have_count(0)
        table.give("Import a deck", download.value.path())
        expect(page.locator(".lesson")).to_have_count(7)

        page.goto("/")
        table.tap("Cha-Ching!")
        page.get_by_label("Add a player").fill("Ana, Luis")
        table.tap("Start the game")
        table.tap("This game")
        table.choose("Rules and deck")
        expect(table.button("Gran's / old")).to_have_attribute("aria-pressed", "true")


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
