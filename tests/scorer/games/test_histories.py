"""Rounds that were played out before the photo: the true points are found, whoever gave and received."""

import random
from collections import Counter

import pytest

from benchmarks.played_tables import best_play, ordinary_round, table_left, what_happens
from scorer import score_round
from scorer.referee import possible_closers
from tests.scorer.helpers import CLOSER, JUNK, MORE_JUNK, PRESETS, codes, points, refusal, round_of, rule

#: Eva is one short. Either she laid the 5b, or Luis did and she laid a card in the middle of his run.
ANA, LUIS, EVA = "2b 3b 4b 5b 10o 10c 10e 1c", "4o 5o 6o 7o 8o 12c 11e", "1e 3c 6e 9c 12b 12e"


def laid(card, by, onto="Ana"):
    return {"card": card, "onto": onto, "by": by}


def lying(*clusters, **fields):
    return {"cards": " ".join(clusters), "lying": clusters, **fields}


def played_rounds(preset, players, rounds, *, photographed):
    """Counts of what happened in the rounds that left uneven hands."""
    chance, met = random.Random(f"{preset}{players}"), Counter()
    for _ in range(rounds):
        played = ordinary_round(chance, preset, players)
        truth = best_play(played, chance)
        table = table_left(played, truth, photographed=photographed)
        if {len(player["cards"]) for player in table["players"]} != {7}:
            met.update({"rounds", *what_happens(table, truth)})
            assert "A" in possible_closers(table | {"closer": None})
    return met


def faults(met):
    return set(met) - {"rounds", "asked", "offered another play", "right after one tap"}


