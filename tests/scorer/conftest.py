from functools import partial

import pytest

from scorer.ledger import Ledger
from tests.scorer.helpers import Table


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path / "data")


@pytest.fixture
def table(ledger):
    """Starts a game: `table(players=4, rules="fournier")`."""
    return partial(Table, ledger)
