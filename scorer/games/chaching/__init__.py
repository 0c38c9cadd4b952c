"""Cha-Ching: eight money cards that must add up to the target."""
