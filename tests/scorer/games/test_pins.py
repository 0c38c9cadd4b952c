"""What happened at the table wins: pins, struck lay-offs, equal choices, and how the cards lie."""

import pytest

from scorer import score_round
from scorer.games import card_game
from scorer.referee import possible_closers
from scorer.ruling import Pin
from tests.scorer.helpers import (
    CLOSER,
    JUNK,
    MORE_JUNK,
    NAMES,
    codes,
    points,
    refusal,
    round_of,
    rule,
    texts,
    worded,
)

GAME = card_game("chinchon")
JOKER_CLOSE = "4e 5e J 12o 12c 12b 1c"
SEVEN = "7e 1o 3c 4b 8o 9c 11b"
#: Best is to break up the four sevens, for a run of 7e, 10e and 11e in the 40-card deck.
FOUR_SEVENS = "7e 7o 7c 7b 10e 11e 3b"
FORTY_CLOSE = "4e 5e 6e 2o 2c 2b 1c"


def pinned(cards, **pins):
    return {"cards": cards, "pins": pins}


def test_the_ruling_shows_the_table_as_it_ends():
    ruling = rule(CLOSER, f"{JUNK} 6e", "7e 2e 12e 1b 5o 9c 10b")
    run = next(meld for meld in ruling["table"] if meld["kind"] == "run")
    assert [(card["card"], card["by"]) for card in run["cards"]] == [
        ("2e", "Eva"),
        *((card, "Ana") for card in ("3e", "4e", "5e")),
        ("6e", "Luis"),
        ("7e", "Eva"),
    ]
    assert [(layoff["order"], layoff["onto"]) for layoff in ruling["layoffs"]] == [
        (n, "Ana") for n in (1, 2, 3, 4)
    ]
    assert [(loose["card"], loose["value"]) for loose in ruling["players"][2]["loose_cards"]][-1] == (
        "10b",
        10,
    )


def test_an_equal_choice_is_told_and_one_tap_switches():
    ruling = rule(JOKER_CLOSE, SEVEN)
    (other,) = ruling["alternatives"]
    assert other["text"] == (
        "Just as good: Ana lays down a run of swords (3–5) with the joker as 3 of swords. "
        "Then Luis would score 42 instead of 35."
    )
    switched = rule(JOKER_CLOSE, SEVEN, choice=other["choice"])
    assert (points(ruling), points(switched)) == ([1, 35], [1, 42])
    assert switched["players"][0]["melds"][0]["stands_for"] == ["3e", "4e", "5e"]
    assert switched["alternatives"][0]["points"] == {"Ana": 1, "Luis": 35}
    assert points(rule(JOKER_CLOSE, SEVEN, choice="1 0")) == [1, 35]


@pytest.mark.parametrize(
    ("pins", "luis"),
    [
        ({"wilds": ["3e"]}, 42),
        ({"wilds": "J=6e"}, 35),
        ({"melds": ["J 4e 5e", "12o 12c 12b"]}, 42),
        ({"melds": ["5e 4e J", "12o 12c 12b"]}, 42),
        ({"melds": [["4e", "5e", "J"], "12o 12c 12b"]}, 35),
        ({"melds": ["4e 5e comodín = 3 de espadas", "12o 12c 12b"], "wilds": ["3e"]}, 42),
    ],
)
def test_a_pin_says_what_the_wild_stood_for(pins, luis):
    ruling = rule(pinned(JOKER_CLOSE, **pins), SEVEN)
    assert (points(ruling), ruling["alternatives"], ruling["best_play"]) == ([1, luis], [], None)


def test_a_meld_offers_every_reading_of_its_wild():
    meld = rule(JOKER_CLOSE, SEVEN)["players"][0]["melds"][0]
    assert {reading["pin"] for reading in meld["readings"]} == {"J=3e 4e 5e", "4e 5e J=6e"}


def test_a_wild_that_is_laid_off_can_be_pinned():
    hands = "J 1o 3c 7b 10e 5o 8c", f"{JUNK} 7e"
    assert points(rule(CLOSER, pinned(hands[0], wilds=["6e"]), hands[1]))[2] == 39
    assert points(rule(CLOSER, pinned(hands[0], wilds=["2e"]), hands[1]))[2] == 46


def test_pinned_melds_stand_and_the_best_play_is_shown():
    ruling = rule(FORTY_CLOSE, pinned(FOUR_SEVENS, melds=["7o 7c 7e 7b"]), rules="forty")
    assert points(ruling) == [1, 23]
    assert ruling["best_play"]["points"] == {"Ana": 1, "Luis": 3}
    assert ruling["best_play"]["text"] == (
        "Best play: Luis lays down a run of swords (7–11) and a group of sevens. "
        "Then Luis would score 3 instead of 23."
    )
    assert points(rule(CLOSER, pinned("9o 9c 9b 6e 2o 4c 11o", melds=[]))) == [1, 43]


