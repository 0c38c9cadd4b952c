"""The translations, read straight from the .po files beside this module so that there is nothing to build."""

from __future__ import annotations

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import NamedTuple

LANGUAGES = ("en", "es")


class Plural(NamedTuple):
    """A sentence in its singular and plural, and the fact that chooses: a number, or a list to count."""

    one: str
    many: str
    fact: str


def language_of(locale: object) -> str:
    """`es` from `es_AR`, `es-ES` or `es_ES.UTF-8`; English for a language that there are no words in."""
    language = str(locale)[:2].lower()
    return language if language in LANGUAGES else LANGUAGES[0]


@cache
def translations(language: str) -> NullTranslations:
    if language == LANGUAGES[0]:
        return NullTranslations()
    from babel.messages.mofile import write_mo  # Only a translation pays for importing Babel.
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with Path(__file__).with_name(f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
