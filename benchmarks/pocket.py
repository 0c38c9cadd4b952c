"""The phone-alone site in Chromium, beside the laptop, on Linux: `python -m benchmarks.pocket ROUNDS PHOTOS`.

Each folder has a labels.jsonl. ROUNDS holds 12-megapixel photos of whole tables, with their points, and
PHOTOS holds photos with their cards. Times are processor time, of all the browser's processes.
"""

from __future__ import annotations

import json
import re
import shutil
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.serving import Connection, report, serving
from datasets.scenes.pictures import laid_out_picture
from tests.pocket.devices import Chromium, Host
from vision.names import NAMES
from vision.pixels import encode_jpeg
from web.pocket import build

STARTS = 3
#: For a new browser to finish what it does by itself.
SETTLE_SECONDS = 4
#: The first so many tables are read with a pause before each, in which a browser frees memory, as at a table.
PACED, PAUSE_SECONDS = 4, 12
_SEND_HELD = """const body = new FormData();
body.append("photo", window.held, "photo.jpg");
return (await fetch(`app${given[0]}`, { method: "POST", body })).json();"""


def seconds(processes: list[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def labels(folder: Path) -> list[Any]:
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]


@contextmanager
def peak_memory(phone: Chromium) -> Iterator[Counter[str]]:
    """The most megabytes that the page's process holds: in all, and without the browser's program files."""
    page = max(phone.processes(), key=lambda process: process.memory_info().rss)
    peak: Counter[str] = Counter()
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            status = Path(f"/proc/{page.pid}/status").read_text()
            whole, files = (int(size) // 1024 for size in re.findall(r"(?:VmRSS|RssFile):\s*(\d+)", status))
            peak["whole"], peak["own"] = max(peak["whole"], whole), max(peak["own"], whole - files)

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()


def start(phone: Chromium, host: Host, ready: Callable[[], object]) -> tuple[float, float]:
    """The median seconds until the page is shown, and until `ready` has returned."""
    shown, answered = [], []
    for _ in range(STARTS):
        time.sleep(SETTLE_SECONDS)
        phone.context.close()
        phone.launch()
        time.sleep(SETTLE_SECONDS)
        before = seconds(phone.processes())
        phone.page.goto(host.url, wait_until="commit")
        phone.until_shown()
        shown.append(seconds(phone.processes()) - before)
        ready()
        answered.append(seconds(phone.processes()) - before)
    return statistics.median(shown), statistics.median(answered)


def is_untouched(seen: Any, label: Any) -> bool:
    """Whether the points are right, with nothing asked but who sits where."""
    points = [player["points"] for player in seen["ruling"]["players"]] if seen["ruling"] else []
    return sorted(points) == sorted(label["points"].values()) and set(seen["doubts"]) <= {"seats"}


def tables(
    phone: Chromium, host: Host, laptop: Connection, server: psutil.Process, folder: Path, count: int
) -> None:
    times: dict[str, list[float]] = {"phone": [], "laptop": []}
    untouched: Counter[str] = Counter()
    with peak_memory(phone) as peak:
        for number, label in enumerate(
            [each for each in labels(folder) if each["camera"] == "seated"][:count]
        ):
            if number <= PACED:
                time.sleep(PAUSE_SECONDS)
                paced = peak.copy()
            photo = (folder / label["photos"][0]["photo"]).read_bytes()
            game = {"game": "chinchon", "rules": label["round"]["rules"], "players": list(label["points"])}
            path = f"/api/games/{phone.json('/api/games', game)['id']}/table"
            host.replaced["photo.jpg"] = photo  # As a camera's file is, it is held outside the page.
            phone.run("window.held = await (await fetch('photo.jpg')).blob()")
            before = seconds(phone.processes())
            untouched["phone"] += is_untouched(phone.run(_SEND_HELD, path), label)
            times["phone"].append(seconds(phone.processes()) - before)

            path, before = f"/api/games/{laptop.call('/api/games', game)['id']}/table", seconds([server])
            untouched["laptop"] += is_untouched(laptop.send_photo(path, photo), label)
            times["laptop"].append(seconds([server]) - before)
    on_phone, on_laptop = (statistics.median(each) for each in times.values())
    print(f"From a chair: {on_phone:.2f} s (the first, {times['phone'][0]:.1f} s); laptop {on_laptop:.2f} s")
    report("  against the laptop's time", 100 * on_phone / on_laptop, "%", 400)
    report(f"Peak memory ({paced['whole']} MB with program files)", paced["own"], "MB", 500)
    print(f"  with no pause between photos: {peak['own']} MB")
    print(f"Untouched rounds of {len(times['phone'])}: {untouched['phone']}; laptop {untouched['laptop']}")


def cards(phone: Chromium, laptop: Connection, folder: Path) -> None:
    right: Counter[str] = Counter()
    for label in labels(folder):
        photo, wanted = (folder / label["photo"]).read_bytes(), Counter(label["cards"].split())
        right["all"] += wanted.total()
        readings = {
            "phone": phone.json("/api/read", photo=photo),
            "laptop": laptop.send_photo("/api/read", photo),
        }
        for side, reading in readings.items():
            right[side] += (wanted & Counter(card["card"] for card in reading["cards"])).total()
    print(f"Cards read of {right['all']}: {right['phone']}; laptop {right['laptop']}")


def taught_deck(phone: Chromium, host: Host) -> None:
    deck, names = {"game": "chinchon", "name": "Mine"}, NAMES["chinchon"][:48]
    before = seconds(phone.processes())
    for first in range(0, len(names), 24):
        seen = phone.json(
            "/ui/decks/look", deck, photo=encode_jpeg(laid_out_picture(" ".join(names[first : first + 24])))
        )
        taught = [card["card"] for card in seen["cards"]]
        phone.json("/ui/decks/teach", deck | {"photo": seen["photo"]["id"], "cards": taught})
    photo = encode_jpeg(laid_out_picture("1o 2c 3e"))
    phone.json("/api/read", {"deck": "Mine"}, photo=photo)
    print(f"Teaching {len(names)} cards, until ready: {seconds(phone.processes()) - before:.0f} s")
    plain = start(phone, host, lambda: phone.json("/api/read", photo=photo))[1]
    with_deck = start(phone, host, lambda: phone.json("/api/read", {"deck": "Mine"}, photo=photo))[1]
    report(f"A later start and a photo ({plain:.1f} s): more with it", 1000 * (with_deck - plain), "ms", 2000)


@click.command()
@click.argument("rounds", type=click.Path(exists=True, path_type=Path))
@click.argument("photos", type=click.Path(exists=True, path_type=Path))
@click.option("--tables", "count", default=40, help="How many of the rounds seen from a chair to read.")
@click.option("--only", type=click.Choice(["start", "tables", "cards", "deck"]), multiple=True)
def main(rounds: Path, photos: Path, count: int, only: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        build.main([str(site)], standalone_mode=False)
        phone = Chromium(Path(scratch, "profile"), playwright, shutil.which("chromium") or "chromium")
        with Host(site) as host, serving() as (port, server):
            phone.start(host.url)
            phone.until_shown()
            game = phone.json("/api/games", {"game": "chinchon", "players": ["Ana", "Luis"]})["id"]
            phone.run("app.location.assign(`${location.pathname}app/games/${given[0]}`)", game)
            shown, answered = start(phone, host, lambda: phone.json(f"/api/games/{game}"))
            report("From opening it to the last tally, usable", 1000 * shown, "ms", 2500)
            print(f"  and to Python's first answer: {answered:.1f} s")
            if not only or "tables" in only:
                tables(phone, host, Connection(port), server, rounds, count)
            if not only or "cards" in only:
                cards(phone, Connection(port), photos)
            if not only or "deck" in only:
                taught_deck(phone, host)
        phone.context.close()


if __name__ == "__main__":
    main()