def test_a_chinchon_that_was_laid_as_two_melds_is_not_one():
    ruling = rule(pinned("1e 2e 3e 4e 5e 6e 7e", melds=["1e 2e 3e", "4e 5e 6e 7e"]), 5)
    assert (ruling["outcome"], ruling["best_play"]["outcome"]) == ("all_melded", "chinchon")


def test_striking_a_layoff_also_drops_what_was_built_on_it():
    hands = f"{JUNK} 6e", f"{MORE_JUNK} 7e"
    struck = rule(CLOSER, *hands)["players"][1]["layoffs"][0]["strike"]
    ruling = rule(CLOSER, pinned(hands[0], struck=struck), hands[1])
    assert points(ruling) == [1, 45, 45]
    assert ruling["best_play"]["points"] == {"Ana": 1, "Luis": 39, "Eva": 38}
    assert [codes(c["why"]) for c in ruling["players"][1]["loose_cards"] if c["card"] == "6e"] == [["struck"]]


def test_striking_is_not_undone_by_a_second_copy():
    hand = "6e 6e 2o 4c 7o 10c 11b"
    struck = rule(CLOSER, hand, packs=2)["players"][1]["layoffs"][0]["strike"]
    assert rule(CLOSER, pinned(hand, struck=struck), packs=2)["layoffs"] == []


@pytest.mark.parametrize(
    ("pins", "code"),
    [
        ({"melds": ["4e 5e 1c"]}, "not_a_meld"),
        ({"melds": ["4e 5e J=7e"]}, "not_a_meld"),
        ({"melds": ["4e 5e 6e"]}, "card_not_in_hand"),
        ({"melds": ["4e 5e J", "12o 12c J"]}, "card_not_in_hand"),
        ({"wilds": ["3e", "6e"]}, "no_such_wild"),
        ({"wilds": ["9b"]}, "wild_does_not_fit"),
        ({"melds": ["4e 5e J"], "wilds": ["3e"]}, "pins_clash"),
        ({"struck": ["9b"]}, "card_not_in_hand"),
        ({"meld": []}, "unknown_field"),
    ],
)
def test_an_impossible_pin_is_refused_with_its_player(pins, code):
    error = refusal(rule, "1b 2b 3b 7o 7c 7b 1o", pinned(JOKER_CLOSE, **pins))
    assert (error.code, "Luis" in error.english) == (code, True)


@pytest.mark.parametrize(
    ("lying", "luis"),
    [
        (["4e 5e J", "12o 12c 12b", "1c"], 35),
        (["J 4e 5e", "12o 12c 12b", "1c"], 42),
        (["1c J 4e 5e 12o 12c 12b"], 42),
        (["5e 4e J", "12o 12c 12b 1c"], 42),
        (["9o 9c nonsense", "J 4b"], 35),
    ],
)
def test_the_way_cards_lie_places_the_joker(lying, luis):
    ruling = rule({"cards": JOKER_CLOSE, "lying": lying}, SEVEN)
    assert points(ruling) == [1, luis]
    assert len(ruling["alternatives"]) == 1


def test_cards_that_lie_as_a_worse_play_are_only_proposed():
    luis = {"cards": FOUR_SEVENS, "lying": ["7o 7c 7e 7b", "10e 11e 3b"]}
    ruling = rule(FORTY_CLOSE, luis, rules="forty")
    assert points(ruling) == [1, 3]
    (proposal,) = ruling["proposals"]
    assert "Luis would score 23 instead of 3" in proposal["text"]
    accepted = rule(FORTY_CLOSE, luis | {"pins": proposal["pins"]}, rules="forty")
    assert (points(accepted), accepted["proposals"]) == ([1, 23], [])
    one_fan = rule(FORTY_CLOSE, {"cards": FOUR_SEVENS, "lying": [FOUR_SEVENS]}, rules="forty")
    assert (points(one_fan), one_fan["proposals"]) == ([1, 3], [])


def test_a_hand_given_as_points_offers_no_melds():
    ruling = rule(1, f"{JUNK} 6e", 12)
    assert (ruling["outcome"], points(ruling)) == ("closed", [1, 45, 12])
    assert "No cards were given for Ana and Eva, so those hands offer no melds" in texts(ruling["reasons"])[1]


def test_a_closer_who_types_minus_ten_still_stops_layoffs():
    hands = "9o 9c 9b 2o 4c 6b 11o", "9e 1o 1b 2c 5o 7c 10b"
    assert points(rule(2, *hands)) == [2, 22, 26]
    assert points(rule(-10, *hands)) == points(rule(None, *hands, declared="all_melded")) == [-10, 22, 35]


def test_a_closer_who_types_the_score_of_a_wild_chinchon_has_one():
    ruling = rule(-25, "3o 3c 3b 2o 4c 6b 11o", rules="forty")
    assert (ruling["outcome"], points(ruling)) == ("wild_chinchon", [-25, 31])


