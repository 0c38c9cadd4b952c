"""How long a whole ruling takes, with its alternatives and explanations: `python -m benchmarks.referee`."""

from __future__ import annotations

import json
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.serving import report
from scorer import parse_cards, score_round
from scorer.errors import Ambiguous
from scorer.games.chinchon.lying.splits import receivable, split_off
from scorer.referee import possible_closers

DEALT = Path(__file__).parents[1] / "tests" / "scorer" / "cases" / "dealt.jsonl"
LOOSEST = {"closer_lays_off": True, "wild_ace": True, "close_with": "sum", "close_limit": 30}

#: Eight players and two packs. The first three were the slowest of a random search among tables full of
#: melds, where four jokers can go almost anywhere.
HARD: dict[str, tuple[Any, list[str]]] = {
    "four jokers in an early hand": (
        "classic",
        [
            *("7b 8b 9b 4e 5e 6e 2o", "4o 5o 6o J J J J", "12c 1e 7e 1c 2b 3e 8e", "3c 4c 5c 5b 6b 7b 11b"),
            *("5c 6c 7c 9b 9o 9e 3o", "7o 8o 9o 2e 3e 4e 10o", "2c 1o 6c 11b 7o 5e 12b"),
            "7c 8c 9c 11o 11c 11e 1c",
        ],
    ),
    "four jokers in the last hand": (
        "classic",
        [
            *(
                "7e 8e 9e 4e 5e 6e 2b",
                "3c 4c 5c 3e 4e 5e 8c",
                "8c 10c 1c 9c 2b 6e 12b",
                "4b 5b 6b 7o 8o 9o 11o",
            ),
            *("3c 3b 3o 11o 11e 11c 5o", "6b 7b 8b 3o 3e 3b 8b", "12o 12c 12e 9b 10b 11b 1c"),
            "4c J J J J 4o 2o",
        ],
    ),
    "wild aces too, and a closer who lays off": (
        LOOSEST,
        [
            *(
                "8o 9o 10o 6o 7o 8o 2o",
                "J 7b J J 9e 10e J",
                "6o 6b 6e 5b 6b 7b 1b",
                "9b 10b 11b 9o 10o 11o 2o",
            ),
            *("5e 6e 7e 3o 4o 5o 12o", "1o 1b 1e 10c 10b 10e 10c", "4b 2b 1e 12e 3e 12c 3e"),
            "7c 8c 9c 5c 5e 5o 4e",
        ],
    ),
    "as it lies, with four extra cards": (
        "classic",
        [
            *("5b 6b 7b 8b J 4e 5e 6e J 2o", "4o 5o 6o 7o J J 12b", "12c 1e 7e 1c 2b 3e"),
            *("3c 4c 5c 5b 6b 7b 8b 11b", "5c 6c 7c 9b 9o 9e 3o", "7o 8o 9o 2e 3e 4e 10o", "2c 1o 6c 11b"),
            "7c 8c 9c 11o 11c 11e 1c",
        ],
    ),
}


def forget_splits() -> None:
    """So that a table is timed as one that has not been seen before."""
    receivable.cache_clear()
    split_off.cache_clear()


def milliseconds(played: dict[str, Any]) -> float:
    """Of CPU, to the ruling or to the question that has to be asked first. With no closer, one is found."""
    forget_splits()
    started = time.process_time()
    with suppress(Ambiguous):
        score_round(played | {"closer": played.get("closer") or possible_closers(played)[0]}).to_json()
    return 1000 * (time.process_time() - started)


def after_layoffs(played: dict[str, Any]) -> dict[str, Any]:
    """The table once every lay-off of the best play lies on its meld, with nobody named as the closer."""
    shown = {player["name"]: parse_cards("chinchon", player["cards"]) for player in played["players"]}
    for layoff in score_round(played).details["layoffs"]:
        shown[layoff["by"]].remove(layoff["card"])
        shown[layoff["onto"]].append(layoff["card"])
    return played | {"closer": None, "players": [{"name": n, "cards": cards} for n, cards in shown.items()]}


def main() -> int:
    rounds = [json.loads(line)["round"] for line in DEALT.read_text("utf-8").splitlines()]
    times = [milliseconds(r) for r in rounds if r["game"] == "chinchon" and len(r["players"]) == 4]
    print(f"Four players, median of {len(times)} Chinchón rounds: {statistics.median(times):.1f} ms")
    met = [report("Four players, 99th percentile", statistics.quantiles(times, n=100)[-1], "ms", 20)]
    for label, (rules, hands) in HARD.items():
        players = [{"name": name, "cards": cards} for name, cards in zip("ABCDEFGH", hands, strict=True)]
        played = {"rules": rules, "closer": "A", "players": players}
        held = all(len(cards.split()) == len(hands[0].split()) for cards in hands)
        unnamed = after_layoffs(played) if held else played | {"closer": None}
        for how, table in (("", played), (", after lay-offs and with no closer", unnamed)):
            met.append(report(f"Eight, {label}{how}", max(milliseconds(table) for _ in range(3)), "ms", 1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
