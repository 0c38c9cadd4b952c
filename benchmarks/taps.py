"""How many taps a round takes, played through the page in Chromium by someone who puts right what is wrong.

    python -m benchmarks.taps FOLDER [--camera seated] [--rounds 20] [--misses]

FOLDER holds photos of whole tables of Chinchón, taken by the first player, and a labels.jsonl. Each line is a
round: its `camera`, its `round` (as `tanteo score` takes it), the right `points`, the cards `laid_off` before
the photo, and `photos`: [{photo: the file's name, cards: [{card, front, quad}]}], where `front` is whose it
lies in front of and `quad` its corners in pixels.

Rounds with the same players and rules are played as one game. A tap is a press on the page; the phone's
shutter is not counted. The player answers what the page asks, and compares the points with the right ones.
If they differ, the player mends the cards, or failing that clears the round and types the points.
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from playwright.sync_api import Locator, Page, expect

from benchmarks.browsing import browsing
from benchmarks.serving import serving

Json = dict[str, Any]

PHONE: Any = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
#: After so many taps in one round, a player gives up and types the points.
MOST_TAPS = 12
#: So that no game ends while there are rounds left to play.
NO_LIMIT = 10_000


@dataclass
class Played:
    photo: str
    first_of_its_game: bool
    taps: int
    asked: list[str]
    typed: bool
    #: The page would have recorded wrong points with no question on show or answered.
    silent: bool


class Player:
    """Someone at a phone who can see the table."""

    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self.folder = page, folder
        self.taps = 0

    def start(self, names: list[str], rules: str) -> None:
        game = {"game": "chinchon", "players": names, "rules": {"preset": rules, "over_at": NO_LIMIT}}
        self.game = self.page.request.post("/api/games", data=game).json()["id"]
        self.page.goto(f"/games/{self.game}")

    def play(self, label: Json, first: bool) -> Played:
        photo, asked = label["photos"][0], []
        self.taps = 0
        with self.page.expect_file_chooser() as chooser:
            self.tap(self.button("Photo of the table"))
        with self.page.expect_response("**/photo", timeout=300_000):
            chooser.value.set_files(self.folder / photo["photo"])
        silent = False
        while self.taps < MOST_TAPS:
            code, points = self.question(), self.points()
            if code:
                asked.append(code)
            # Record accepts the last question, so a right guess needs no answer.
            if points == label["points"]:
                break
            if code and self.answer(code, label):
                continue
            swap = self.page.locator(".even-swap button")
            silent |= bool(points) and set(asked) <= {"seats"} and not swap.count()
            if self.mend(label, doubtful=False):
                continue
            if not swap.count():
                break
            self.change(swap)
        wrong = self.points() != label["points"]
        if wrong:
            self.type_points(label["points"])
        with self.page.expect_response("**/record") as recorded:
            self.tap(self.button("Record"))
        assert recorded.value.ok, recorded.value.text()
        expect(self.page.locator(".start")).to_be_visible()
        return Played(photo["photo"], first, self.taps, asked, wrong, silent)

    def answer(self, code: str, label: Json) -> bool:
        """Gives whether this player knows how to."""
        strip, draft = self.page.locator(".doubt"), self.draft()
        if code == "unsure_cards":
            if not self.mend(label, doubtful=True):
                self.change(strip.get_by_role("button", name="Yes, "))
            return True
        if code == "seats":
            choices = [label["round"]["players"][0]["name"], "That is right"]
        elif code.startswith("closer_"):
            choices = [label["round"]["closer"]]
        elif code == "who_laid_off":
            card, onto = draft["problem"]["card"], draft["problem"]["onto"]
            laid = [each["by"] for each in label["laid_off"] if each["card"] == card]
            choices = laid or [f"It is {onto}'s own card"]
        else:
            return False
        for choice in choices:
            if self.button(choice, strip).count():
                self.change(self.button(choice, strip))
                return True
        return False

    def mend(self, label: Json, *, doubtful: bool) -> bool:
        """Put one card right, among the doubtful or among all. Gives whether one was wrong."""
        draft, strip = self.draft(), self.page.locator(".doubt")
        if not draft["photos"]:
            return False
        photo, unseen = draft["photos"][-1], list(label["photos"][0]["cards"])
        held = [(hand["name"], card) for hand in draft["hands"] for card in hand["cards"]]
        offered = [offer["body"] for caution in draft["cautions"][:1] for offer in caution.get("offers", ())]
        for owner, card in held:
            true = under(card, photo, unseen)
            if true:
                unseen.remove(true)
            if true and (true["card"], true["front"]) == (card["card"], owner):
                continue
            if doubtful and card["id"] not in draft["doubtful"]:
                continue
            if true and (change := {"id": card["id"], "card": true["card"]}) in offered:
                self.change(strip.locator(".offered").nth(offered.index(change)))
                return True
            self.tap(self.page.locator(f'.hand [data-held="{card["id"]}"]'))
            sheet = self.page.locator("dialog")
            if not (true and true["front"] in label["points"]):
                self.change(self.button("Remove", sheet))
            elif true["card"] != card["card"]:
                self.change(sheet.locator(f'[data-pick="{true["card"]}"]'))
            else:
                self.change(self.button(true["front"], sheet))
            return True
        missed = [card for card in unseen if card["front"] in label["points"]]
        if doubtful or not missed or not self.button(f"Add a card for {missed[0]['front']}").count():
            return False
        self.tap(self.button(f"Add a card for {missed[0]['front']}"))
        self.change(self.page.locator(f'dialog [data-pick="{missed[0]["card"]}"]'))
        self.tap(self.button("Done"))
        return True

    def type_points(self, points: dict[str, int]) -> None:
        if self.page.locator(".round.open").count():
            for name in ("This round", "Clear the round", "Clear"):
                self.tap(self.button(name))
        self.tap(self.button("Type the points"))
        for name, scored in points.items():
            self.page.get_by_label(f"Points for {name}", exact=True).fill(str(scored))
            self.taps += len(str(scored)) + 1
        expect(self.button("Record")).to_have_attribute("aria-disabled", "false")
        self.page.wait_for_timeout(500)

    def draft(self) -> Json:
        draft: Json = self.page.request.get(f"/ui/games/{self.game}").json()["draft"]
        return draft

    def points(self) -> dict[str, int]:
        draft = self.draft()
        return {row["name"]: row["points"] for row in draft["result"]} if draft["can_record"] else {}

    def question(self) -> str | None:
        self.page.locator(f'.round[data-version="{self.draft()["version"]}"]').wait_for()
        strip = self.page.locator(".doubt")
        return strip.get_attribute("data-code") if strip.count() else None

    def button(self, name: str, within: Locator | None = None) -> Locator:
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def tap(self, target: Locator) -> None:
        target.click()
        self.taps += 1

    def change(self, target: Locator) -> None:
        """A tap that changes the round."""
        with self.page.expect_response(lambda answer: answer.request.method == "POST"):
            self.tap(target)
        self.page.wait_for_timeout(300)


def middle(quad: list[tuple[float, float]]) -> tuple[float, float]:
    return mean(x for x, _ in quad), mean(y for _, y in quad)


def under(card: Json, photo: Json, labelled: list[Json]) -> Json | None:
    """The labelled card that lies where this one was read, if any. One that was added has only its name."""
    same = [each for each in labelled if each["card"] == card["card"]]
    if not card["quad"]:
        return same[0] if same else None
    quad = [(x * photo["width"], y * photo["height"]) for x, y in card["quad"]]
    width = math.dist(*quad[:2])

    def away(each: Json) -> float:
        return math.dist(middle(each["quad"]), middle(quad)) / width

    # In a fan the middles of two cards are a third of a width apart.
    near = [each for each in same if away(each) < 1] or [each for each in labelled if away(each) < 1 / 4]
    return min(near, key=away, default=None)


def play_all(page: Page, folder: Path, labels: list[Json]) -> Iterator[Played]:
    games = defaultdict(list)
    for label in labels:
        games[label["round"]["rules"], *label["points"]].append(label)
    player = Player(page, folder)
    for (rules, *names), rounds in games.items():
        player.start(names, rules)
        for number, label in enumerate(rounds):
            yield player.play(label, first=number == 0)


def summary(rounds: list[Played]) -> str:
    taps, firsts = [each.taps for each in rounds], [each.taps for each in rounds if each.first_of_its_game]
    return (
        f"{len(rounds)} rounds: median {median(taps):g} taps, mean {mean(taps):.1f}, most {max(taps)}; "
        f"first rounds of {len(firsts)} games: most {max(firsts)}; "
        f"typed instead {sum(each.typed for each in rounds)}, "
        f"wrong with no question {sum(each.silent for each in rounds)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--camera", default="seated", help="play the rounds with this `camera`")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--misses", action="store_true", help="list the rounds that took over two taps")
    args = parser.parse_args()
    lines = (args.folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = [label for label in map(json.loads, lines) if label["camera"] == args.camera][: args.rounds]
    if not labels:
        parser.error(f"no round in {args.folder} has the camera {args.camera!r}")

    with serving() as (port, _), browsing(port, **PHONE) as page:
        rounds = []
        for played in play_all(page, args.folder, labels):
            rounds.append(played)
            if args.misses and played.taps > 2:
                print(played, flush=True)
    print(summary(rounds))


if __name__ == "__main__":
    main()
