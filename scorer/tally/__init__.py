"""A game as an append-only list of events, and the totals replayed from it."""
