"""The page as a player uses it. All that these tests know of its markup and its words is here."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.other_browsers.browsers import PATIENCE

_BUTTON = """return [...document.querySelectorAll("button, a")].find((button) => button.offsetParent &&
    button.getAttribute("aria-disabled") !== "true" &&
    (button.ariaLabel ?? button.innerText).split("\\n").some((line) => line.trim() === arguments[0]))"""
_FIELD = """return [...document.querySelectorAll("input")].find((field) =>
    (field.ariaLabel ?? field.labels[0]?.textContent.trim()) === arguments[0])"""
_TEXTS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent.trim())"
_CARDS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.dataset.card).sort()"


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

    def tap(self, name):
        def tapped():
            button = self.browser.execute_script(_BUTTON, name)
            if button:
                self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
                button.click()
            return button

        self.until(tapped, f"the button {name}")

    def type(self, label, text):
        self.until(lambda: self.browser.execute_script(_FIELD, label), f"the field {label}").send_keys(text)

    def start_game(self, *players):
        self.type("Add a player", ", ".join(players))
        self.tap("Start the game")
        self.shows_totals(*[0] * len(players))

    def join_as(self, player):
        self.tap(player)

    def photograph(self, player, path):
        chooser = f'.hand[data-player="{player}"] input[type=file]'
        self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, chooser), chooser).send_keys(str(path))

    def type_points(self, player, points):
        self.type(f"Points for {player}", str(points))

    def record(self):
        self.tap("Record")

    def shows_hand(self, player, cards):
        selector, wanted = f'.hand[data-player="{player}"] .card', sorted(cards.split())
        self.until(
            lambda: self.browser.execute_script(_CARDS, selector) == wanted, f"{player} to hold {cards}"
        )

    def shows_totals(self, *totals):
        wanted = [str(total).replace("-", "−") for total in totals]
        self.until(lambda: self.browser.execute_script(_TEXTS, ".tally .total") == wanted, f"totals {totals}")
