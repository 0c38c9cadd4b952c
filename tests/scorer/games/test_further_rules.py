"""Loose cards alone, a stock that runs out, a chinchón that does not win, and one card against one meld."""

import pytest

from scorer import check_hand, check_layoff
from scorer.games import GAMES
from tests.scorer.helpers import CLOSER, JUNK, MORE_JUNK, codes, points, refusal, rule, texts, worded

RUN = "1e 2e 3e 4e 5e 6e 7e"
SCORED = {"preset": "fournier", "chinchon_score": -25}


def loose(cards, **fields):
    return {"loose": cards, **fields}


def test_loose_cards_score_as_given_and_those_that_could_have_gone_are_pointed_out():
    ruling = rule(CLOSER, loose("6e 12e 9b"), loose([]), loose("2o 3o J 11c"), f"{MORE_JUNK} 7e")
    assert points(ruling) == [1, 25, 0, 25, 45]
    assert texts(ruling["reasons"])[1:] == [
        "Only the loose cards of Luis, Eva and Juan were given, so nobody lays off onto them.",
        "Luis counts the 6 of swords as loose, but it would fit Ana’s run of swords (3–5).",
        "Luis counts the king of swords as loose, but it would fit Ana’s group of kings.",
        "Juan counts the 2 of coins, the 3 of coins and the joker as loose, but they make a meld.",
        "Juan counts the joker as loose, but it would fit Ana’s run of swords (3–5).",
    ]


@pytest.mark.parametrize(
    ("closer", "rules"),
    [("3e 4e 5e 12o 12c 12b 12e", "classic"), (CLOSER, {"layoffs": False}), (-10, "classic")],
)
def test_a_card_that_the_rules_keep_off_is_not_pointed_out(closer, rules):
    ruling = rule(closer, loose("6e"), rules=rules)
    assert (points(ruling)[1], len(ruling["reasons"])) == (6, 1)


def test_an_extra_card_may_be_the_layoff_of_someone_who_gives_only_loose_cards():
    hands = f"{CLOSER} 6e", loose("9b 2c"), f"{JUNK} 7e"
    assert points(rule(*hands)) == [1, 11, 39]
    told = [{"card": "6e", "onto": "Ana", "by": "Luis"}]
    ruling = rule(*hands, laid_off=told)
    assert points(ruling) == [1, 11, 39]
    assert [(each["card"], each["by"]) for each in ruling["layoffs"]] == [("6e", "Luis"), ("7e", "Eva")]
    assert points(rule(hands[0], loose("9b 2c", pins={"struck": ["6e"]}), hands[2], laid_off=told)) == [
        1,
        17,
        46,
    ]
    assert refusal(rule, *hands, laid_off=told, rules={"layoffs": False}).code == "illegal_layoff"
    assert refusal(rule, f"{CLOSER} 9o", *hands[1:]).code == "extra_cards_of_closer"


@pytest.mark.parametrize(
    ("hands", "code"),
    [
        ([CLOSER, loose("2o", points=2)], "loose_and_more"),
        ([CLOSER, loose(f"{JUNK} 9b 9c")], "too_many_left"),
        ([CLOSER, loose("3e")], "too_many_copies"),
        ([CLOSER, loose("13o")], "bad_card"),
    ],
)
def test_impossible_loose_cards_are_refused(hands, code):
    assert refusal(rule, *hands).code == code


def stock_out(*hands, closer=None):
    return rule(*hands, closer=closer, declared="stock_out")


def test_when_the_stock_runs_out_nobody_lays_off_or_earns_a_bonus():
    ruling = stock_out(f"{JUNK} 8e", RUN, loose("12e"), 17)
    assert (ruling["outcome"], ruling["winner"], points(ruling)) == ("stock_out", None, [47, 0, 10, 17])
    assert codes(ruling["reasons"]) == ["stock_out"]
    assert refusal(stock_out, RUN, 5, closer="Ana").code == "declared_with_closer"
    assert refusal(stock_out, None, RUN).code == "hand_missing"
    assert refusal(stock_out, f"{RUN} 8e", JUNK).code == "wrong_count"


