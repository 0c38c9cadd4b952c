"""Everything that the server itself says has its Spanish in server.po."""

import re
from pathlib import Path

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from web import language

WEB = Path(language.__file__).parent
SOURCES = [path for folder in (".", "drafts", "routes") for path in (WEB / folder).glob("*.py")]


def catalogue(name):
    with (WEB / "translations" / "es" / "LC_MESSAGES" / name).open("rb") as source:
        return {message.id: message.string for message in read_po(source) if message.id}


def test_the_catalogue_has_every_message_and_no_other():
    said = {message for path in SOURCES for _line, message, *_rest in extract_from_file("python", path)}
    assert said == set(catalogue("server.po"))


def test_every_form_is_translated_with_its_placeholders():
    for english, spanish in catalogue("server.po").items():
        forms = [(english, spanish)] if isinstance(english, str) else zip(english, spanish, strict=True)
        for source, translated in forms:
            assert translated, source
            assert sorted(re.findall(r"%\(\w+\).", translated)) == sorted(re.findall(r"%\(\w+\).", source))


def test_the_page_and_the_server_agree_where_they_say_the_same():
    server, page = catalogue("server.po"), catalogue("messages.po")
    assert [message for message in server.keys() & page.keys() if server[message] != page[message]] == []
