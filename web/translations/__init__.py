"""The catalogues of the pages' words. `python -m web.translations` brings them up to date."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po


def catalogue_path(language: str) -> Path:
    """Where the words of the templates and scripts are kept, in one language."""
    return Path(__file__).parent / language / "LC_MESSAGES" / "messages.po"


@cache
def script_messages(language: str) -> dict[str, str | list[str]]:
    """The translations that a page hands to its scripts. English, the source language, needs none."""
    path = catalogue_path(language)
    if not path.exists():
        return {}
    with path.open("rb") as source:
        catalogue = read_po(source, locale=language)
    messages: dict[str, str | list[str]] = {}
    for message in catalogue:
        if isinstance(message.id, str):
            if message.id and message.string:
                messages[message.id] = str(message.string)
        elif message.string and all(message.string):
            messages[message.id[0]] = list(message.string)
    return messages
