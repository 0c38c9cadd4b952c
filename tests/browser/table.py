"""The page as a player uses it: by the words on its buttons."""

from base64 import b64encode
from collections import Counter

from playwright.sync_api import expect

from datasets.scenes.pictures import hand_picture
from tests.browser.harness import as_file

#: Counts in the page itself, so that no test can tap without it showing.
COUNT_TAPS = """() => {
    window.taps = 0;
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => window.taps++, true);
}"""


#: A camera that shows whatever picture `window.heldUp` has, so that a test decides when the cards change.
CAMERA = """(url) => {
    if (!window.heldUp) {
        window.heldUp = new Image();
        navigator.mediaDevices.getUserMedia = async () => {
            await heldUp.decode();
            const { width, height } = heldUp;
            const canvas = Object.assign(document.createElement("canvas"), { width, height });
            setInterval(() => canvas.getContext("2d").drawImage(heldUp, 0, 0), 200);
            return canvas.captureStream();
        };
    }
    heldUp.src = url;
}"""


def icon(within, name):
    """A button, in whichever language."""
    return within.locator(f'button:has(use[href="#icon-{name}"])').first


class Table:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog").last
        self.ruling = page.locator(".entry[data-outcome]")
        self.bar = page.locator(".record-bar")
        self.doubt = page.locator(".doubt")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def tap(self, name, within=None):
        self.button(name, within).click()

    def choose(self, name):
        """Tap in the open dialog."""
        self.tap(name, self.dialog)

    def close_dialog(self):
        self.page.keyboard.press("Escape")
        self.no_dialog()

    def no_dialog(self):
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def sit(self, players, game="chinchon", earlier=(), **options):
        """Open a game made through the API. `earlier` are rounds of points, in seat order."""
        made = self.page.request.post("/api/games", data={"game": game, "players": players, **options})
        assert made.ok, made.text()
        self.id = made.json()["id"]
        for number, points in enumerate(earlier):
            played = {"key": f"round {number}", "points": dict(zip(players, points, strict=True))}
            answer = self.page.request.post(f"/api/games/{self.id}/rounds", data=played)
            assert answer.ok, answer.text()
        self.page.goto(f"/games/{self.id}")

    def open_round(self):
        """Between rounds the page shows the totals and the sheet, and not the players' lines."""
        lines, start = self.page.locator(".round.open"), self.page.locator(".start")
        expect(lines.or_(start)).to_be_visible()
        if start.count():
            self.round_menu()
            icon(self.dialog, "cards").click()
            self.no_dialog()
        expect(lines).to_be_visible()

    def round_menu(self):
        # One step in the page, since the round may open by itself at any moment.
        icon(self.page.locator(".start, .round-head"), "sliders").dispatch_event("click")

    def photograph_table(self, picture):
        self.round_menu()
        self.dialog.locator("input[capture]").set_input_files(
            as_file(picture) if hasattr(picture, "shape") else picture
        )

    def edit(self, number):
        self.tap(f"Round {number}")
        self.choose("Edit")
        expect(self.page.get_by_role("heading", name=f"Editing round {number}")).to_be_visible()

    def deal(self, **hands):
        """Give hands behind the page's back, for tests that are about what comes after."""
        draft = self.page.locator(".round").get_attribute("data-draft")
        for player, cards in hands.items():
            answer = self.page.request.post(
                f"/ui/drafts/{draft}/cards", data={"player": player, "cards": cards}
            )
            assert answer.ok, answer.text()
        held = sum(len(hand["cards"]) for hand in answer.json()["hands"])
        expect(self.page.locator(".hand .spread .card")).to_have_count(held)

    def hand(self, player):
        return self.page.locator(f'.hand[data-player="{player}"]')

    def tap_card(self, player, card):
        self.hand(player).locator(f'[data-card="{card}"]').first.click()

    def plaque(self, player):
        return self.page.locator(f'.plaque[data-player="{player}"]')

    def cards(self, player):
        return (
            self.hand(player)
            .locator(".spread .card")
            .evaluate_all("cards => cards.map(card => card.dataset.card)")
        )

    def holds(self, player, cards):
        expect(self.hand(player).locator(".spread .card")).to_have_count(len(cards.split()))
        held = self.cards(player)
        assert sorted(held) == sorted(cards.split()), f"{player} holds {held}"

    def give(self, button, file, within=None):
        """Tap a button that asks for a file, and choose a picture or a file."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(button, within)
        chooser.value.set_files(as_file(file) if hasattr(file, "shape") else file)

    def photograph(self, player, picture):
        self.open_round()
        if self.hand(player).locator(".hand-ways").count():
            self.give(f"Photo of the hand of {player}", picture)
        else:
            self.tap(f"More for {player}")
            self.give("Photograph this hand", picture, self.dialog)
        expect(self.hand(player).locator(".spread .card").first).to_be_visible()

    def hold_up(self, picture):
        """What the camera sees from now on. The first call comes before the page is opened."""
        url = "data:image/jpeg;base64," + b64encode(as_file(picture)["buffer"]).decode()
        if self.page.url == "about:blank":
            self.page.add_init_script(f"({CAMERA})('{url}')")
        else:
            self.page.evaluate(CAMERA, url)

    def show(self, player, cards, game="chinchon", seed=0):
        """Photograph a hand and put it right as a player would, which may take one correction at most."""
        self.photograph(player, hand_picture(cards, game, seed))
        read, held = Counter(self.cards(player)), Counter(cards.split())
        assert max((read - held).total(), (held - read).total()) <= 1, f"{cards} was read as {read}"
        if read != held:
            self.type_cards(player, cards)
        self.holds(player, cards)

    def type_cards(self, player, text):
        self.open_round()
        self.tap(f"More for {player}")
        self.choose("Pick or type the cards")
        self.dialog.get_by_label("Or type the whole hand").fill(text)
        self.choose("Done")
        self.no_dialog()

    def type_points(self, **points):
        expect(self.page.locator(".round")).to_be_visible()
        icon(self.page.locator(".start"), "edit").evaluate_all("buttons => buttons[0]?.click()")
        for player, value in points.items():
            self.page.get_by_label(f"Points for {player}", exact=True).fill(str(value))

    def set_target(self, target):
        self.page.locator("button.target").click()
        self.dialog.locator("form input").fill(str(target))
        self.page.keyboard.press("Enter")
        self.no_dialog()

    def scores(self, **points):
        """What each player's line shows."""
        for player, value in points.items():
            shown = f"+{value}" if value > 0 else str(value).replace("-", "−")
            expect(self.hand(player).locator(".scored")).to_have_text(shown)

    def record(self):
        before = self.page.locator(".round").get_attribute("data-draft")
        expect(self.button("Record")).to_have_attribute("aria-disabled", "false")
        self.tap("Record")
        expect(self.page.locator(f'.round[data-draft="{before}"]')).to_have_count(0)

    def totals(self, *totals):
        expect(self.page.locator(".tally .total")).to_have_text([str(n).replace("-", "−") for n in totals])

    def wins(self, player):
        expect(self.page.get_by_role("heading", name=f"{player} wins!")).to_be_visible()

    def count_taps(self):
        self.page.evaluate(COUNT_TAPS)

    @property
    def taps(self):
        return self.page.evaluate("window.taps")
