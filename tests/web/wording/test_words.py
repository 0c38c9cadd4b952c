"""Every code has a sentence, and sentences come out right."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import get_args

from scorer import errors
from scorer.games import GAMES
from scorer.messages import MESSAGES
from tests.scorer.helpers import CLOSER, rule
from vision import errors as vision_errors
from vision.layout.count_advice import Side
from vision.reading import Advice
from web.play import errors as play_errors
from web.wording import Words
from web.wording.sentences import photos, play, server, tally

ROOT = Path(__file__).parents[3]
TABLES = [MESSAGES, vision_errors.MESSAGES, *(each.SENTENCES for each in (photos, play, server, tally))]
CODES = Counter(code for table in (*TABLES, *(game.sentences for game in GAMES.values())) for code in table)


def test_every_code_that_the_source_spells_out_has_one_sentence():
    makers = {"reason", "Refusal", "GameConflict", *filter(str.isalpha, vars(errors) | vars(play_errors))} - {
        "about"
    }
    spelt = [
        argument.value
        for package in ("scorer", "web")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in makers
        for argument in node.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    ]
    assert len(spelt) > 150
    assert [code for code in spelt if code not in CODES] == []
    assert [code for code, count in CODES.items() if count > 1] == []


def test_all_that_the_vision_package_can_say_has_a_sentence():
    codes = [*get_args(Advice), *(f"spread_{side}" for side in get_args(Side))]
    codes += [vision_errors.PhotoError(code).reason.code for code in get_args(vision_errors.PhotoFault)]
    codes += [vision_errors.CameraError(code, 0).reason.code for code in get_args(vision_errors.CameraFault)]
    assert [code for code in codes if code not in CODES] == []


def test_spanish_articles_and_conjunctions():
    words = Words("es")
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
    assert (words.names.card("10o"), words.names.card("c"), Words().names.card("1b")) == (
        "sota de oros",
        "centavo",
        "ace of clubs",
    )


def test_a_spanish_word_agrees_with_its_card():
    def said(code, card, **facts):
        return Words("es").sentence({"code": code, "card": card, "notation": card, **facts})

    place = {"player": "Eva", "place": {"owner": "Ana", "kind": "group", "faces": ["10o"]}}
    assert said("loose_card_fits", "10c", **place).startswith("Eva se cuenta la sota de copas como suelta,")
    assert said("loose_card_fits", "12c", **place).startswith("Eva se cuenta el rey de copas como suelto,")
    assert said("no_meld_near", "10c") == "La sota de copas no liga con nada."
    assert said("who_laid_off", "12o", onto="Ana", candidates=["Eva", "Olga"]) == (
        "¿Quién colocó el rey de oros (12o) en el juego de Ana? Pudo ser Eva u Olga."
    )


def test_cha_ching_has_none_of_the_words_of_chinchon():
    game = GAMES["chaching"]
    options = game.rules_type.options().values()
    sentences = [each if isinstance(each, str) else each.one for each in game.sentences.values()]
    texts = [*sentences, *filter(None, game.labels), *(outcome.label for outcome in game.outcomes.values())]
    texts += [text for option in options for text in (option.section, option.label, option.help)]
    texts.append(MESSAGES["no_closer"])
    borrowed = re.compile(
        r"\bclos(e[sdr]?|ing)\b|la(id|ys?)[ -]off|meld|loose|cierr|cerr|coloc|\blig|suelt", re.I
    )
    for language in ("en", "es"):
        assert [text for text in map(Words(language).gettext, texts) if borrowed.search(text)] == []


def test_names_are_never_read_as_templates_and_extras_are_left_alone():
    ruling = rule({"name": "{points}%s", "cards": CLOSER}, 3, closer="{points}%s")
    assert ruling["reasons"][0]["text"] == "{points}%s closes with 1 point."
    assert Words().annotate({"extra": {"code": "closed"}}) == {"extra": {"code": "closed"}}
    assert Words().annotate({"code": "gap"})["text"] == "gap"


def test_a_dot_picks_the_sentence_and_is_no_part_of_the_code():
    assert Words().annotate({"code": "draft_gone.game_over"}) == {
        "code": "draft_gone",
        "text": "This game is over.",
    }


def test_a_context_tells_apart_two_uses_of_one_english_word():
    game = GAMES["chinchon"]
    uses = game.outcomes["closed"].label, game.labels.closed
    assert list(map(Words("en").gettext, uses)) == ["Closed", "Closed"]
    assert list(map(Words("es").gettext, uses)) == ["Cierre", "Cerró"]


def test_every_option_is_in_the_manual():
    manual = (ROOT / "docs" / "rules.md").read_text("utf-8")
    options = [name for game in GAMES.values() for name in game.rules_type.options()]
    assert [name for name in options if f"`{name}`" not in manual] == []


def test_a_house_rule_has_the_label_of_its_own_game():
    changed = {"code": "did_rules", "options": ["over_at"]}
    assert Words().sentence(changed | {"game": "chinchon"}).endswith("Over the limit at")
    assert Words().sentence(changed | {"game": "chaching"}).endswith("The game ends at")
