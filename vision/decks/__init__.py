"""Taught decks: their lessons, where they are kept, and how they are used."""
