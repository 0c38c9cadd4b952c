"""Teaching a deck, and taking decks and games in and out."""

import pytest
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
        expect(page.get_by_label("Name of the deck")).to_have_value("Gran's / old")
        page.locator(".lesson").last.get_by_role("button").click()
        table.choose("Forget")
        expect(page.locator(".lesson")).to_have_count(7)
        expect(page.locator(".missing li")).to_contain_text(["CHA-CHING"])
        expect(page.get_by_text("1 card is not taught yet.")).to_be_visible()

        with page.expect_download() as download:
            table.tap("Export")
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


@pytest.mark.parametrize(
    ("path", "button"), [("/decks", "Photo of the cards"), ("/", "Learn our deck from a photo")]
)
def test_a_second_photo_waits_its_turn_and_no_name_is_lost_unasked(screen, tmp_path, path, button):
    def seen(card):
        quad = [[0.1, 0.1], [0.3, 0.1], [0.3, 0.5], [0.1, 0.5]]
        photo = {"id": f"of {card}", "url": "/static/icon-180.png", "width": 180, "height": 180}
        return {"photo": photo, "cards": [{"card": card, "sure": True, "quad": quad}]}

    def teach(route):
        taught.append(route.request.post_data_json)
        route.fulfill(json={"name": taught[-1]["name"], "game": "chaching", "missing": ["CC"]})

    with Server(tmp_path) as server:
        table = screen(on=server)
        page, being_read, taught = table.page, [], []
        page.route("**/ui/decks/look", lambda route: being_read.append(route))
        page.route("**/ui/decks/teach", teach)
        page.goto(path)
        table.tap("Cha-Ching!")
        for name in ("first.jpg", "second.jpg"):
            with page.expect_request("**/ui/decks/look"):
                table.give(button, {"name": name, "mimeType": "image/jpeg", "buffer": b"a photo"})
        page.evaluate("fetch('/ui/table').then(() => {})")  # By its answer, both have reached the route.
        being_read[0].fulfill(json=seen("1"))
        table.dialog.locator(".guess").click()
        table.dialog.locator('[data-pick="50"]').click()
        table.dialog.get_by_label("Teach them to the deck").fill("Gran's")
        being_read[1].fulfill(json=seen("5"))

        page.mouse.click(2, 2)
        page.keyboard.press("Escape")
        expect(table.dialog).to_contain_text("Throw these names away?")
        table.choose("Cancel")
        for card in ("50", "5"):
            expect(table.dialog.locator(".guess .card")).to_have_attribute("data-card", card)
            table.choose("Teach 1 card")
        table.no_dialog()
        sent = [(each["name"], each["photo"], each["cards"]) for each in taught]
        assert sent == [("Gran's", "of 1", ["50"]), ("Gran's", "of 5", ["5"])]


def test_an_iphones_home_screen_app_shares_a_file_or_says_why_not_and_never_downloads_it(table):
    page, downloads = table.page, []
    page.add_init_script("navigator.standalone = true")
    page.on("download", lambda download: downloads.append(download))
    page.goto("/settings")
    table.tap("Export everything")
    expect(page.get_by_role("alert")).to_contain_text("Open Tanteo in Safari")
    # Over HTTPS, where the first tap has expired by the time that the file is there.
    page.evaluate("""() => {
        navigator.canShare = () => true;
        navigator.share = async () => {
            navigator.share = async ({ files }) => (window.shared = files[0].name);
            throw new DOMException("", "NotAllowedError");
        };
    }""")
    table.tap("Export everything")
    table.tap("Save")
    assert (page.evaluate("shared").endswith(".zip"), downloads) == (True, [])


def test_a_deleted_game_comes_back_from_the_archive(table):
    table.sit(["Ana", "Luis"], earlier=[(3, 44)])
    table.page.goto("/settings")
    with table.page.expect_download() as download:
        table.tap("Export everything")
    archive = download.value.path()

    assert table.page.request.delete(f"/ui/games/{table.id}").ok
    assert table.page.goto(f"/games/{table.id}").status == 404

    table.page.goto("/settings")
    table.give("Import an archive", archive)
    expect(table.page.get_by_role("status")).to_contain_text("Games added: 1")
    table.page.goto(f"/games/{table.id}")
    table.totals(3, 44)
