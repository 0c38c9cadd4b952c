import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vision.sightings import row, seen
from vision.layout.count_advice import side_to_spread
from vision.layout.settle import LEAST_ODDS, Claim, settle

PACK = {f"{rank}{suit}": 1 for rank in range(1, 13) for suit in "oceb"} | {"J": 2}


def read(odds, sure=True):
    return Claim(max(odds, key=odds.get), odds, sure)


def names(hands):
    return [" ".join(card.card for card in hand) for hand in hands]


def test_without_a_conflict_nothing_changes_even_where_a_meld_is_near():
    hand = [read({"4e": 0.99}), read({"5e": 0.99}), read({"6b": 0.51, "6e": 0.49}, sure=False)]
    (settled,) = settle([hand], PACK)
    assert [(card.card, card.sure) for card in settled] == [
        ("4e", True),
        ("5e", True),
        ("6b", False),
    ]
    assert settled[2].alternatives == ("6e",)


def test_across_hands_the_card_that_loses_least_gives_way_and_both_are_unsure():
    hands = [[read({"8o": 0.9, "9o": 0.1})], [read({"8o": 0.6, "9o": 0.01}), read({"1c": 0.99})]]
    (loser,), (winner, bystander) = settle(hands, PACK)
    assert (loser.card, loser.sure, loser.alternatives) == ("9o", False, ("8o",))
    assert (winner.card, winner.sure) == ("8o", False)
    assert bystander.sure
    assert not loser.conflict


def test_one_change_can_lead_to_another():
    hand = [read({"7e": 0.99}), read({"7e": 0.6, "7b": 0.39, "1o": 0.01}), read({"7b": 0.5, "6b": 0.45})]
    assert names(settle([hand], PACK)) == ["7e 7b 6b"]


def test_a_card_that_a_person_set_never_gives_way():
    (camera,), (person,) = settle([[read({"7e": 0.99, "7b": 0.001})], [Claim.by_person("7e")]], PACK)
    assert (camera.card, camera.sure) == ("7b", False)
    assert (person.card, person.sure) == ("7e", True)


@pytest.mark.parametrize("claim", [Claim.by_person("7e"), read({"7e": 0.99}), read({"7e": 0.99, "1o": 1e-7})])
def test_a_conflict_with_no_likely_way_out_is_left_for_a_person(claim):
    (settled,) = settle([[claim, claim]], PACK)
    assert [(card.card, card.conflict, card.sure) for card in settled] == [("7e", True, claim.fixed)] * 2


def test_the_packs_decide_how_many_copies_may_show():
    joker = read({"J": 0.9, "12o": 0.1})
    assert names(settle([[joker], [joker]], PACK)) == ["J", "J"]
    assert sorted(names(settle([[joker]] * 3, PACK))) == ["12o", "J", "J"]
    assert all(card.sure and card.card == "J" for card in settle([[joker] * 8], None)[0])


def test_a_card_that_the_pack_lacks_becomes_the_likeliest_that_it_holds():
    forty = {name: 1 for name in PACK if name[0] not in "89J"}
    ((card,),) = settle([[read({"8o": 0.7, "9o": 0.2, "6o": 0.07, "7o": 0.03})]], forty)
    assert (card.card, card.sure, card.alternatives) == ("6o", False, ("7o",))


def test_hands_keep_their_shape():
    assert names(settle([[], [Claim.seen(seen("7e/7b"))], []], PACK)) == ["", "7e", ""]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.dictionaries(st.sampled_from("abcd"), st.floats(0.01, 1), min_size=1, max_size=3), max_size=5
    ),
    st.fixed_dictionaries({name: st.integers(0, 2) for name in "abcd"}),
)
def test_no_naming_is_likelier(all_odds, copies):
    def likelihood(naming):
        surplus = (Counter(naming) - Counter(copies)).total()
        return (
            math.prod(odds[name] for odds, name in zip(all_odds, naming, strict=True)) * LEAST_ODDS**surplus
        )

    (settled,) = settle([[read(odds) for odds in all_odds]], copies)
    best = max(map(likelihood, product(*all_odds)))
    assert likelihood([card.card for card in settled]) == pytest.approx(best, rel=1e-4, abs=0)


@pytest.mark.parametrize(
    ("cards", "side"),
    [
        (row("1o _ 3o 4o 5o 6o 7o"), "left"),
        (row("1o 2o 3o _ 5o 6o 7o"), "middle"),
        (row("1o 2o 3o 4o 5o") + row("6o", x=1.5), "right"),
        (row("1o/1c 2o 3o 4o 5o 6o"), "left"),
        (row("1o 2o 3o 4o 5o 6o"), None),
        (row("1o 2o 3o") + row("1c 2c 3c", x=2.5), None),
        (row("1o"), None),
    ],
)
def test_which_side_to_spread(cards, side):
    assert side_to_spread(cards) == side
