"""The game list and a game's page with 10,000 games stored: `python -m benchmarks.ledger`.

Requests go through the whole Flask app, in this process.
"""

from __future__ import annotations

import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.referee import DEALT
from benchmarks.serving import report
from scorer.input.fields import Fields
from scorer.ledger import Ledger, rows
from scorer.tally.actions import RecordRound
from scorer.tally.game import Game
from scorer.tally.setup import Setup
from web.server.app import create_app

GAMES = 10_000
ROUNDS = 10
#: A game with every hand's cards and ruling is far larger than one of typed points.
ONE_WITH_CARDS_IN = 50
RUNS = 30


def played(players: list[str], rounds: list[dict[str, Any]]) -> Game:
    game = Game.start("", Setup.read(Fields({"players": players, "rules": {"over_at": 1000}}, "game")))
    for entered in rounds:
        game = game.then(RecordRound(entered).event(game))
    return game


def fill(ledger: Ledger) -> str:
    """Store copies of some real games, in one transaction. Gives the id of one that has cards."""
    chance = random.Random(0)
    cases = [json.loads(line) for line in DEALT.read_text("utf-8").splitlines()]
    dealt = [
        {"closer": "A", "players": case["round"]["players"]}
        for case in cases
        if (case["round"].get("rules"), case["outcome"], len(case["round"]["players"]))
        == ("classic", "closed", 4)
    ]
    games = [played(list("ABCD"), dealt[: 2 * ROUNDS])]
    while len(games) < ONE_WITH_CARDS_IN:
        players = [f"Player {number}" for number in chance.sample(range(60), 4)]
        typed = [{"points": {name: chance.randint(-10, 40) for name in players}} for _ in range(ROUNDS)]
        games.append(played(players, typed))
    with ledger.store.writing() as db:
        for number in range(GAMES):
            rows.save(db, Game(f"{number:012x}", games[number % len(games)].events), stored=0)
    return f"{GAMES // 2:012x}"


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        ledger = Ledger(folder)
        game = fill(ledger)
        print(f"{GAMES:,} games, {ledger.store.path.stat().st_size / 1e6:.0f} MB")
        client = create_app(Path(folder)).test_client()

        def milliseconds(path: str) -> float:
            started = time.perf_counter()
            status = client.get(path).status_code
            if status != 200:
                raise RuntimeError(f"{path} answered {status}")
            return 1000 * (time.perf_counter() - started)

        pages = {
            "First page": "/",
            "Game list": "/games",
            "End of the game list": f"/ui/games?offset={GAMES - 20}",
            f"A game of {2 * ROUNDS} rounds with cards": f"/games/{game}",
            "The same game from the API": f"/api/games/{game}",
        }
        met = [
            report(f"{label}, median", statistics.median(milliseconds(path) for _ in range(RUNS)), "ms", 100)
            for label, path in pages.items()
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
