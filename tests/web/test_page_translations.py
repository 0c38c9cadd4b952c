"""Every word of the templates and scripts has its Spanish. `python -m web.translations` lists the gaps."""

import re

from web.translations import script_messages
from web.translations.extract import in_script, page_messages, scripts

ENGLISH = [message.id for message in page_messages() if message.id]


def forms(message):
    return [message] if isinstance(message, str) else list(message)


def placeholders(message):
    return [sorted(re.findall(r"%\(\w+\)s", form)) for form in forms(message)]


def test_the_catalogue_has_every_message_and_no_other():
    assert {"Skip to the content", "Record", ("%(count)s round", "%(count)s rounds")} <= set(ENGLISH)
    assert set(script_messages("es")) == {forms(message)[0] for message in ENGLISH}


def test_translations_keep_their_placeholders_and_plurals():
    for message in ENGLISH:
        assert placeholders(script_messages("es")[forms(message)[0]]) == placeholders(message), message


def test_every_call_in_a_script_is_one_that_can_be_extracted():
    for path in scripts():
        source = path.read_text(encoding="utf-8")
        calls = re.findall(r"(?<![\w.])(?<!function )(?:_|ngettext)\(", source)
        assert len(calls) == len(list(in_script(source))), path


def test_calls_are_found_inside_nested_templates():
    source = 'html`<p>${a && html`${_("One \\"x\\"")}`}${ngettext("A cup", "Cups", n)}</p>`'
    assert list(in_script(source)) == ['One "x"', ("A cup", "Cups")]