def test_a_chinchon_needs_no_cards():
    ruling = rule(None, None, 12, declared="chinchon")
    assert (ruling["outcome"], ruling["winner"], points(ruling)) == ("chinchon", "Ana", [0, 0, 0])
    assert codes(ruling["reasons"]) == ["chinchon", "points_not_used"]
    assert points(rule(None, 12, declared="chinchon", rules="fournier")) == [-10, 12]
    assert refusal(rule, None, None, declared="chinchon", rules="fournier").code == "hand_missing"
    assert refusal(rule, CLOSER, None, declared="chinchon").code == "declared_with_cards"


def pinning(hands, pins):
    """These hands, with the pins that an alternative asks for."""
    written = [GAME.write_pins(pin for pin in pins if pin.player == name) for name in NAMES]
    return [pinned(cards, **own) for cards, own in zip(hands, written, strict=False)]


def test_saying_what_a_joker_was_leaves_the_other_melds_free():
    hands = ["4e 5e 6e 12o 12c 12e 2c", "7e 1o 1c 1b 9o 10c 8b", "10b 11b J 6o 6c 7b 5c"]
    ruling = score_round(round_of(*hands))
    said = {other.points["Luis"]: other.pins for other in ruling.alternatives}
    said.setdefault(ruling.points["Luis"], ruling.alternatives[0].keep)
    assert said[19] == (Pin("Eva", "wilds", "9b"),)
    hands[2] = hands[2].replace("7b", "6b")
    assert points(rule(*pinning(hands, said[19]))) == [2, 19, 5]


def test_one_meld_can_be_pinned_while_the_rest_is_best_play():
    def luis(cards):
        return rule(FORTY_CLOSE, pinned(cards, together=["7o 7c 7e"]), rules="forty")

    assert points(luis("7o 7c 7e 10e 11e 3b 4b")) == [1, 27]
    assert points(luis("7o 7c 7e 10e 11e 12e 7b")) == [1, 0]
    assert refusal(luis, "7o 7c 7b 10e 11e 3b 4b").code == "card_not_in_hand"


def test_an_equal_choice_of_melds_pins_only_the_meld_that_differs():
    hands = CLOSER, "4b 5b 6b 5o 5c 9o 9e", "2o 4c 9c 7o 10c 7b 10o"
    ruling = score_round(round_of(*hands))
    (other,) = ruling.alternatives
    assert {*other.pins, *other.keep} == {Pin("Luis", "together", meld) for meld in ("4b 5b 6b", "5o 5c 5b")}
    assert points(rule(*pinning(hands, other.pins))) == list(other.points.values())


def test_a_wild_is_read_anew_inside_the_pins_that_hold_it():
    pins = [
        Pin("Ana", "melds", ("4e 5e J", "12o 12c 12b")),
        Pin("Ana", "wilds", "6e"),
        Pin("Ana", "struck", "1c"),
    ]
    assert GAME.with_wilds("Ana", pins, ["6e"], ["3e"], GAME.read_rules()) == [
        Pin("Ana", "melds", ("J=3e 4e 5e", "12o 12c 12b")),
        pins[2],
        Pin("Ana", "wilds", "3e"),
    ]
    assert (
        texts(worded([GAME.about_pin(pin) for pin in pins]))[1] == "A wild of Ana stands for the 6 of swords"
    )


def test_a_loose_card_that_was_laid_off_can_be_built_on():
    hands = "4e 5e 6e 12o 12c 12e 2c", {"loose": "7e 11b"}, "8e 1o 1c 1b 9o 10c 5b"
    ruling = rule(*hands)
    fits = next(note for note in ruling["reasons"] if note["code"] == "loose_card_fits")
    assert points(ruling) == [2, 17, 32]
    laid = {"card": fits["card"], "by": fits["player"], "onto": fits["onto"]}
    assert points(rule(*hands, laid_off=[laid])) == [2, 10, 24]
    assert refusal(rule, *hands, laid_off=[laid | {"card": "11b"}]).code == "illegal_layoff"


@pytest.mark.parametrize(
    ("loose", "rules", "outcome", "scored"),
    [
        ("2o", "classic", "closed", 2),
        ([], "classic", "all_melded", -10),
        ("1b 2o", "classic", "invalid_close", None),
        ("4o", "classic", "invalid_close", None),
        ("1b 2o", "fournier", "closed", 3),
    ],
)
def test_a_closer_given_as_loose_cards_is_held_to_the_closing_rule(loose, rules, outcome, scored):
    ruling = rule({"loose": loose}, 12, rules=rules)
    assert (ruling["outcome"], points(ruling)[0]) == (outcome, scored)
    assert possible_closers(round_of({"loose": loose}, 12, rules=rules)) == (
        [] if scored is None else ["Ana"]
    )
