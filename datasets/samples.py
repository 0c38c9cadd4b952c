"""Draws the page's sample rounds from the project's own art: `python -m datasets.samples`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from datasets.scenes.pictures import hand_picture
from datasets.scenes.scene import jpeg_of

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


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    index: dict[str, dict[str, Any]] = {"chinchon": {"closer": 0}, "chaching": {"closer": 0, "target": 62}}
    for game, hands in HANDS.items():
        index[game]["hands"] = [f"{game}-{seat + 1}.jpg" for seat in range(len(hands))]
        for seat, (name, hand) in enumerate(zip(index[game]["hands"], hands, strict=True)):
            (FOLDER / name).write_bytes(jpeg_of(hand_picture(hand, game, seat), 70))
    (FOLDER / "samples.json").write_text(json.dumps(index, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
