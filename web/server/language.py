"""Spanish or English: the visitor's own choice, else their browser's."""

from functools import cache

from flask import request

from web.wording import LANGUAGES, Words

COOKIE = "tanteo_language"
_words = cache(Words)


def words() -> Words:
    """In the language of this request."""
    # `best_match` would let a low-ranked "en" beat a first choice of "es-AR".
    tags = (
        tag.replace("_", "-").partition("-")[0].lower()
        for tag, quality in request.accept_languages
        if quality
    )
    wanted = (request.cookies.get(COOKIE), *tags, LANGUAGES[0])
    return _words(next(language for language in wanted if language in LANGUAGES))
