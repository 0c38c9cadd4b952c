"""The catalogue is whole and up to date. `python -m web.wording` mends it, and lists the gaps."""

import re

import pytest
from babel.messages.pofile import read_po

from web.wording import LANGUAGES
from web.wording.__main__ import updated
from web.wording.catalogue import catalogue, po_file
from web.wording.extract import in_script, scripts


def placeholders(message):
    return [
        set(re.findall(r"\{(\w+)[}:]", form)) for form in ([message] if isinstance(message, str) else message)
    ]


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_it_translates_every_text_and_no_other(language):
    content, untranslated = updated(language)
    assert untranslated == []
    assert content.decode() == po_file(language).read_text("utf-8")
    with po_file(language).open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert [each.id for each in messages if placeholders(each.string) != placeholders(each.id)] == []


def test_it_holds_the_words_of_python_templates_and_scripts_and_sends_a_page_only_the_last():
    spanish = catalogue("es")
    for english in ("Say who ended the round.", "Skip to the content", "Record"):
        assert spanish.gettext(english) != english
        assert (english in spanish.for_scripts) == (english == "Record")
    assert spanish.for_scripts["{count} round"] == ["{count} ronda", "{count} rondas"]


def test_every_call_in_a_script_is_one_that_can_be_extracted():
    for path in scripts():
        source = path.read_text(encoding="utf-8")
        calls = re.findall(r"(?<![\w.])(?<!function )(?:_|ngettext)\(", source)
        assert len(calls) == len(list(in_script(source))), path


def test_calls_are_found_inside_nested_templates():
    source = 'html`<p>${a && html`${_("One \\"x\\"")}`}${ngettext("A cup", "Cups", n)}</p>`'
    assert list(in_script(source)) == ['One "x"', ("A cup", "Cups")]
