"""Typed values as the JSON that the page draws, in the reader's language."""
