"""The page as a player uses it. All that these tests know of its markup and its words is here."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.other_browsers.browsers import PATIENCE

_BUTTON = """return [...document.querySelectorAll("button, a")].find((button) => button.offsetParent &&
    button.getAttribute("aria-disabled") !== "true" &&
    (button.ariaLabel ?? button.innerText).split("\\n").some((line) => line.trim() === arguments[0]))"""
_FIELD = """return [...document.querySelectorAll("input")].find((field) =>
    (field.ariaLabel ?? field.labels[0]?.textContent.trim()) === arguments[0])"""
_TEXTS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent.trim())"
_CARDS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.dataset.card)"


class Page:
    def __init__(self, browser):
        self.browser = browser

    def until(self, action, what):
        """Try until the action gives something: the page draws itself after it loads, and again at will."""
        wait = WebDriverWait(self.browser, PATIENCE, 0.1, ignored_exceptions=[WebDriverException])
        try:
            return wait.until(lambda _: action())
        except WebDriverException:
            shown = self.browser.execute_script("return document.body.innerText")
            raise AssertionError(f"Waited for {what}. The page says:\n{shown}") from None

    def _click(self, finder, name):
        def clicked():
            found = self.browser.execute_script(finder, name)
            if found:
                self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
                found.click()
            return found

        return self.until(clicked, f"“{name}”")

    def _choose_file(self, chooser, path):
        self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, chooser), chooser).send_keys(str(path))

    def tap(self, name):
        self._click(_BUTTON, name)

    def type(self, label, text):
        """With the mouse and then the keyboard, so that what the click selected is typed over."""
        self._click(_FIELD, label)
        ActionChains(self.browser, duration=0).send_keys(text).perform()

    def says(self, text):
        self.until(lambda: text in self.browser.execute_script("return document.body.innerText"), text)

    def let_phones_join(self):
        """Gives the link that the QR code holds."""
        self.tap("Let phones join")
        return self.until(lambda: self.browser.execute_script(_TEXTS, "code"), "the link")[0]

    def teach(self, path, count):
        self._choose_file("input[capture]", path)
        self.tap(f"Teach these {count} cards")
        self.says(f"{count} lessons")

    def start_game(self, *players):
        self.type("Add a player", ", ".join(players))
        self.tap("Start the game")
        self.shows_totals(*[0] * len(players))

    def open_round(self):
        self.tap("Other ways")
        self.tap("Hand by hand")

    def photograph(self, player, path):
        self._choose_file(f'[data-player="{player}"] input[type=file]', path)

    def type_points(self, player, points):
        self.type(f"Points for {player}", str(points))

    def record(self):
        self.tap("Record")

    def shows_hand(self, player, cards):
        selector, wanted = f'[data-player="{player}"] [data-card]', set(cards.split())
        self.until(
            lambda: wanted <= set(self.browser.execute_script(_CARDS, selector)), f"{player} to hold {cards}"
        )

    def shows_totals(self, *totals):
        wanted = [str(total).replace("-", "−") for total in totals]
        self.until(lambda: self.browser.execute_script(_TEXTS, ".tally .total") == wanted, f"totals {totals}")
