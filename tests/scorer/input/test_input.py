"""Typed cards, names and rounds: what is understood, and what is refused."""

import doctest
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import Card, ScorerError, check_hand, pack, parse_cards, referee, score_round
from scorer.games.chinchon import cards, rules
from scorer.input.names import clean_name
from tests.scorer.helpers import CLOSER, JUNK, points, refusal, round_of, rule
from web.wording import Words


@pytest.mark.parametrize("module", [referee, cards, rules])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    "typed",
    [
        "10e 7e J 1o",
        "10E,7E,j,1O",
        " 10e;7e ;\tJ\r\n1o. ",
        "sota de espadas, siete de espadas, comodín, as de oros",
        "SOTA DE ESPADAS 7 de espadas COMODIN as de oro",
        "la sota de espadas, el 7 de espadas, comodi\u0301n y el as de oros",
        "Jack of Swords; 7 of swords; joker; ace of coins",
        "knave of swords, seven of swords, the joker and the ace of gold",
        "10\u00a0e 7-e J １ｏ",
        ["10e", "7 of swords", "comodín", Card(1, "o")],
    ],
)
def test_ways_to_type_the_same_cards(typed):
    assert parse_cards("chinchon", typed) == ["10e", "7e", "J", "1o"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_card_is_read_back_from_its_name(language):
    for card in pack("chinchon"):
        assert parse_cards("chinchon", Words(language).names.card(card)) == [card]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        *((word, word) for word in ("13e", "0o", "7x", "7", "e7", "sota", "-7e", "1.2e")),
        ("7 de tréboles", "7 de treboles"),
        ("7e?", "?"),
    ],
)
def test_a_word_that_is_no_card_is_quoted_with_its_player(word, quoted):
    error = refusal(rule, CLOSER, f"{JUNK} {word}")
    assert error.to_json() == {"code": "bad_card", "text": quoted, "player": "Luis"}
    assert error.english.startswith(f"Luis: “{quoted}” is not a card.")


def test_money_cards():
    typed = "$5 25¢, $ ¢ ? 0 $0 C cc Cha-Ching! dólar fifty 1"
    assert " ".join(parse_cards("chaching", typed)) == "5 25 $ c c c c c CC CC $ 50 1"
    assert parse_cards("chaching", [1, 50, "$"]) == ["1", "50", "$"]
    assert refusal(parse_cards, "chaching", "1 20").facts["text"] == "20"


@pytest.mark.parametrize(
    ("hand", "fields", "message"),
    [
        (JUNK, {}, "A hand has 7 cards, and Luis has 6."),
        (" , ", {}, "A hand has 7 cards, and Luis has 0."),
        (f"{JUNK} 1b 2b", {}, "A hand has 7 cards, and Luis has 8."),
        (f"{JUNK} 8o", {"rules": "forty"}, "Luis: There is no 8o (8 of coins) in the 40-card deck"),
        (f"{JUNK} J", {"rules": "fournier"}, "Luis: There is no J (joker) under these rules."),
        (
            f"{JUNK} 3e",
            {},
            "The card 3e (3 of swords) appears 2 times (Ana and Luis), but there can be only 1.",
        ),
        ("J J J 2o 4c 6b 7o", {}, "The card J (joker) appears 3 times (Luis), but there can be only 2."),
        ("3e 3e 1o 2o 4c 6b 7o", {"packs": 2}, "appears 3 times (Ana and Luis), but there can be only 2."),
        (5, {"rules": {"over_att": 90}}, "“over_att” is not a house-rule option."),
        (5, {"rules": {"deck": 52}}, "“deck” cannot be “52”. It can be: 48, 40."),
        (5, {"rules": {"go_round_again": 2}}, "“go_round_again” cannot be “2”."),
        (5, {"rules": {"over_at": True}}, "“over_at” must be from 10 to 10000, not True."),
        (5, {"rules": "french"}, "There are no rules called “french”."),
        (5, {"rule": "forty"}, "“rule” is not a known field."),
        (5, {"game": "mus"}, "“game” cannot be “mus”."),
        (5, {"closer": "Eva"}, "“Eva” is not playing. The players are: Ana and Luis."),
        (5, {"closer": None}, "Say who ended"),
        (5, {"packs": 3}, "“packs” cannot be “3”."),
        (5, {"target": 62}, "“target” does not apply"),
        (None, {}, "Cards or points are still missing for Luis."),
        ({"points": 2.5}, {}, "Luis: “2.5” is not a whole number."),
        ({"points": True}, {}, "Luis: “True” is not a whole number."),
        ({"points": "1.000"}, {}, "is not a whole number."),
        ({"points": 10**20}, {}, "at most 15 digits"),
        ({"points": 1, "cards": JUNK}, {}, "Give Luis either cards or points"),
        ({"name": " ANA", "points": 1}, {}, "Two players are called ANA."),
    ],
)
def test_refusals_name_the_cause(hand, fields, message):
    assert message in refusal(rule, CLOSER, hand, **fields).english


