"""Each option on its own, and the ruling naming the one that decided."""

from pathlib import Path

import pytest

from scorer import HouseRules
from tests.scorer.helpers import CLOSER, JUNK, MORE_JUNK, PRESETS, codes, points, refusal, rule, texts

ALL_SEVEN = "3e 4e 5e 6e 12o 12c 12b"
RUN_WITH_JOKER = "2e 3e 4e J 6e 7e 8e"
A_GROUP = "9o 9c 9b 2o 4c 6b 11o"
OPTIONS = HouseRules.options()
INVALID = [None, None]


@pytest.mark.parametrize(
    ("option", "value", "hands", "classic", "changed"),
    [
        ("deck", 40, ["5e 6e 7e 12o 12c 12b 1c", f"{JUNK} 10e"], [1, 49], [1, 39]),
        ("wild_ace", True, [CLOSER, f"{JUNK} 1o"], [1, 40], [1, 39]),
        ("sota_value", 8, [CLOSER, f"{JUNK} 1b"], [1, 40], [1, 38]),
        ("caballo_value", 11, [CLOSER, f"{JUNK} 1b"], [1, 40], [1, 41]),
        ("rey_value", 12, [ALL_SEVEN, f"{JUNK} 12e"], [-10, 49], [-10, 51]),
        ("loose_wild", 25, [ALL_SEVEN, "J 1o 4c 7b 10e 5o 8c"], [-10, 45], [-10, 60]),
        ("min_naturals", 2, [ALL_SEVEN, "9b J J 2o 4c 1e 11o"], [-10, 16], [-10, 46]),
        ("max_wilds", 1, [ALL_SEVEN, "9b J J 2o 4c 1e 11o"], [-10, 16], [-10, 46]),
        ("close_with", "sum", ["3e 4e 5e 6e 7e 1o 2c", 0], INVALID, [3, 0]),
        ("close_limit", 4, ["3e 4e 5e 12o 12c 12b 4c", 0], INVALID, [4, 0]),
        ("all_melded_score", -20, [ALL_SEVEN, 0], [-10, 0], [-20, 0]),
        ("chinchon_wins", False, ["2e 3e 4e 5e 6e 7e 8e", A_GROUP], [0, 0], [-10, 22]),
        ("wild_chinchon_one", -50, [RUN_WITH_JOKER, A_GROUP], [-10, 22], [-50, 22]),
        ("wild_chinchon_more", -30, ["2e 3e 4e J J 7e 8e", A_GROUP], [-10, 22], [-30, 22]),
        ("layoffs_when_all_melded", "all", [ALL_SEVEN, f"{JUNK} 12e"], [-10, 49], [-10, 39]),
        ("go_round_again", False, [CLOSER, f"{MORE_JUNK} 7e", f"{JUNK} 6e"], [1, 38, 39], [1, 45, 39]),
        ("closer_lays_off", True, [CLOSER, "1o 1e 1b 4c 6b 9o 11c"], [1, 29], [0, 29]),
        ("layoffs", False, [CLOSER, f"{JUNK} 6e"], [1, 39], [1, 45]),
        ("wild_layoffs", False, [CLOSER, "J 1o 4c 7b 10e 5o 8c"], [1, 35], [1, 45]),
    ],
)
def test_an_option_changes_the_score_and_is_named(option, value, hands, classic, changed):
    assert points(rule(*hands)) == classic
    ruling = rule(*hands, rules={option: value})
    assert points(ruling) == changed
    assert {note["option"]: note["value"] for note in ruling["decided_by"]}[option] == value


def test_a_wild_chinchon_can_stop_all_melding():
    rules = {"wild_chinchon_one": -25, "wild_chinchon_stops_melds": True}
    ruling = rule(RUN_WITH_JOKER, A_GROUP, rules=rules)
    assert (ruling["outcome"], points(ruling)) == ("wild_chinchon", [-25, 49])


def test_layoffs_between_the_others_when_the_closer_is_barred():
    hands = ALL_SEVEN, A_GROUP, "9e 12e 1b 2c 5o 7c 10b"
    assert points(rule(*hands, rules={"layoffs_when_all_melded": "not_onto_closer"})) == [-10, 22, 35]


def test_a_wrong_close_scores_nothing_unless_it_has_a_penalty():
    ruling = rule("3e 4e 5e 12o 12c 12b 5c", None)
    assert (ruling["outcome"], points(ruling)) == ("invalid_close", INVALID)
    assert (
        texts(ruling["reasons"])[1]
        == "At best the 5 of cups stays loose. It is worth 5, and the most allowed is 3."
    )
    ruling = rule("3e 4e 5e 12o 12c 12b 5c", None, rules={"wrong_close_penalty": 25})
    assert (ruling["outcome"], points(ruling)) == ("invalid_close", [25, 0])


@pytest.mark.parametrize(("total", "outcome"), [(99, "closed"), (100, "invalid_close")])
def test_no_closing_over_the_limit(total, outcome):
    closer = {"cards": CLOSER, "total": total}
    assert rule(closer, 0)["outcome"] == "closed"
    ruling = rule(closer, 0, rules={"no_closing_over_limit": True})
    assert ruling["outcome"] == outcome
    assert ("close_goes_over" in codes(ruling["reasons"])) == (outcome == "invalid_close")


def test_only_options_that_made_a_difference_are_named():
    assert rule(CLOSER, f"{JUNK} 6e")["decided_by"] == []
    (note,) = rule(CLOSER, f"{MORE_JUNK} 7e", f"{JUNK} 6e")["decided_by"]
    assert note["text"] == "House rule “Go round again”: yes. Otherwise Luis would score 45 instead of 38."


def test_the_end_of_each_preset():
    ends = {name: (rules.over_at, rules.when_over, rules.reentries) for name, rules in PRESETS.items()}
    assert ends == {
        "classic": (101, "game_ends", 0),
        "forty": (100, "game_ends", 0),
        "fournier": (101, "player_out", 1),
        "ludoteka": (101, "player_out", 1),
        "argentina": (101, "player_out", 0),
    }


def test_the_manual_has_each_presets_values():
    manual = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
    manual = manual.partition("## Cha-Ching")[0]
    rows = [[cell.strip(" `†") for cell in line.split("|")[1:-1]] for line in manual.splitlines()]
    table = {row[0]: [cell or row[2] for cell in row[2:]] for row in rows if row and row[0] in OPTIONS}

    def written(value):
        return "off" if value is None else str(value).lower().replace("-", "−")

    assert table == {o: [written(getattr(rules, o)) for rules in PRESETS.values()] for o in OPTIONS}


def test_rules_survive_json_and_know_their_nearest_preset():
    rules = HouseRules.preset("ludoteka", over_at="151", wins_at=-100)
    assert HouseRules.from_json(rules.to_json()) == rules
    assert (rules.to_json()["preset"], rules.over_at) == ("ludoteka", 151)
    assert refusal(HouseRules, jokers=9).code == "out_of_range"


def test_the_questions_begin_at_the_classic_rules_and_forty_cards_are_that_preset():
    questions = HouseRules.questions()
    for question in questions:
        assert HouseRules().changed(question.answers[0].values) == HouseRules()
    assert HouseRules().changed(questions[0].answers[1].values) == HouseRules.preset("forty")
    asked = [set(question.answers[0].values) for question in questions]
    assert sum(map(len, asked)) == len(set().union(*asked)), "one answer would undo another"
