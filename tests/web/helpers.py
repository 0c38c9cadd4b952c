"""A recogniser that sees what a test tells it to, and a table of players who use the page's routes."""

import http.client
import io
import json
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image

from vision.reading import Reading, SeenCard

ROOT = Path(__file__).parents[2]
ANA = "7o 7c 7b 4e 5e 6e 1c"  # closes with 1
LUIS = "7e 10e 2o 4c 6b 11o 12c"  # 42 once the 7e is laid off
MARTA = "1o 3c 5b 10b 11c 12e 2b"  # 41
PEPE = "1e 3b 5o 10o 11b 12o 2c"  # 41
SIZE = (1280, 720)


def reading_of(*hands, loose="", advice=(), first=0):
    """Each hand is a row of cards. `7e?7b` is an unsure 7e that may be a 7b; `|` splits touching runs.

    The reading lists them from the row `first`.
    """
    cards, groups, clusters = [], [], []
    for row, hand in enumerate([*hands, loose]):
        left = len(cards)
        for run in hand.split("|"):
            start = len(cards)
            for typed in run.split():
                name, *others = typed.split("?")
                odds = {name: 0.6, others[0]: 0.4} if others else {name: 0.999}
                x, y = 20 + 90 * (len(cards) - left), 10 + 140 * row
                quad = ((x, y), (x + 80, y), (x + 80, y + 124), (x, y + 124))
                cards.append(SeenCard(name, odds[name], not others, tuple(others), quad, odds))
            clusters.append(tuple(range(start, len(cards))))
        groups.append(tuple(range(left, len(cards))))
    return Reading(
        SIZE, tuple(cards), (*groups[first:-1], *groups[:first]), tuple(filter(None, clusters)), advice=advice
    )


class ScriptedRecogniser:
    """Tells pictures apart by their shade of grey."""

    def __init__(self):
        self.readings = []
        self.calls = []
        self.gate = threading.Event()
        self.gate.set()
        self.entered = threading.Event()

    def picture(self, *hands, exif=b"", **more):
        shade = 8 * len(self.readings) + 4
        self.readings.append(reading_of(*hands, **more))
        out = io.BytesIO()
        Image.new("RGB", SIZE, (shade,) * 3).save(out, "JPEG", exif=exif)
        return out.getvalue()

    def read(self, photo, game="chinchon", *, allowed=None, deck=None, plane=None):
        self.plane = plane
        self.entered.set()
        assert self.gate.wait(60)
        self.calls.append({"game": game, "allowed": allowed, "deck": deck})
        return self.readings[int(photo.pixels(100)[0, 0, 0]) // 8]

    def warm_up(self, deck=None):
        pass


def ok(response, status=None):
    assert response.status_code == status if status else response.status_code < 300, response.text
    return response.json


def refused(response, status, code=None):
    assert response.status_code == status, response.text
    assert code in (None, response.json["code"]), response.json
    return response.json["error"]


def upload(data, field="photo", **fields):
    return {field: (io.BytesIO(data), "upload.jpg"), **{k: v for k, v in fields.items() if v is not None}}


def held(draft):
    return {hand["name"]: " ".join(card["card"] for card in hand["cards"]) for hand in draft["hands"]}


def card_id(draft, name):
    cards = [card for hand in draft["hands"] for card in hand["cards"]] + draft["spare"]
    return next(card["id"] for card in cards if card["card"] == name)


def points(draft):
    return {player["name"]: player["points"] for player in draft["ruling"]["players"]}


def warnings(draft):
    return [caution["text"] for caution in draft["cautions"]]


def totals(state):
    return {player["name"]: player["total"] for player in state["game"]["players"]}


@contextmanager
def serving(folder):
    """`tanteo serve` as a real process, on loopback. Gives it and its port."""
    arguments = [sys.executable, "-m", "tanteo", "serve", "--port", "0", "--no-browser", "--data", folder]
    with subprocess.Popen(arguments, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, int(re.search(r"127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
        finally:
            process.kill()


def call(port, path, body=None, headers=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers or {})
        response = connection.getresponse()
        return response.status, json.load(response)


class Game:
    """Works on the game's next round, unless given another draft."""

    def __init__(self, client, players=("Ana", "Luis"), game="chinchon", id=None, **more):
        self.client = client
        new = {"game": game, "players": list(players), **more}
        self.id = id or ok(client.post("/ui/games", json=new), 201)["game"]["id"]
        self.url = f"/ui/games/{self.id}"

    @property
    def state(self):
        return ok(self.client.get(self.url))

    @property
    def draft(self):
        return self.state["draft"]

    def send(self, action, draft=None, /, **fields):
        return self.client.post(f"/ui/drafts/{(draft or self.draft)['id']}/{action}", json=fields)

    def do(self, action, draft=None, /, **fields):
        return ok(self.send(action, draft, **fields))

    def send_photo(self, data, player=None, draft=None):
        url = f"/ui/drafts/{(draft or self.draft)['id']}/photo"
        return self.client.post(url, data=upload(data, player=player))

    def photo(self, data, player=None):
        return ok(self.send_photo(data, player))

    def point_out(self, **cards):
        """Tap each player's hand, by one card in it."""
        return [self.do("seat", player=name, id=card_id(self.draft, card)) for name, card in cards.items()][
            -1
        ]

    def deal(self, **hands):
        return [self.do("cards", player=name, cards=cards) for name, cards in hands.items()][-1]

    def send_record(self, draft=None):
        draft = draft or self.draft
        return self.send("record", draft, number=draft["number"], version=draft["version"])

    def record(self, draft=None):
        return ok(self.send_record(draft), 201)

    def score(self, **typed):
        return self.record(self.do("points", points=typed))

    def send_act(self, action, **fields):
        return self.client.post(
            f"{self.url}/{action}", json={"version": self.state["game"]["version"], **fields}
        )

    def act(self, action, **fields):
        return ok(self.send_act(action, **fields))

    def edit(self, number):
        return ok(self.client.post(f"{self.url}/rounds/{number}/edit"))
