"""A ruling as a value: its types, its JSON, and how it prints."""

import dataclasses
import json

from scorer import Ruling, score_round
from scorer.games import card_game
from scorer.referee import quick_ruling
from scorer.ruling import Change, Pin
from tests.scorer.helpers import CLOSER, JUNK, cases, round_of

ROUNDS = [case["round"] for case in cases("worked") + cases("dealt")[:150]]
#: Ana's joker is the 6 or the 3, and Luis can lay off only beside the 6.
WITH_A_CHOICE = round_of("4e 5e J 12o 12c 12b 1c", f"{JUNK} 7e")


def test_a_ruling_is_the_same_once_stored():
    for played in ROUNDS:
        ruling = score_round(played)
        stored = Ruling.from_json(json.loads(json.dumps(ruling.to_json())))
        assert (stored, stored.to_json(), stored.choices) == (ruling, ruling.to_json(), ruling.choices)
        assert ruling.details.items() <= stored.details.items()
        assert [each.breakdown for each in stored.players] == [each.breakdown for each in ruling.players]


def test_renaming_gives_the_ruling_that_those_names_would_have_had():
    """The names are also a card, a kind of meld and each other's."""
    for played in ROUNDS:
        old = [player["name"] for player in played["players"]]
        names = dict(zip(old, [old[1], old[0], "J", "run", "10", "7e", "cards", "points"], strict=False))
        players = [player | {"name": names[player["name"]]} for player in played["players"]]
        expected = score_round(played | {"players": players, "closer": names[played["closer"]]})
        assert score_round(played).renamed(names) == expected
        assert expected.renamed({new: name for name, new in names.items()}) == score_round(played)


def test_the_parts_of_a_ruling_have_types():
    ruling = score_round(WITH_A_CHOICE)
    (other,) = ruling.alternatives
    assert (other.choosers, other.changes) == (("Ana",), (Change("Luis", 39, 46),))
    assert other.points == ruling.details["alternatives"][0]["points"] == {"Ana": 1, "Luis": 46}
    ana, luis = ruling.players
    assert ana.hand.melds[0].laid.pin == ana.breakdown["melds"][0]["pin"] == "4e 5e J=6e"
    assert [(layoff.placed.card, layoff.onto) for layoff in luis.hand.layoffs] == [("7e", "Ana")]


def test_a_ruling_can_still_be_made_and_changed_with_details():
    ruling = score_round(WITH_A_CHOICE)
    made = Ruling(ruling.game, ruling.outcome, "Ana", ruling.players, ruling.reasons, None, ruling.details)
    assert made == ruling
    assert dataclasses.replace(ruling, closer="Luis").details == ruling.details
    assert dataclasses.replace(ruling, details={"target": 5}).details == {"target": 5}


def test_a_ruling_prints_in_a_few_lines():
    assert str(score_round(round_of(CLOSER, f"{JUNK} 6e"))).splitlines() == [
        "Ruling(game='chinchon', outcome='closed', closer='Ana',",
        "       points={'Ana': 1, 'Luis': 39})",
    ]


def test_pins_are_read_as_separate_decisions_and_written_back():
    game = card_game("chinchon")
    pins = game.read_pins("Ana", {"melds": ["4e 5e J"], "wilds": "6 of swords, J = 2c", "struck": ["7e"]})
    assert pins[1:3] == [Pin("Ana", "wilds", "6e"), Pin("Ana", "wilds", "J=2c")]
    assert game.write_pins(pins) == {"melds": ["4e 5e J"], "wilds": ["6e", "J=2c"], "struck": ["7e"]}


def test_a_quick_ruling_has_the_same_points():
    for played in ROUNDS:
        quick, whole = quick_ruling(played), score_round(played)
        assert (quick.outcome, quick.points, quick.choices) == (whole.outcome, whole.points, whole.choices)
