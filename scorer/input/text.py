"""Typed text, made fit to compare or to quote."""

import unicodedata


def quoted(value: object) -> str:
    """A short, printable copy of a wrong value, to quote back in an error."""
    text = "".join(char if char.isprintable() else "\ufffd" for char in str(value)[:61])
    return text if len(text) <= 60 else text[:60] + "…"


def folded(text: str) -> str:
    """Lower case and without accents, for matching typed words."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf")).strip()
