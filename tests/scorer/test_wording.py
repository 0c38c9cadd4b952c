"""Every code has words, and every word has its Spanish."""

import ast
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po

from scorer import PRESETS, errors
from scorer.chinchon.rules import OPTIONS
from scorer.messages import MESSAGES
from tests.scorer.helpers import CLOSER, JUNK, round_of, rule
from web.wording import LANGUAGES, Words
from web.wording.reasons import REASONS

ROOT = Path(__file__).parents[2]
WORDING = ROOT / "web" / "wording"


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_catalogue_translates_every_sentence_and_no_other(language):
    wanted = {
        (context, message)
        for file in [*WORDING.glob("*.py"), ROOT / "scorer" / "messages.py"]
        for _, message, _, context in extract_from_file("python", file, DEFAULT_KEYWORDS | {"Plural": (1, 2)})
    }
    with (WORDING / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {(message.context, message.id) for message in messages} == wanted
    for message in messages:
        pairs = (
            zip(message.id, message.string, strict=True)
            if message.pluralizable
            else [(message.id, message.string)]
        )
        for english, translated in pairs:
            assert translated, english
            assert not message.fuzzy, english
            assert placeholders(translated) == placeholders(english)


def test_every_code_that_the_scorer_spells_out_has_a_sentence():
    tables = dict.fromkeys([*(name for name in vars(errors) if name[0].isupper()), "conflict"], MESSAGES)
    tables["reason"] = REASONS
    calls = [
        (node.func.id, argument.value)
        for file in (ROOT / "scorer").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in tables
        for argument in node.args
        if isinstance(argument, ast.Constant)
    ]
    assert len(calls) > 100
    assert [code for maker, code in calls if code not in tables[maker]] == []
    assert not REASONS.keys() & MESSAGES.keys()


def test_spanish_articles_and_conjunctions():
    words = Words("es_AR")
    gap = {
        "code": "gap",
        "missing": ["10e", "11e"],
        "meld": {"owner": "ana", "kind": "run", "faces": ["7e", "9e"]},
    }
    assert words.annotate(gap)["text"] == (
        "La escalera de espadas de ana (7–9): en medio faltan la sota de espadas y el caballo de espadas."
    )
    assert Words("en").annotate(gap)["text"].startswith("ana’s run")
    assert words.annotate({"code": "now_tied", "players": ["Ana", "Inés"]})["text"].startswith(
        "Ana e Inés empatan"
    )
    assert (words.card("10o"), words.card_names("chaching")["c"], Words("fr").card("1b")) == (
        "sota de oros",
        "centavo",
        "ace of clubs",
    )


def test_names_are_never_read_as_templates_and_extras_are_left_alone():
    ruling = rule({"name": "{points}%s", "cards": CLOSER}, 3, closer="{points}%s")
    assert ruling["reasons"][0]["text"] == "{points}%s closes with 1 point."
    assert Words().annotate({"extra": {"code": "closed"}}) == {"extra": {"code": "closed"}}
    assert Words().annotate({"code": "gap"})["text"] == "gap"


def test_every_option_and_preset_is_described_and_documented():
    words, manual = Words("es"), (ROOT / "docs" / "rules.md").read_text("utf-8")
    options = {option["name"]: option for option in words.options() + words.options("chaching")}
    assert list(options) == [*OPTIONS, "dollar_copies_chaching"]
    assert [name for name in options if f"`{name}`" not in manual] == []
    assert (options["wins_at"]["optional"], options["wild_ace"]["kind"]) == (True, "bool")
    assert options["deck"]["choices"][1] == {"value": 40, "label": "40 cartas"}
    assert [preset["name"] for preset in words.presets()] == list(PRESETS)


def test_a_ruling_needs_neither_flask_nor_the_database():
    script = (
        "import sys, scorer, web.wording as w\n"
        f"w.Words('es').ruling_text(scorer.score_round({round_of(CLOSER, JUNK + ' 6e')!r}).to_json())\n"
        "print(*sorted({'flask', 'sqlite_utils', 'numpy', 'vision'} & sys.modules.keys()), end='')"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True).stdout
        == b""
    )
