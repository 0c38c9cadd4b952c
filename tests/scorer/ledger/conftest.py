import pytest

from scorer.ledger import Ledger


@pytest.fixture
def other(tmp_path):
    """The ledger of another computer."""
    return Ledger(tmp_path / "other")