def test_player_counts_and_packs():
    assert refusal(rule, CLOSER).code == "player_count"
    assert refusal(score_round, {"points": dict.fromkeys("abcdefghi", 0)}).code == "player_count"
    assert refusal(rule, *[0] * 8, packs=1).code == "too_few_cards"
    assert (rule(CLOSER, 0, 0, 0)["packs"], rule(CLOSER, 0, 0, 0, 0)["packs"]) == (1, 2)
    assert sum(pack("chinchon", "classic", 2).values()) == 100
    assert sum(pack("chinchon", "forty").values()) == 40


def test_typed_points_may_have_any_minus_sign():
    typed = {"Ana": "−10", "Luis": " +23 ", "Eva": 4.0, "Juan": "- 5"}
    assert score_round({"points": typed}).points == {"Ana": -10, "Luis": 23, "Eva": 4, "Juan": -5}


def test_names_are_kept_as_text_and_matched_loosely():
    assert clean_name("  Jose\u0301   <b>Mª</b> 👨‍👩‍👧 ") == "José <b>Mª</b> 👨‍👩‍👧"
    assert points(rule(CLOSER, 5, closer=" ANA ", game="Chinchón", rules="Classic")) == [1, 5]
    refused = ["", " \u200b", "a\0", "\ud800", "a\u202eb", "x" * 41, 7]
    expected = ["empty_name"] * 2 + ["bad_name"] * 3 + ["long_name", "not_text"]
    assert [refusal(clean_name, name).code for name in refused] == expected


def test_a_repeated_suit_in_a_group_gets_one_verdict_in_every_order():
    rulings = [
        rule(f"{' '.join(kings)} 3e 4e 5e 1c", 0, packs=2) for kings in permutations(["12o", "12c", "12c"])
    ]
    assert rulings[0]["outcome"] == "closed"
    assert all(ruling == rulings[0] for ruling in rulings)


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "Ana", "J", "J=", "6e", "=", "é"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["name", "card", "by", "onto", "melds", "wilds", "struck", "preset"]), inner
        )
    ),
    max_leaves=6,
)
FIELDS = [
    "game",
    "rules",
    "packs",
    "closer",
    "players",
    "points",
    "target",
    "targets",
    "declared",
    "laid_off",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(ANY_JSON)
def test_any_value_in_any_field_gives_a_ruling_or_a_clear_refusal(value):
    money = round_of("1 1 1 1 1 5 c c", 3, game="chaching", rules=None, target=10)
    tries = [
        (score_round, base | {field: value}) for base in (round_of(CLOSER, 3), money) for field in FIELDS
    ]
    player = {"cards": "4e 5e J 12o 12c 12b 1c"}
    fields = [{field: value} for field in ("name", "cards", "total", "lying", "pins")]
    fields += [{"pins": {pin: value}} for pin in ("melds", "wilds", "struck")]
    tries += [(score_round, round_of(player | field, 3)) for field in fields]
    tries += [(score_round, value), (check_hand, value), (check_hand, {"cards": value})]
    for call, asked in tries:
        try:
            answer = call(asked)
        except ScorerError as error:
            answer = Words("es").error(error) and str(error)
        assert answer
