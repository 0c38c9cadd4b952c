import pytest

from tests.web.play.helpers import Players


@pytest.fixture
def two(play):
    return Players(play)


@pytest.fixture
def four(play):
    return Players(play, ["Ana", "Luis", "Marta", "Pepe"])
