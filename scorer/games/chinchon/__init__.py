"""Chinchón: seven Spanish cards, melded in runs and groups."""
