import pytest

from tests.web.helpers import Game, ScriptedRecogniser
from web.app import create_app
from web.services import services_of


@pytest.fixture
def eyes():
    return ScriptedRecogniser()


@pytest.fixture
def start(tmp_path, eyes):
    """Starts an app. Calling it again with the same folder is a restart."""
    apps = []

    def start(folder="data", **options):
        apps.append(create_app(tmp_path / folder, **{"recogniser": eyes, **options}))
        return apps[-1]

    yield start
    eyes.gate.set()
    for app in apps:
        services_of(app).close()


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