@pytest.mark.parametrize(("players", "rounds"), [(4, 60), (8, 12)])
def test_a_photographed_table_is_scored_right_and_seldom_asked(players, rounds):
    met = sum((played_rounds(preset, players, rounds, photographed=True) for preset in PRESETS), Counter())
    assert met["rounds"] > rounds * len(PRESETS) / 2
    assert faults(met) == set()
    assert met["asked"] + met["offered another play"] < 0.08 * met["rounds"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_typed_table_is_asked_only_what_changes_points_and_its_true_player_is_offered(preset):
    met = played_rounds(preset, 4, 25, photographed=False)
    assert met["asked"] > 0
    assert faults(met) == set()


@pytest.mark.parametrize(
    ("hands", "scored"),
    [
        pytest.param(
            [
                "8o 8c 8b 11o 11c 11e 3e",
                "3b 4b 5b 1o 2o 6e 7c",
                "10o 10e J 5o 7b 9o 8e",
                "2c 2e 4e 7e 12c 12b 10c",
            ],
            [3, 16, 21, 35],
            id="a wild that looks free to be laid off is holding up a group",
        ),
        pytest.param(
            [
                "2o 2e 2b 12o 12c 12e 3b",
                "9c 10c 11c 6c 7e 9e 4o",
                "3e 5c 5e 9b 10b 11e 8c",
                "4c 4e 4b 1c 2c 3c 7c",
            ],
            [3, 22, 42, 0],
            id="one answer evens the counts, and hides a swap",
        ),
        pytest.param(
            [
                "4c 5c 6c 10c 11c 12c 1o",
                "9o 9c 9b 10e 10b 3c 8c",
                "8o 8e J 1b 4b 11b 7c",
                "2o 3o 4o 2e 4e 10o 11o",
            ],
            [1, 20, 15, 26],
            id="a lay-off waited for play to go round",
        ),
        pytest.param(
            [
                "10o 11o 12o 6e 7e 8e 1c",
                "5e 4e 6b 1o 12c 4c 11b",
                "9o 8o 3e 2o 9b 5o 6c",
                "J 10e 3o 3c 7b 5c 12b",
            ],
            [1, 31, 22, 28],
            id="the first dozen histories cannot be played",
        ),
        pytest.param(
            [
                "5b 6b 7b 10o 11o 12o 2e",
                "3o 3c 3e 3b 2c 2b 10c",
                "1c 2o 6o 11c 12b 9o J",
                "8c 8e 8b 9e 10e J 4b",
            ],
            [2, 14, 29, 0],
            id="a card was melded before the place for it opened",
        ),
    ],
)
def test_rare_histories(hands, scored):
    played = round_of(*hands)
    truth = score_round(played)
    assert list(truth.points.values()) == scored
    for photographed in (False, True):
        assert faults(what_happens(table_left(played, truth, photographed=photographed), truth)) == set()


def test_a_closer_who_laid_off_may_have_a_second_lay_off_beyond_the_one_answered_for():
    shown = "6c 7c 10c 11c 12c 10e 11e 12e", "3o 4o 5o 6o 7o 10o 1b 2b 2c", "3e 4e 5e 6e 1c 3c 4b"
    played = round_of(
        "6c 7c 10c 10e 11e 12e 3o",
        "4o 5o 6o 11c 1b 2b 2c",
        "3e 4e 5e 12c 1c 3c 4b",
        "10b 11b 12b 5b 7o 10o 6e",
        rules="fournier",
    )
    table = round_of(*shown, "10b 11b 12b 5b", rules="fournier")
    table["players"] = [player | {"cards": player["cards"].split()} for player in table["players"]]
    assert set(what_happens(table, score_round(played))) <= {"asked"}


def test_a_seat_with_many_extra_cards_does_not_make_closers_of_the_others():
    table = round_of(
        "8c J 8b 8o 6o 7o 1o 5o 4o 3o 8c 2o",
        "3o 11b 3b J 3e",
        "2e 12b 12c 9b 9e 12e 9o",
        "6c 1b 11o 4c",
        packs=2,
    )
    assert sorted(possible_closers(table | {"closer": None})) == ["Ana", "Eva"]


def test_someone_who_shows_seven_may_have_given_one_and_received_one():
    question = refusal(rule, ANA, LUIS, EVA).facts
    assert (question["card"], question["onto"], question["candidates"]) == ("7o", "Luis", ["Eva", "Luis"])
    assert points(rule(ANA, LUIS, EVA, laid_off=[laid("5b", "Eva")])) == [1, 20, 39]
    told = [laid("5b", "Luis"), laid("7o", "Eva", "Luis")]
    assert refusal(rule, ANA, LUIS, EVA, laid_off=told[:1]).facts["onto"] == "Luis"
    assert points(rule(ANA, LUIS, EVA, laid_off=told)) == [1, 28, 39]


def test_how_the_cards_lie_tells_histories_apart():
    assert points(rule(ANA, lying("4o 5o 6o 7o 8o", "12c 11e"), EVA)) == [1, 20, 39]
    ruling = rule(ANA, lying("4o 5o 6o 7o", "8o 12c 11e"), EVA)
    assert points(ruling) == [1, 28, 39]
    assert codes(ruling["reasons"])[1:] == ["counted_as_layoff", "counted_as_layoff", "going_by_the_table"]
    pinned = lying("4o 5o 6o 7o", "8o 12c 11e", pins={"melds": ["4o 5o 6o 7o 8o"]})
    assert points(rule(ANA, pinned, EVA)) == [1, 20, 39]


@pytest.mark.parametrize("clusters", [[LUIS], ["4o 5o 6o 7o 8o", "12c"]])
def test_cards_that_lie_either_way_are_asked_about(clusters):
    assert refusal(rule, ANA, {"cards": LUIS, "lying": clusters}, EVA).code == "who_laid_off"


def test_a_meld_that_lies_whole_is_not_broken_up_for_a_better_play():
    ana, eva = lying("2b 3b 4b 5b", "10o 10c 10e", "1c"), lying(EVA)
    ruling = rule(ana, lying("7o 7c 7e 7b", "8e 9e 2c"), eva)
    assert (points(ruling), ruling["proposals"], ruling["alternatives"]) == ([1, 19, 39], [], [])


def test_what_lies_apart_may_still_be_melded_or_laid_off():
    ana, eva = lying("2b 3b 4b 5b", "10o 10c 10e", "1c"), lying(EVA)
    assert points(rule(ana, lying("7o", "7c 6b 12c", "7e 2c", "7b"), eva)) == [1, 12, 39]


def test_a_wild_on_a_table_that_has_played_stands_where_it_lies():
    luis = lying("7e 2o 4c 6b 10c 11b")
    for run, scored in (("J 4e 5e", 39), ("4e 5e J", 32)):
        ruling = rule(lying(run, "12o 12c 12b 12e", "1c"), luis)
        assert (points(ruling), ruling["alternatives"]) == ([1, scored], [])


def test_an_even_swap_is_offered_where_a_card_that_would_meld_lies_apart():
    hands = (
        lying("1o 1c 1e", "4c 5c 6c", "2e"),
        lying("3e 4e 5e 6e", "5o 5b 12c"),
        lying("8b 9b 10b 11b", "7b 8o 9e"),
    )
    ruling = rule(*hands)
    (swap,) = ruling["swaps"]
    assert (points(ruling), swap["player"]) == ([2, 20, 17], "Eva")
    assert points(rule(*hands, laid_off=swap["laid_off"])) == [2, 20, 24]


def test_with_one_turn_each_a_card_that_fits_two_runs_may_have_come_too_early_for_both():
    hands = (
        lying("9e 10e 11e 12e", "2o 2c 2b", "1c"),
        lying("4e 5e 6e 7e", "3o 10c 12b 11o"),
        lying("8e 1o 3c 5b 7o 9c 11b"),
        lying("1b 4c 6o 10b 12c"),
    )
    assert points(rule(*hands, rules="ludoteka")) == [1, 33, 43, 31]


def test_it_says_can_only_be_only_when_that_is_so():
    ruling = rule(ANA, "4o 5o 6o 7o 9e 12c 11e", EVA)
    assert (points(ruling), codes(ruling["reasons"])[1:]) == ([1, 29, 39], ["counted_as_layoff"])


def test_with_one_turn_each_a_card_can_pass_only_to_an_earlier_player():
    hands = "2b 3b 4b 5b 10o 10c 10e 1c", "1e 3c 6e 11c 12b 12e", "3o 4o 5o 6o 7o 12c 11e"
    assert refusal(rule, *hands).code == "who_laid_off"
    assert codes(rule(*hands, rules="ludoteka")["reasons"])[1:] == ["worked_out"]


def struck(cards, *strikes):
    return {"cards": cards, "pins": {"struck": list(strikes)}}


def test_a_card_that_lies_on_a_meld_can_be_struck_and_earlier_strikes_stay():
    ana, luis = f"{CLOSER} 6e", "2o 4c 6b 10c 11b 12e"
    assert points(rule(ana, luis)) == [1, 32]
    (layoff,) = rule(ana, struck(luis, "12e"))["players"][1]["layoffs"]
    assert (layoff["card"], layoff["strike"]) == ("6e", ["12e", "6e"])
    ruling = rule(ana, struck(luis, *layoff["strike"]))
    assert (points(ruling), ruling["layoffs"], ruling["best_play"]["points"]["Luis"]) == ([1, 48], [], 32)


def test_striking_a_lying_card_sends_back_what_was_built_on_it():
    told = [laid("6e", "Luis"), laid("7e", "Eva")]
    assert points(rule(f"{CLOSER} 6e 7e", struck(JUNK, "6e"), MORE_JUNK, laid_off=told)) == [1, 45, 45]
    assert points(rule(f"{CLOSER} 6e 7e", JUNK, struck(MORE_JUNK, "7e"), laid_off=told)) == [1, 39, 45]


def test_a_strike_says_whose_card_it_was():
    assert points(rule(f"{CLOSER} 6e 12e", JUNK, struck(MORE_JUNK, "6e"))) == [1, 39, 44]
    assert points(rule(f"{CLOSER} 6e 12e", struck(JUNK, "6e"), MORE_JUNK)) == [1, 45, 38]


def test_a_strike_of_another_players_card_is_refused():
    error = refusal(rule, f"{CLOSER} 6e", JUNK, struck(f"{MORE_JUNK} 9o", "6e"))
    assert (error.code, error.facts["player"], error.facts["notation"]) == ("card_not_in_hand", "Eva", "6e")
