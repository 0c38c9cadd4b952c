"""How many taps a round takes, played through the page in Chromium by someone who puts right what is wrong.

    python -m benchmarks.taps FOLDER [--camera seated] [--rounds 20] [--misses]

FOLDER holds photos of whole tables of Chinchón, taken by the first player, and a labels.jsonl. Each line is
a round: its `camera`, its `round` (as `tanteo score` takes it), the right `points`, the cards `laid_off`
before the photo, and `photos`: [{photo: the file's name, cards: [{card, quad: its corners in pixels}]}].

Rounds with the same players and rules are played as one game. A tap is a press on the page; the phone's
shutter is not counted. The player answers what the page asks, and compares the points with the right ones.
If they differ, the player clears the round and types them, and all of those taps count.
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
#: A player who has answered so many questions in one round gives up and types the points.
MOST_ANSWERS = 8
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
        while (code := self.question()) and len(asked) < MOST_ANSWERS:
            asked.append(code)
            # Record accepts the last question, so a right guess needs no answer.
            if self.points() == label["points"] or not self.answer(code, label):
                break
        if self.points() != label["points"] and self.page.locator(".even-swap").count():
            self.change(self.page.locator(".even-swap button"))
        wrong = self.points() != label["points"]
        silent = wrong and bool(self.points()) and set(asked) <= {"seats"}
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
            self.check_cards(draft, label["photos"][0]["cards"])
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

    def check_cards(self, draft: Json, labelled: list[Json]) -> None:
        """Mend the first crop that shows another card, or else accept them all."""
        strip, photo = self.page.locator(".doubt"), draft["photos"][-1]
        held = [card for hand in draft["hands"] for card in hand["cards"] if card["id"] in draft["doubtful"]]
        offered = [offer["body"] for offer in draft["cautions"][0].get("offers", ())]
        for index, card in enumerate(held):
            place = middle([(x * photo["width"], y * photo["height"]) for x, y in card["quad"]])
            true = min(labelled, key=lambda each: math.dist(middle(each["quad"]), place))["card"]
            if true == card["card"]:
                continue
            if (change := {"id": card["id"], "card": true}) in offered:
                self.change(strip.locator(".offered").nth(offered.index(change)))
            else:
                self.tap(strip.locator(".crop").nth(index))
                self.change(self.page.locator(f'dialog [data-pick="{true}"]'))
            return
        self.change(strip.get_by_role("button", name="Yes, "))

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
