"""Draws the page's sample rounds from the project's own art: `python -m datasets.samples`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from datasets.scenes.generator import jpeg_of
from datasets.scenes.pictures import hand_picture, table_picture

FOLDER = Path(__file__).resolve().parents[1] / "web/static/samples"
#: The first player closes. Every card is in every deck, so that any house rules can read them.
HANDS = {
    "chinchon": (
        "7o 7c 7b 4e 5e 6e 1c",
        "10o 11o 12o 3e 6c 2b 12b",
        "5o 5c 5b 7e 2o 4b 11c",
        "2c 3c 4c 6b 3o 10b 12e",
    ),
    "chaching": ("25 25 5 5 1 $ c CC", "50 10 10 5 1 1 c 25", "25 $ 5 CC 10 1 c 5", "10 10 25 1 5 c 50 1"),
}
#: Of the first hand and of the table, chosen so that a sample round has no card in doubt.
_SEEDS = {"chinchon": (5, 2), "chaching": (21, 5)}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    index: dict[str, dict[str, Any]] = {"chinchon": {"closer": 0}, "chaching": {"closer": 0, "target": 62}}
    for game, hands in HANDS.items():
        first, table = _SEEDS[game]
        pictures = {
            f"{game}-{k + 1}.jpg": hand_picture(hand, game, first + k) for k, hand in enumerate(hands)
        }
        index[game] |= {"hands": list(pictures), "table": f"{game}-table.jpg"}
        pictures[f"{game}-table.jpg"] = table_picture(hands, game, table)
        for name, picture in pictures.items():
            (FOLDER / name).write_bytes(jpeg_of(picture, 70))
    (FOLDER / "samples.json").write_text(json.dumps(index, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