@pytest.mark.parametrize(
    ("closer", "declared", "rules", "score"),
    [
        (RUN, None, SCORED, -25),
        (None, "chinchon", SCORED, -25),
        (RUN, None, "fournier", -10),
        (None, "chinchon", "fournier", -10),
        (-25, None, SCORED, -25),
    ],
)
def test_a_chinchon_that_does_not_win_has_its_score_and_counts(table, ledger, closer, declared, rules, score):
    ana = {"name": "Ana", "points" if closer == score else "cards": closer}
    game = table(rules=rules).record(closer="Ana", declared=declared, players=[ana, loose("2o", name="Luis")])
    assert (game.totals, game.winner, game.state["rounds"][0]["outcome"]) == ([score, 2], None, "all_melded")
    game.record(closer="Ana", declared="all_melded", points={"Luis": 1})
    assert [record.feats for record in ledger.records.of("chinchon")] == [1, 0]


def test_chinchon_score_waits_for_rules_in_which_it_does_not_win():
    assert rule(RUN, None, rules={"chinchon_score": -25})["winner"] == "Ana"
    answer = worded(check_hand({"rules": SCORED, "cards": RUN}))
    assert texts(answer["reasons"])[0] == "Yes, and it is a chinchón, which scores −25."


@pytest.mark.parametrize(
    ("rules", "meld", "card", "said"),
    [
        ("classic", "4e 5e 6e", "8e", ["may_not_lay_off", "gap"]),
        ("classic", "4e 5e 6e", "7e", ["may_lay_off", "unless_all_melded"]),
        ("argentina", "4e 5e 6e", "siete de espadas", ["may_lay_off"]),
        ("fournier", "5e 6e 7e", "10e", ["may_lay_off", "unless_on_all_melded"]),
        ("classic", "5e 6e 7e", "10e", ["may_not_lay_off", "gap_of_48"]),
        ("classic", "10e 11e 12e", "1e", ["may_not_lay_off", "no_wrap"]),
        ("classic", "4e 5e 6e", "7o", ["may_not_lay_off", "other_suit"]),
        ("classic", "4e 4o 4c", "5e", ["may_not_lay_off", "other_rank"]),
        ("classic", "4e 4o 4c J", "4b", ["may_not_lay_off", "group_full"]),
        ("classic", "4e 5e J", "6e", ["may_not_lay_off", "wild_holds_place", "would_fit"]),
        ("argentina", "J 4e 5e", "6e", ["may_lay_off", "would_not_fit"]),
        ("argentina", "4e 5e 6e", "J", ["may_not_lay_off", "wild_not_laid_off"]),
        ({"layoffs": False}, "4e 5e 6e", "7e", ["may_not_lay_off", "no_layoffs"]),
        ("argentina", "1e 2e 3e 4e J 6e 7e 8e 9e 10e", "11e", ["may_lay_off"]),
    ],
)
def test_can_this_go_here(rules, meld, card, said):
    answer = worded(check_layoff({"rules": rules, "meld": meld, "card": card}))
    assert (answer["ok"], codes(answer["reasons"])) == (said[0] == "may_lay_off", said)


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ({"meld": "4e 5e 7e"}, "not_a_meld"),
        ({"meld": ""}, "not_a_meld"),
        ({"card": "7e 8e"}, "bad_card"),
        ({"card": None}, "missing_field"),
        ({"card": "4e", "packs": 1}, "too_many_in_hand"),
        ({"card": "8e", "rules": "forty"}, "not_in_deck"),
        ({"game": "chaching"}, "not_for_this_game"),
    ],
)
def test_a_question_that_cannot_be_answered(question, code):
    assert refusal(check_layoff, {"meld": "4e 5e 6e", "card": "7e"} | question).code == code


@pytest.mark.parametrize(
    ("game", "rules", "of_closer", "most"),
    [
        ("chinchon", "classic", [-10, 1, 2, 3], 70),
        ("chinchon", "ludoteka", [-50, -25, -10, 1, 2, 3, 4], 130),
        ("chinchon", SCORED, [-25, -10, 0, 1, 2, 3, 4, 5], 70),
        ("chaching", None, [0], 400),
    ],
)
def test_the_points_that_a_hand_could_score(game, rules, of_closer, most):
    def possible(closer):
        return [n for n in range(-99, 500) if GAMES[game].could_score(values, n, closer=closer)]

    values = GAMES[game].read_rules(rules)
    assert (possible(closer=True), possible(closer=False)) == (of_closer, list(range(most + 1)))
