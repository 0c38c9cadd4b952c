"""Cameras, and cards followed from frame to frame."""
