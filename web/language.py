"""Spanish or English: the visitor's own choice, else their browser's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, request
from flask_babel import Babel, Domain, get_locale

LANGUAGES = ("en", "es")
COOKIE = "tanteo_language"
_FOLDER = Path(__file__).parent / "translations"


def install(app: Flask) -> None:
    Babel(app, locale_selector=_chosen).domain_instance = _SourceDomain()


def current() -> str:
    return str(get_locale())


def _chosen() -> str:
    picked = request.cookies.get(COOKIE)
    if picked in LANGUAGES:
        return picked
    # `best_match` would let a low-ranked "en" beat a first choice of "es-AR".
    for tag, quality in request.accept_languages:
        language = tag.replace("_", "-").partition("-")[0].lower()
        if quality > 0 and language in LANGUAGES:
            return language
    return LANGUAGES[0]


@cache
def translations(language: str) -> Translations:
    """Every catalogue of a language, compiled in memory so that no stale .mo file can exist."""
    merged = Translations()
    for path in sorted((_FOLDER / language / "LC_MESSAGES").glob("*.po")):
        compiled = BytesIO()
        with path.open("rb") as source:
            write_mo(compiled, read_po(source, locale=language))
        compiled.seek(0)
        merged.merge(Translations(compiled))
    return merged


class _SourceDomain(Domain):  # type: ignore[misc]
    def get_translations(self) -> Translations:
        return translations(current() if get_locale() else LANGUAGES[0])


def listed(items: Sequence[str]) -> str:
    """Ana, Luis and Marta."""
    return format_list(items, locale=current())
