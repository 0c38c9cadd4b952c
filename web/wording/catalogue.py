"""The translations, read straight from the .po file beside this module so that there is nothing to build."""

from functools import cache
from pathlib import Path

from scorer.messages import CONTEXT_END, NC_

#: The first is the language of the source. Both take the singular for 1 alone.
LANGUAGES = ("en", "es")
#: The comment on a message that the page's scripts use.
IN_SCRIPTS = "script"


def po_file(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.po")


class Catalogue:
    def __init__(self, language: str) -> None:
        self.language = language
        #: The forms of each message, by its English singular.
        self._forms: dict[str, list[str]] = {}
        #: The part of those that a page hands to its scripts.
        self.for_scripts: dict[str, list[str]] = {}
        if language == LANGUAGES[0]:
            return
        from babel.messages.pofile import read_po  # Only a translation pays for importing Babel.

        with po_file(language).open("rb") as source:
            for message in read_po(source):
                english = message.id if isinstance(message.id, str) else message.id[0]
                forms = [message.string] if isinstance(message.string, str) else list(message.string or [""])
                if english and all(forms):
                    self._forms[NC_(message.context, english) if message.context else english] = forms
                    if IN_SCRIPTS in message.auto_comments:
                        self.for_scripts[english] = forms

    def gettext(self, english: str) -> str:
        """For a text that was marked with `N_` or `NC_`, or is written in the call."""
        return self._forms.get(english, english.split(CONTEXT_END))[-1]

    def ngettext(self, one: str, many: str, count: int) -> str:
        return self._forms.get(one, [one, many])[0 if count == 1 else 1]


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)
