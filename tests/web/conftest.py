import pytest

from tests.web.helpers import Game, ScriptedRecogniser
from web.server.app import create_app
from web.server.services import services


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def recogniser():
    return ScriptedRecogniser()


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
