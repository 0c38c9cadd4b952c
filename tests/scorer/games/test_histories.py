"""Rounds that were played out before the photo: the true points are found, whoever gave and received."""

import random
from collections import Counter
from itertools import chain

import pytest

from scorer import pack, score_round
from scorer.errors import Ambiguous
from scorer.referee import possible_closers
from tests.scorer.helpers import CLOSER, JUNK, MORE_JUNK, PRESETS, codes, points, refusal, round_of, rule

#: Eva is one short. Either she laid the 5b, or Luis did and she laid a card in the middle of his run.
ANA, LUIS, EVA = "2b 3b 4b 5b 10o 10c 10e 1c", "4o 5o 6o 7o 8o 12c 11e", "1e 3c 6e 9c 12b 12e"


def laid(card, by, onto="Ana"):
    return {"card": card, "onto": onto, "by": by}


def lying(*clusters, **fields):
    return {"cards": " ".join(clusters), "lying": clusters, **fields}


def ordinary_round(chance, preset, players):
    """The closer has two melds, and each of the others usually has one or part of one."""
    rules, packs = PRESETS[preset], 1 + (players > 4)
    stock = [card for card, copies in pack("chinchon", rules, packs).items() for _ in range(copies)]
    chance.shuffle(stock)

    def meld(size):
        start, suit = chance.randint(0, len(rules.ranks) - size), chance.choice("oceb")
        run = [f"{rank}{suit}" for rank in rules.ranks[start : start + size]]
        group = [f"{chance.choice(rules.ranks)}{suit}" for suit in chance.sample("oceb", size)]
        cards = chance.choice([run, run, [group[0][:-1] + card[-1] for card in group]])
        return [stock.pop(stock.index(card)) for card in cards if card in stock]

    hands = [meld(3) + meld(3)]
    hands[0].append(stock.pop(next(i for i, card in enumerate(stock) if card[:-1] in ("1", "2", "3"))))
    hands += [meld(chance.choice([2, 3, 3, 4])) for _ in range(players - 1)]
    for hand in hands:
        hand += [stock.pop() for _ in range(7 - len(hand))]
    return round_of(*map(" ".join, hands), rules=preset, packs=packs)


def played_out(played, chance):
    """A best play, and the table that it leaves: each player's melds, then their loose cards."""
    ruling = score_round(played)
    if ruling.choices and chance.random() < 0.5:
        ruling = score_round(played | {"choice": chance.choice(ruling.choices)})
    fronts = {player.name: [player.breakdown["loose"]] for player in ruling.players}
    for meld in ruling.details["table"]:
        fronts[meld["owner"]].insert(0, [card["card"] for card in meld["cards"]])
    return ruling, {name: [cluster for cluster in front if cluster] for name, front in fronts.items()}


def settled(table, truth):
    """The ruling once each question has had its true answer, which must be on offer."""
    owners = {}
    for meld in truth.details["table"]:
        for card in meld["cards"]:
            owners.setdefault((card["card"], meld["owner"]), []).append(card["by"])
    answers = []
    while True:
        try:
            return score_round(table | {"laid_off": answers}), answers
        except Ambiguous as question:
            asked = question.facts
        by = (owners.get((asked["card"], asked["onto"])) or [asked["onto"]]).pop()
        assert by in asked["candidates"], (table, answers, asked)
        answers.append(laid(asked["card"], by, asked["onto"]))


