"""Where games are kept: their events in SQLite, and their photos beside it."""

from scorer.ledger.games import Ledger

__all__ = ["Ledger"]
