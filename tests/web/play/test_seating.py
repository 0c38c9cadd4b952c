"""From the outlines on a table to each player's cards, round after round."""

import cmath
import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from datasets.evaluation import tables
from datasets.evaluation.seating import photographed, reading_of
from datasets.scenes import layouts
from scorer.input.fields import Fields
from scorer.tally.setup import Setup
from vision.layout.places import remember_places
from web.play.photos import seating
from web.play.round.cautions import cautions, doubt_codes
from web.play.round.draft import Draft
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound

HANDS = {
    "Ana": "7o 7c 7b | 4e 5e 6e | 1c",
    "Luis": "7e 10e 2o 4c 6b 11o 12c",
    "Marta": "1o 3c 5b 10b 11c 12e 2b",
    "Pepe": "1e 3b 5o 10o 11b 12o 2c",
}


def open_round(players):
    return OpenRound.for_referee(Draft("d"), Setup.read(Fields({"players": list(players)}, "round")))


def named(reading, names):
    """The cards that come first, and have no name, are the discards."""
    names = ["9b"] * (len(reading.cards) - len(names)) + names
    cards = (
        replace(card, card=name, odds={name: 1.0}) for card, name in zip(reading.cards, names, strict=True)
    )
    return replace(reading, cards=tuple(cards))


def photo(hands, seat=0, seed=0):
    """Everyone sits evenly round a table, anticlockwise, and the photo is taken from that `seat`."""
    rng, step = Random(seed), math.tau / len(hands)
    chairs = {k: tables.Chair(5j * cmath.exp(-1j * step * k), -step * k) for k in range(len(hands))}
    sizes = {k: [len(run.split()) for run in hand.split("|")] for k, hand in enumerate(hands.values())}
    laid = tables.laid_round(chairs, sizes, tables.Habits(), rng)
    reading = photographed(laid, rng, step * seat, home=tables.Home(0, "patterned", 8, 10 + 10j))
    return named(reading, " ".join(hands.values()).replace("|", "").split())


def seated(reading, players=HANDS, places=None, live=False):
    current = open_round(players)
    seating.seat_table(current, "photo", reading, places, live=live)
    return current


def held(current):
    draft = current.draft
    return {name: sorted(map(draft.name_of, hand.cards)) for name, hand in draft.hands.items()}


def cards_of(hands):
    return {name: sorted(hand.replace("|", "").split()) for name, hand in hands.items()}


@pytest.fixture(scope="module")
def places():
    draft = seated(photo(HANDS)).draft
    reading = draft.photos["photo"].reading
    return remember_places(None, reading, {n: reading.hands[k] for n, k in draft.seated().items()}).to_json()


@pytest.mark.parametrize("seed", range(3))
def test_after_lay_offs_each_has_what_lies_before_them_and_the_referee_is_told_what_touches(seed):
    hands = {"Ana": "7o 7c 7b | 2e 3e 4e 5e 6e 7e 8e 9e | 1c", "Luis": "12c 11o", "Marta": HANDS["Marta"]}
    current = seated(photo(hands, seed=seed), hands)
    verdict = judge(current)
    assert held(current) == cards_of(hands)
    assert sorted(map(len, verdict.written["players"][0]["lying"])) == [1, 3, 8]
    assert verdict.ruling.points == {"Ana": 1, "Luis": 20, "Marta": 41}


def test_a_photo_from_the_same_chair_asks_nothing(places):
    current = seated(photo(HANDS, seed=1), places=places)
    assert (held(current), current.draft.table.doubt) == (cards_of(HANDS), None)
    assert seating.taken_from(current) == "Ana"


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_photo_from_another_chair_asks_whose_and_one_tap_answers(places, seat):
    current = seated(photo(HANDS, seat, seed=seat), places=places)
    assert current.draft.table.doubt == "other_side"
    seating.set_taken_from(current, list(HANDS)[seat])
    assert (held(current), current.draft.table.doubt) == (cards_of(HANDS), None)
    assert seating.taken_from(current) == list(HANDS)[seat]


def test_one_tap_turns_the_names_where_nothing_showed_that_the_phone_had_moved(places):
    current = seated(replace(photo(HANDS, 1), surroundings=None), places=places)
    seating.set_taken_from(current, "Pepe")
    seating.set_taken_from(current, "Luis")
    assert (held(current), current.draft.table.doubt) == (cards_of(HANDS), None)


def test_on_a_first_photo_it_turns_the_guess_which_is_still_to_be_checked():
    current = seated(photo(HANDS, 2))
    seating.set_taken_from(current, "Marta")
    assert (held(current), current.draft.table.doubt) == (cards_of(HANDS), "first_photo")


def test_a_card_between_two_hands_is_named_until_the_table_says_that_it_is_right():
    row = layouts.line(7, Random(0), 0.5, untidy=0)
    width = np.ptp(row[..., 0])
    between = layouts.moved(layouts.line(1, Random(0), 1), x=width / 2 + 1)
    far = layouts.moved(layouts.line(6, Random(0), 0.5), y=-7)
    faces = layouts.moved(np.concatenate([row, layouts.moved(row, x=width + 2), far, between]), x=4, y=9)
    names = " ".join(HANDS.values()).replace("|", "").split()[:21]
    current = seated(named(reading_of(faces * 100, faces[:0], (1600, 1200)), names), list(HANDS)[:3])
    assert "between_hands" in doubt_codes(current, judge(current))
    seating.confirm(current, "photo")
    (caution,) = (each for each in cautions(current, judge(current)) if each.public_code == "seats")
    assert caution["cards"] == ["2b"]
    seating.confirm(current, "photo")
    assert current.draft.table.doubt is None


def test_a_hand_that_the_live_camera_left_out_stays_out(places):
    reading = photo(HANDS, seed=1)
    current = seated(replace(reading, hands=reading.hands[:3]), places=places, live=True)
    assert sorted(map(len, held(current).values())) == [0, 7, 7, 7]
