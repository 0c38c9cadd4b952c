"""The SQLite and zip plumbing that the ledger and the taught decks share."""
