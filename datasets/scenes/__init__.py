"""Rendered scenes of cards on tables."""
