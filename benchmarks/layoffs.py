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

from flask.testing import FlaskClient

from benchmarks.played_tables import NAMES, Round, best_play, ordinary_round, table_left, what_happens
from benchmarks.referee import DEALT, HARD, after_layoffs, forget_splits
from benchmarks.serving import report
from scorer.games.chinchon.rules import PRESETS
from scorer.referee import possible_closers
from web.server.app import create_app
from web.server.services import services

ORDINARY_TABLES = 16
#: Rounds dealt for each preset at each large table.
LARGE_ROUNDS = 60
#: The share of photographed rounds with lay-offs that may raise a question, in percent.
MOST_ASKED = 5
FAULTS = ("wrong", "not offered", "refused", "asked needlessly", "falsely certain")


def four_player_rounds() -> list[Round]:
    rounds = (json.loads(line)["round"] for line in DEALT.read_text("utf-8").splitlines())
    return [each for each in rounds if each["game"] == "chinchon" and len(each["players"]) == 4]


def accuracy(label: str, rounds: list[Round], *, photographed: bool) -> bool:
    """Of the rounds with lay-offs. Whether the targets for a photographed table are met."""
    chance, met, total = random.Random(0), Counter[str](), 0
    for played in rounds:
        if (truth := best_play(played, chance)).details["layoffs"]:
            total += 1
            met.update(set(what_happens(table_left(played, truth, photographed=photographed), truth)))
    counts = ", ".join(f"{met[what]} {what}" for what in ("asked", "right after one tap", *FAULTS))
    print(f"{label}, {total} with lay-offs: {counts}")
    if not photographed:
        return True
    few = report(f"{label}: asked", 100 * met["asked"] / total, "%", MOST_ASKED)
    return few and not any(met[fault] for fault in FAULTS)


def large_rounds(players: int) -> list[Round]:
    chance = random.Random(players)
    return [ordinary_round(chance, preset, players) for preset in PRESETS for _ in range(LARGE_ROUNDS)]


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
    met = [
        accuracy("Four players, typed", four_player_rounds(), photographed=False),
        accuracy("Four players, photographed", four_player_rounds(), photographed=True),
        accuracy("Six players, photographed", large_rounds(6), photographed=True),
        accuracy("Eight players, photographed", large_rounds(8), photographed=True),
    ]
    with tempfile.TemporaryDirectory() as folder, closing(services(app := create_app(Path(folder)))):
        for kind, tables in eight_player_tables().items():
            times = [tap for table in tables for tap in taps(app.test_client(), table)]
            label = f"Slowest of {len(times)} taps, {len(tables)} {kind} tables of eight"
            met.append(report(label, max(times), "ms", 1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
