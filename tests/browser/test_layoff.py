"""Can this go here?"""

from playwright.sync_api import expect

from datasets.scenes.pictures import layoff_picture
from tests.browser.harness import PHONE, as_file, write_video

PHOTO = "Photo of the meld, with the card beside it"


def pick(table, cards):
    for card in cards.split():
        table.dialog.locator(f'[data-pick="{card}"]').click()


def laid(table, place):
    cards = table.dialog.get_by_role("group", name=place, exact=True).locator(".card")
    return " ".join(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def test_a_photo_on_a_phone_is_answered_and_an_unsure_card_holds_the_answer_back(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"])
    table.page.goto(f"/games/{table.id}/phone")
    answer = table.dialog.locator(".layoff-answer")

    def with_a_doubt(route):
        seen = route.fetch().json()
        for card in seen["cards"]:
            card["sure"] = card["id"] != seen["asked"]
        route.fulfill(json=seen)

    table.page.route("**/layoff/photo", with_a_doubt)
    table.count_taps()
    table.tap("Can this go here?")
    table.give(PHOTO, layoff_picture("4e 5e 6e", "8e"))
    expect(table.button("8 of swords, please check")).to_be_visible()
    expect(table.dialog.locator(".close-up")).to_be_visible()
    expect(answer).to_have_count(0)
    assert (laid(table, "The meld"), laid(table, "The card")) == ("4e 5e 6e", "8e")
    table.choose("It is read right")
    expect(answer).to_contain_text(
        "No, the 8 of swords cannot go there.The 7 of swords is missing", ignore_case=True
    )
    assert table.taps == 3

    table.tap("8 of swords", table.dialog.get_by_role("group", name="The card", exact=True))
    pick(table, "7e")
    expect(answer).to_contain_text("Yes, the 7 of swords can go there.")


def test_picked_cards_a_pasted_photo_and_the_webcam_all_stay_out_of_the_round(screen, camera_file):
    write_video(camera_file, [layoff_picture("1b 2b 3b", "4b")], seconds_each=1)
    table = screen(permissions=["camera"])
    table.sit(["Ana", "Luis"], rules="forty")
    answer = table.dialog.locator(".layoff-answer")
    table.tap("Can this go here?")
    pick(table, "4e 5e 7e")
    table.choose("Now the card")
    pick(table, "10e")
    expect(table.dialog).to_contain_text("not a meld")
    table.choose("Add a card to the meld")
    pick(table, "6e")
    expect(answer).to_contain_text("Yes, the jack of swords")
    pick(table, "11e")
    expect(answer).to_contain_text("No, the knight of swords")
    assert laid(table, "The meld") == "4e 5e 7e 6e"

    paste = """(bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "photo.jpg", { type: "image/jpeg" }));
        document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    table.page.evaluate(paste, list(as_file(layoff_picture("7o 7c 7b", "7e"))["buffer"]))
    expect(table.dialog.locator(".photo .outline")).to_have_count(4)
    assert laid(table, "The card") == "7e"
    table.choose("Webcam")
    table.choose("Take it now")
    expect(table.dialog.get_by_role("group", name="The card", exact=True).locator(".card")).to_have_attribute(
        "data-card", "4b"
    )
    assert not table.page.request.get(f"/ui/games/{table.id}").json()["draft"]["photos"]


def test_with_the_table_read_it_is_a_tap_on_a_card_and_a_tap_on_a_meld(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"])
    table.deal(Ana="7o 7c 7b 4e 5e 6e 1c", Luis="3e 9e 2o 4c 6b 11o 12c")
    answer = table.dialog.locator(".layoff-answer")
    table.tap("Can this go here?")
    table.choose("9 of swords")
    table.dialog.get_by_role("button", name="4 of swords, 5 of swords").click()
    expect(answer).to_contain_text("No, the 9 of swords cannot go there.")
    table.choose("3 of swords")
    expect(answer).to_contain_text("Yes, the 3 of swords can go there.")
    table.choose("Ask about other cards")
    expect(table.dialog.locator(".picker")).to_be_visible()
