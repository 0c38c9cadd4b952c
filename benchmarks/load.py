"""Twelve screens follow a game while photos arrive eight at once: `python -m benchmarks.load`.

The server is real and so is the recogniser. The photos are the sample hands, at the size a phone sends.
"""

from __future__ import annotations

import argparse
import io
import json
import multiprocessing
import statistics
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psutil
from PIL import Image

from benchmarks.serving import Connection, report, serving

SCREENS = 12
PLAYERS = ["Ana", "Luis", "Marta", "Pepe", "Eva", "Juan", "Rosa", "Iker"]
_SAMPLES = Path(__file__).parent.parent / "web" / "static" / "samples"
_PHONE_SIDE = 4000
_MB = 1024 * 1024


def pictures(rounds: int) -> list[list[bytes]]:
    """A photo for each player of each round, no two alike. Two packs hold each sample hand twice."""
    names = json.loads((_SAMPLES / "samples.json").read_bytes())["chinchon"]["hands"]
    hands = [Image.open(_SAMPLES / name).convert("RGB") for name in names]
    hands = [hand.resize((_PHONE_SIDE, hand.height * _PHONE_SIDE // hand.width)) for hand in hands]

    def photo(number: int, seat: int) -> bytes:
        hand, out = hands[seat % len(hands)], io.BytesIO()
        hand.paste((number * 4 % 256, seat * 32, number // 64 * 32 % 256), (0, 0, 16, 16))
        hand.save(out, "JPEG", quality=88)
        return out.getvalue()

    return [[photo(number, seat) for seat in range(len(PLAYERS))] for number in range(rounds)]


def _answer_ms(port: int, path: str) -> float:
    started = time.perf_counter()
    Connection(port).fetch(path)
    return 1000 * (time.perf_counter() - started)


class Night:
    """One evening: game after game, with the screens moving on to each rematch."""

    def __init__(self, port: int, server: psutil.Process) -> None:
        self.port, self.server = port, server
        self.host = Connection(port)
        setup = {"game": "chinchon", "rules": {"over_at": 300}, "players": PLAYERS}
        self.state = self.host.call("/ui/games", setup)
        self.over = threading.Event()
        self.errors: list[str] = []
        self.tally_ms: list[float] = []
        self.memory_mb: list[float] = []
        self.peak_mb = 0.0
        #: When Record was tapped, and when each screen showed the result, by game and version.
        self.tapped: dict[tuple[str, int], float] = {}
        self.shown: list[dict[tuple[str, int], float]] = []

    def in_background(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                if not self.over.is_set():
                    self.errors.append(repr(error))

        threading.Thread(target=guarded, daemon=True).start()

    def follow(self) -> None:
        screen, state = Connection(self.port), self.state
        game = state["game"]
        shown: dict[tuple[str, int], float] = {}
        self.shown.append(shown)
        while not self.over.is_set():
            following = f"{game['id']}?since={state['version']}&has={quote(game['stamp'])}"
            moved_to = state["table"] if state["table"] != game["id"] else None
            if arrived := screen.call(f"/ui/games/{moved_to or following}"):
                state, game = arrived, arrived["game"] or game
                for version in range(game["version"] + 1):
                    shown.setdefault((game["id"], version), time.perf_counter())
            else:
                time.sleep(0.4)

    def ask_for_the_tally(self) -> None:
        """From another process, or the time would include this one's twelve screens parsing their JSON."""
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as asker:
            while not self.over.wait(0.2):
                path = f"/api/games/{self.state['game']['id']}"
                self.tally_ms.append(asker.submit(_answer_ms, self.port, path).result())
                self.peak_mb = max(self.peak_mb, self.server.memory_info().rss / _MB)

    def play(self, rounds: list[list[bytes]]) -> None:
        phones = [Connection(self.port) for _ in PLAYERS]
        with ThreadPoolExecutor(len(PLAYERS)) as pool:
            for photos in rounds:
                url = f"/ui/drafts/{self.state['draft']['id']}"
                paths = [f"{url}/photo?player={name}" for name in PLAYERS]
                list(pool.map(Connection.send_photo, phones, paths, photos))
                self._record(url, self.host.call(url))
                self.memory_mb.append(self.server.memory_info().rss / _MB)

    def _record(self, url: str, draft: dict[str, Any]) -> None:
        if not draft["can_record"]:
            # A misread card is the recogniser's to answer for, not the server's.
            draft = self.host.call(f"{url}/points", {"points": {name: n for n, name in enumerate(PLAYERS)}})
        tapped = time.perf_counter()
        self.state = self.host.call(f"{url}/record", {"number": draft["number"], "version": draft["version"]})
        game = self.state["game"]
        self.tapped[game["id"], game["version"]] = tapped
        if game["status"] != "playing":
            self.state = self.host.call(f"/ui/games/{game['id']}/rematch", {})

    def screen_delays_ms(self) -> list[float]:
        never = float("inf")
        return [
            1000 * (shown.get(key, never) - at) for key, at in self.tapped.items() for shown in self.shown
        ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=500, help="how many to send in all")
    rounds = pictures(max(4, -(-parser.parse_args().photos // len(PLAYERS))))
    with serving() as (port, server):
        night = Night(port, server)
        night.host.send_photo("/api/read", rounds[0][0])
        for work in [night.follow] * SCREENS + [night.ask_for_the_tally]:
            night.in_background(work)
        started = time.perf_counter()
        night.play(rounds)
        seconds, busy = time.perf_counter() - started, sum(server.cpu_times()[:2])
        time.sleep(1.5)
        night.over.set()

    quarter = len(rounds) // 4
    early = statistics.median(night.memory_mb[quarter : 2 * quarter])
    late = statistics.median(night.memory_mb[-quarter:])
    photos = len(rounds) * len(PLAYERS)
    print(f"{photos} photos in {seconds:.0f} s ({busy:.0f} s of CPU), with {SCREENS} screens following")
    print(*night.errors, sep="\n", end="\n" if night.errors else "")
    met = [
        report("Errors", len(night.errors), "", 0),
        report("Tally, median", statistics.median(night.tally_ms), "ms", 200),
        report(f"Tally, slowest of {len(night.tally_ms)}", max(night.tally_ms), "ms", 200),
        report("From Record to the last screen, slowest", max(night.screen_delays_ms()), "ms", 1000),
        report("Server's memory, highest", max(night.peak_mb, *night.memory_mb), "MB", 400),
        report("Its growth from the second quarter to the last", late - early, "MB", 15),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