def play_rounds(preset, players, rounds):
    """Counts of the kinds of round that were met."""
    chance, met = random.Random(f"{preset}{players}"), Counter()
    for _ in range(rounds):
        played = ordinary_round(chance, preset, players)
        truth, fronts = played_out(played, chance)
        cards = {name: [card for cluster in front for card in cluster] for name, front in fronts.items()}
        # An even swap leaves seven cards each, which are scored as hands that were held.
        if {len(shown) for shown in cards.values()} == {7}:
            continue
        layoffs = truth.details["layoffs"]
        met["lay-offs"] += 1
        met["gave and received"] += bool(
            {each["by"] for each in layoffs} & {each["onto"] for each in layoffs}
        )
        for seen in ({}, fronts):
            shown = [{"name": name, "cards": cards[name], "lying": seen.get(name)} for name in fronts]
            table = played | {"players": shown}
            ruling, answers = settled(table, truth)
            offered = [ruling.points, *(other["points"] for other in ruling.details["alternatives"])]
            assert truth.points in offered, (table, answers, layoffs, truth.points, offered)
            met["questions with a photo" if seen else "questions"] += len(answers)
            for note in ruling.reasons:
                if note.code == "worked_out":
                    assert any((each["by"], each["onto"]) == (note["by"], note["onto"]) for each in layoffs)
        assert "Ana" in possible_closers(table | {"closer": None})
    return met


@pytest.mark.parametrize(
    ("preset", "players", "rounds"),
    [("classic", 4, 250), ("classic", 7, 20), *((preset, 4, 80) for preset in list(PRESETS)[1:])],
)
def test_the_true_points_are_never_missed_and_the_true_player_is_always_offered(preset, players, rounds):
    met = play_rounds(preset, players, rounds)
    assert met["lay-offs"] > rounds / 2
    assert met["gave and received"] > rounds / 20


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
    ],
)
def test_rare_histories(hands, scored):
    played = round_of(*hands)
    truth, fronts = played_out(played, random.Random(0))
    shown = [{"name": name, "cards": [*chain(*front)]} for name, front in fronts.items()]
    assert list(settled(played | {"players": shown}, truth)[0].points.values()) == scored


def test_a_closer_who_laid_off_may_have_a_second_lay_off_beyond_the_one_answered_for():
    fronts = "6c 7c 10c 11c 12c 10e 11e 12e", "3o 4o 5o 6o 7o 10o 1b 2b 2c", "3e 4e 5e 6e 1c 3c 4b"
    played = round_of(
        "6c 7c 10c 10e 11e 12e 3o",
        "4o 5o 6o 11c 1b 2b 2c",
        "3e 4e 5e 12c 1c 3c 4b",
        "10b 11b 12b 5b 7o 10o 6e",
        rules="fournier",
    )
    table = round_of(*fronts, "10b 11b 12b 5b", rules="fournier")
    assert list(settled(table, score_round(played))[0].points.values()) == [0, 5, 8, 5]


def test_a_front_too_large_to_work_out_does_not_make_closers_of_the_others():
    table = round_of(
        "8c J 8b 8o 6o 7o 1o 5o 4o 3o 8c 2o",
        "3o 11b 3b J 3e",
        "2e 12b 12c 9b 9e 12e 9o",
        "6c 1b 11o 4c",
        packs=2,
    )
    assert sorted(possible_closers(table | {"closer": None})) == ["Ana", "Eva"]
    short = (
        "9b 10b 11b 2e 3e 4e",
        "11o 5o 4o 12b 12e 3o 12o 12e 6o 7o 2o 8o 1o",
        "1b 5b 2c 4b",
        "6e 1b 8e 2c 9c",
    )
    assert possible_closers(round_of(*short, packs=2, closer=None)) == ["Luis"]


def test_someone_who_shows_seven_may_have_given_one_and_received_one():
    question = refusal(rule, ANA, LUIS, EVA).facts
    assert (question["card"], question["candidates"]) == ("5b", ["Eva", "Luis", "Ana"])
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


@pytest.mark.parametrize("clusters", [[LUIS], ["4o 5o 6o 7o", "8o", "12c 11e"], ["4o 5o 6o 7o 8o", "12c"]])
def test_cards_that_lie_either_way_are_asked_about(clusters):
    assert refusal(rule, ANA, {"cards": LUIS, "lying": clusters}, EVA).code == "who_laid_off"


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


def test_a_strike_of_another_players_card_is_refused():
    error = refusal(rule, f"{CLOSER} 6e", JUNK, struck(f"{MORE_JUNK} 9o", "6e"))
    assert (error.code, error.facts["player"], error.facts["notation"]) == ("card_not_in_hand", "Eva", "6e")
