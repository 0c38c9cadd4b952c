"""Why can't I lay this off? May I close with this? Who closed?"""

import pytest

from scorer import check_hand
from scorer.referee import possible_closers
from tests.scorer.helpers import CLOSER, JUNK, MORE_JUNK, codes, refusal, round_of, rule, texts, worded

RUN = "Ana’s run of swords"


def why(ruling, name, card):
    player = next(player for player in ruling["players"] if player["name"] == name)
    return next(loose["why"] for loose in player["loose_cards"] if loose["card"] == card)


@pytest.mark.parametrize(
    ("hands", "fields", "card", "answer"),
    [
        ([CLOSER], {}, "7e", f"{RUN} (3–5): the 6 of swords is missing between."),
        ([CLOSER], {}, "8e", f"{RUN} (3–5): the 6 of swords and the 7 of swords are missing between."),
        (["5e 6e 7e 12o 12c 12b 1c"], {}, "10e", "The jack follows the 7 only in the 40-card deck."),
        (
            ["10e 11e 12e 9o 9c 9b 1c"],
            {},
            "1e",
            f"{RUN} (10–12): runs do not wrap round from the king to the ace.",
        ),
        (
            ["3e 4e 5e 12o 12c 12b 12b"],
            {"packs": 2},
            "12e",
            "Ana’s group of kings: the group has four cards already.",
        ),
        (
            [CLOSER, f"{MORE_JUNK} 6e"],
            {"packs": 2},
            "6e",
            "Luis, earlier in turn, took that place with the 6 of swords.",
        ),
        (
            [CLOSER, f"{MORE_JUNK} 12e"],
            {"packs": 2},
            "12e",
            "Luis, earlier in turn, took that place with the king",
        ),
        (
            ["3e 4e 5e 6e 12o 12c 12b"],
            {},
            "12e",
            "Ana’s group of kings: Ana closed with all seven, so nobody lays off.",
        ),
        (
            ["3e 4e 5e 6e 12o 12c 12b"],
            {"rules": "fournier"},
            "12e",
            "nobody lays off onto the closer’s melds.",
        ),
        (["3e J 5e 12o 12c 12b 1c"], {}, "4e", "a wild stands for the 4 of swords there"),
        ([CLOSER], {"packs": 2}, "3e", "the 3 of swords is in it already"),
        ([CLOSER], {}, "9c", "The 9 of cups is not near any meld on the table."),
        (["2e 3e 4e 1o 6e 7e 10e"], {"rules": "forty"}, "11e", "so nobody else melds or lays off."),
    ],
)
def test_the_answer_names_the_rule_and_the_cards(hands, fields, card, answer):
    ruling = rule(*hands, f"{JUNK} {card}", **fields)
    assert answer in " ".join(texts(why(ruling, ruling["players"][-1]["name"], card)))


def test_answers_about_turns():
    later_meld = rule(CLOSER, f"{JUNK} 3b", "3o 3c 1o 5b 7c 10b 11o", rules="forty")
    assert texts(why(later_meld, "Luis", "3b")) == [
        "Eva’s group of threes: it was not on the table yet when Luis played, "
        "and play does not go round again."
    ]
    later_card = rule(CLOSER, f"{MORE_JUNK} 7e", f"{JUNK} 6e", rules="forty")
    assert "Eva added the 6 of swords only after Luis had played" in why(later_card, "Luis", "7e")[0]["text"]
    assert codes(why(later_card, "Ana", "1c")) == ["closer_may_not"]
    one_pass = rule(CLOSER, "1o 1e 1b 4c 6b 9o 11c", rules={"closer_lays_off": True, "go_round_again": False})
    assert codes(why(one_pass, "Ana", "1c")) == ["no_second_turn"]


def test_a_card_gets_one_answer_for_each_meld_that_it_nearly_fits():
    ruling = rule("3e 4e 5e 7o 7c 7b 7b", "7e 1o 2c 4b 9o 10c 11b", packs=2)
    answers = [answer for answer in why(ruling, "Luis", "7e") if "meld_id" in answer]
    assert {ruling["table"][a["meld_id"]]["kind"]: a["code"] for a in answers} == {
        "run": "gap",
        "group": "group_full",
    }


def test_answers_about_wilds_and_ones_own_melds():
    loose_joker = "J 1o 4c 7b 10e 5o 8c"
    assert codes(why(rule(CLOSER, loose_joker, rules="argentina"), "Luis", "J")) == ["wild_not_laid_off"]
    full = rule("3e J 5e 12o 12c J 1c", loose_joker, rules={"max_wilds": 1}, packs=2)
    assert codes(why(full, "Luis", "J")) == ["too_many_wilds"] * 2
    own = rule(CLOSER, "3b 4b 5b 7b 1o 9c 11o", "6b 2o 4c 8o 10c 9e 11e")
    assert codes(why(own, "Luis", "7b")) == ["own_meld"]
    apart = rule(CLOSER, "9o 9c 1b 2o 4c 6b 11o", "9b 1o 2c 5o 7c 10b 11c")
    assert codes(why(apart, "Eva", "9b")) == ["no_meld_near", "loose_cards_do_not_meld"]


def test_may_i_close():
    yes = worded(check_hand({"cards": f"{CLOSER} 9o"}))
    assert (yes["ok"], yes["discard"], yes["hand"]["loose"]) == (True, "9o", ["1c"])
    assert codes(yes["reasons"]) == ["may_close_closed", "discard", "not_in_first_turn"]
    assert worded(check_hand({"cards": "1o 2o 3o 4o 5o 6o 7o", "rules": "forty"}))["outcome"] == "chinchon"
    no = worded(check_hand({"cards": "3e 4e 5e 12o 12c 2b 9c"}))
    assert not no["ok"]
    assert texts(no["reasons"])[1:] == [
        "At best the 2 of clubs, the 9 of cups, the king of coins and the king of cups stay loose, "
        "and the closer may keep only one card, worth up to 3.",
        "Drawing any king would be enough to close.",
    ]
    assert refusal(check_hand, {"cards": "3e 4e 5e"}).code == "hand_size"
    assert refusal(check_hand, {"cards": f"{CLOSER} 3e"}).code == "too_many_in_hand"


def test_the_closer_is_proposed_from_the_cards():
    def proposed(*hands):
        return possible_closers(round_of(*hands, closer=None))

    assert proposed(f"{JUNK} 1b", CLOSER) == ["Luis"]
    assert proposed(CLOSER, "5b 6b 7b 8b 9o 9c 9e") == ["Luis", "Ana"]
    assert proposed(None, CLOSER, "1b 2b") == ["Luis"]
    assert proposed(f"{JUNK} 1b", f"{MORE_JUNK} 1o") == []
    assert proposed(JUNK, f"{CLOSER} 6e") == ["Luis"]
