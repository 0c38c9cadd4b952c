"""Tables shown after the lay-offs were made: how truly and how fast they are ruled on.

`python -m benchmarks.layoffs`
"""

from __future__ import annotations

import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from flask.testing import FlaskClient

from benchmarks.referee import DEALT, HARD, after_layoffs, forget_splits
from benchmarks.serving import report
from scorer import Ruling, ScorerError, score_round
from scorer.errors import Ambiguous
from scorer.games.chinchon.melds import HAND_SIZE
from scorer.referee import possible_closers
from web.server.app import create_app
from web.server.services import services

Round = dict[str, Any]
NAMES = "ABCDEFGH"
ORDINARY_TABLES = 16
RESULTS = ("wrong", "wrong after an even swap", "not offered", "refused", "asked")


def four_player_rounds() -> list[Round]:
    rounds = (json.loads(line)["round"] for line in DEALT.read_text("utf-8").splitlines())
    return [each for each in rounds if each["game"] == "chinchon" and len(each["players"]) == 4]


def left_on_the_table(truth: Ruling, *, photographed: bool) -> list[Round]:
    """Each player's melds, with whatever was laid on them, and apart from those their loose cards."""
    fronts = {player.name: [player.breakdown["loose"]] for player in truth.players}
    for meld in truth.details["table"]:
        fronts[meld["owner"]].insert(0, [card["card"] for card in meld["cards"]])
    return [
        {"name": name, "cards": [card for row in rows for card in row], "lying": rows * photographed}
        for name, rows in fronts.items()
    ]


def what_happens(table: Round, truth: Ruling) -> Iterator[str]:
    """When every question is answered truly."""
    lying = [(c["card"], meld["owner"], c["by"]) for meld in truth.details["table"] for c in meld["cards"]]
    answers: list[dict[str, str]] = []
    while True:
        try:
            ruling = score_round(table | {"laid_off": answers})
        except Ambiguous as question:
            card, onto = question.facts["card"], question.facts["onto"]
            found = next((each for each in lying if each[:2] == (card, onto)), None)
            by = lying.pop(lying.index(found))[2] if found else onto
            yield "asked"
            if by not in question.facts["candidates"]:
                yield "not offered"
                return
            answers.append({"card": card, "onto": onto, "by": by})
        except ScorerError:
            yield "refused"
            return
        else:
            if truth.points not in (ruling.points, *(o["points"] for o in ruling.details["alternatives"])):
                even = all(len(player["cards"]) == HAND_SIZE for player in table["players"])
                yield "wrong after an even swap" if even else "wrong"
            return


def print_accuracy() -> None:
    chance, truths = random.Random(0), []
    for played in four_player_rounds():
        truth = score_round(played | {"choice": chance.choice([None, *score_round(played).choices])})
        if truth.details["layoffs"]:
            truths.append((played, truth))
    for label, photographed in (("typed", False), ("lying as in a photo", True)):
        met: Counter[str] = Counter()
        for played, truth in truths:
            players = left_on_the_table(truth, photographed=photographed)
            met.update(set(what_happens(played | {"players": players}, truth)))
        counts = ", ".join(f"{met[what]} {what}" for what in RESULTS)
        print(f"{len(truths)} four-player rounds with lay-offs, {label}: {counts}")


def taps(client: FlaskClient, table: Round) -> Iterator[float]:
    """Milliseconds of CPU for each hand typed, and then for each question's answers until one is taken."""
    setup = {"rules": table["rules"], "players": [player["name"] for player in table["players"]]}
    url = f"/ui/drafts/{client.post('/ui/games', json=setup).get_json()['draft']['id']}"
    waiting = [("cards", {"player": p["name"], "cards": p["cards"]}) for p in table["players"] if p["cards"]]
    while waiting:
        action, fields = waiting.pop(0)
        forget_splits()
        started = time.process_time()
        response = client.post(f"{url}/{action}", json=fields)
        yield 1000 * (time.process_time() - started)
        if response.status_code != 200:
            if action == "cards":
                raise RuntimeError(f"{action} answered {response.status_code}: {response.text[:200]}")
        elif action == "laid-by" or not waiting:
            problem = response.get_json()["problem"] or {}
            asked = {"card": problem.get("card"), "onto": problem.get("onto")}
            waiting = [("laid-by", asked | {"by": name}) for name in problem.get("candidates", ())]


def eight_player_tables() -> dict[str, list[Round]]:
    """An ordinary one is two four-player deals side by side, so at least two of its hands can close."""
    classic = [each["players"] for each in four_player_rounds() if each["rules"] == "classic"]
    ordinary, hard = [], []
    for one, other in zip(classic[: 2 * ORDINARY_TABLES : 2], classic[1::2], strict=False):
        players = [player | {"name": name} for player, name in zip(one + other, NAMES, strict=True)]
        played = {"rules": "classic", "players": players}
        if closers := possible_closers(played):
            ordinary.append(after_layoffs(played | {"closer": closers[0]}))
    for rules, hands in HARD.values():
        players = [{"name": name, "cards": cards} for name, cards in zip(NAMES, hands, strict=True)]
        played = {"rules": rules, "closer": "A", "players": players}
        hard.append(after_layoffs(played) if len({len(hand.split()) for hand in hands}) == 1 else played)
    return {"ordinary": ordinary, "constructed": hard}


def main() -> int:
    print_accuracy()
    met = []
    with tempfile.TemporaryDirectory() as folder, closing(services(app := create_app(Path(folder)))):
        for kind, tables in eight_player_tables().items():
            times = [tap for table in tables for tap in taps(app.test_client(), table)]
            label = f"Slowest of {len(times)} taps, {len(tables)} {kind} tables of eight"
            met.append(report(label, max(times), "ms", 1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
