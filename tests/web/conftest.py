import threading

import pytest

from scorer.ledger import Ledger
from tests.web.helpers import Game, ScriptedRecogniser
from vision.decks.store import DeckStore
from web.play.changes import Changes
from web.play.photos.worker import ThreadWorker
from web.play.service import Play
from web.server.app import create_app
from web.server.services import services


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def recogniser():
    return ScriptedRecogniser()


@pytest.fixture
def open_play(tmp_path, recogniser):
    """Makes a `Play`, with no app. Calling it again with the same folder is a restart."""
    opened = []

    def open_play(folder="data"):
        data = tmp_path / folder
        opened.append(
            Play(Ledger(data), DeckStore(data), ThreadWorker(recogniser), threading.RLock(), Changes())
        )
        return opened[-1]

    yield open_play
    if isinstance(recogniser, ScriptedRecogniser):
        recogniser.gate.set()
    for play in opened:
        play.close()


@pytest.fixture
def play(open_play):
    return open_play()


@pytest.fixture
def start(tmp_path, recogniser):
    """Starts an app. Calling it again with the same folder is a restart."""
    apps = []

    def start(folder="data", **options):
        apps.append(create_app(tmp_path / folder, **{"recogniser": recogniser, **options}))
        return apps[-1]

    yield start
    if isinstance(recogniser, ScriptedRecogniser):
        recogniser.gate.set()
    for app in apps:
        services(app).close()


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def game(client):
    return Game(client)


@pytest.fixture
def four(client):
    return Game(client, ["Ana", "Luis", "Marta", "Pepe"])
