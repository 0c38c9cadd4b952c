"""Reasons and errors in the reader's language. Needs no Flask."""

from web.wording.catalogue import LANGUAGES
from web.wording.words import Words

__all__ = ["LANGUAGES", "Words"]
