import pytest

from scorer import check_hand
from scorer.referee import possible_closers
from tests.scorer.helpers import codes, points, refusal, round_of, rule, texts, worded

MAKES_62 = "CC $ 50 5 5 1 c c"
COSTS_108 = "1 1 1 5 $ $ 25 25"


def money(*hands, rules=None, **fields):
    return rule(*hands, game="chaching", rules=rules, **fields)


def test_going_out_shows_what_each_dollar_stood_for():
    ruling = money("$ $ 1 1 c c CC CC", COSTS_108, 30, target=62)
    assert (ruling["outcome"], points(ruling)) == ("went_out", [0, 108, 30])
    assert texts(ruling["reasons"])[1] == "The $ cards stand for 50 and 10."
    assert [card["value"] for card in ruling["players"][1]["counted"]] == [1, 1, 1, 5, 25, 25, 25, 25]


def test_a_misplay_shows_the_nearest_totals_and_needs_no_other_hand():
    ruling = money(MAKES_62, None, target=64)
    assert (ruling["outcome"], points(ruling), ruling["nearest"]) == ("misplay", [64, 0], [62, 66])
    assert "dollar_never_zero" in codes(money(MAKES_62, None, target=61)["reasons"])
    assert points(money(None, None, target=64, declared="misplay")) == [64, 0]
    assert refusal(money, MAKES_62, None, target=62).code == "hand_missing"


def test_the_working_counts_up_from_the_highest_card_and_explains_each_dollar():
    ana, luis = money("c $ 5 25 CC 10 1 c", "$ 25 1 1 CC c 5 10", target=46)["players"]
    assert [(card["card"], card["running"]) for card in luis["working"]][:3] == [
        ("CC", 50),
        ("25", 75),
        ("$", 100),
    ]
    assert texts(ana["notes"]) == [
        "Counting up from the highest card: 25, 35, 40, 45, 46.",
        "The other cards make 41, so the $ is 5 to reach 46.",
        "A CHA-CHING card adds 0 towards the target.",
    ]
    assert texts(luis["notes"])[1:] == [
        "A $ left in the hand copies its highest number card, the 25.",
        "A CHA-CHING card left in the hand costs 50.",
    ]


@pytest.mark.parametrize(
    ("copies", "code"), [(False, "dollar_copies_nothing"), (True, "dollar_copies_chaching")]
)
def test_a_dollar_with_no_number_card_is_explained(copies, code):
    ruling = money(MAKES_62, "CC $ c c c c c c", target=62, rules={"dollar_copies_chaching": copies})
    assert code in codes(ruling["players"][1]["notes"])


def test_a_misplay_says_how_far_off_it_was():
    assert texts(money(MAKES_62, None, target=63)["reasons"])[-1] == "Good try: 62 is 1 short of 63."
    assert texts(money(MAKES_62, None, target=65)["reasons"])[-1] == "Good try: 66 is 1 more than 65."


def test_typed_points_keep_their_target_and_need_none():
    assert money(0, 30, target=[6, 2])["target"] == 62
    assert points(money(0, 30, target=0)) == [0, 30]


def test_the_target_as_dice_and_changed_during_the_round():
    assert money(MAKES_62, 5, target=[6, 2])["outcome"] == "went_out"
    changed = money(MAKES_62, 5, targets=[62, [3, 0]])
    assert (points(changed), changed["targets"]) == ([30, 0], [62, 30])
    assert "target_changed" in codes(changed["reasons"])


@pytest.mark.parametrize(
    ("target", "code"),
    [
        (9, "bad_target"),
        (100, "bad_target"),
        ([0, 5], "bad_dice"),
        ([1, 10], "bad_dice"),
        (None, "no_target"),
    ],
)
def test_an_impossible_target_is_refused(target, code):
    assert refusal(money, MAKES_62, 5, target=target).code == code


def test_a_dollar_copies_a_chaching_card_only_by_option():
    hand = "CC $ c c c c c c"
    assert points(money(MAKES_62, hand, target=62)) == [0, 50]
    ruling = money(MAKES_62, hand, target=62, rules={"dollar_copies_chaching": True})
    assert points(ruling) == [0, 100]
    assert ruling["decided_by"][0]["option"] == "dollar_copies_chaching"
    assert refusal(money, MAKES_62, hand, target=62, rules="forty").code == "not_for_this_game"


def test_eight_cards_with_any_number_of_copies():
    assert points(money(MAKES_62, *["50 " * 8] * 7, target=62)) == [0] + [400] * 7
    assert refusal(money, MAKES_62, "50 " * 7, target=62).english == "A hand has 8 cards, and Luis has 7."


def test_does_this_make_the_target():
    def asked(cards, target):
        return worded(check_hand({"game": "chaching", "cards": cards, "target": target}))

    assert texts(asked(MAKES_62, 71)["reasons"]) == ["Yes, this makes 71.", "The $ stands for 10."]
    assert codes(asked(MAKES_62, 70)["reasons"]) == ["misses_target", "nearest_totals"]
    assert (asked(f"{MAKES_62} 25", 62)["ok"], asked(f"{MAKES_62} 25", 62)["discard"]) == (True, "25")


def test_the_closer_is_whoever_makes_the_target():
    played = round_of("50 " * 8, MAKES_62, game="chaching", rules=None, closer=None, target=62)
    assert possible_closers(played) == ["Luis"]
