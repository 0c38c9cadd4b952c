import cmath
import json
import math
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest

from datasets.evaluation import seating, tables
from datasets.evaluation.tables import Chair, Habits, Home
from tests.vision.sightings import frame, row
from vision.layout.places import Places, rekeyed_places, remember_places
from vision.layout.seats import Seating, match_seats
from vision.layout.surroundings import ViewChange, view_change
from vision.layout.table import Table

NAMES = ["Ana", "Luis", "Marta", "Pepe", "Eva", "Juan", "Rosa", "Toni"]
#: Two on the near side, so that which is lowest in the picture changes with the least turn.
FIVE = [4 + 5j, -4 + 5j, -10, -5j, 10]
UNEVEN = [7j, -8 + 4j, -7 - 5j, 12 - 3j]


def ring(count):
    return [1j * max(5, 1.4 * count) * cmath.exp(1j * math.tau * k / count) for k in range(count)]


class Photo:
    """Of hands at these places, which are those of `NAMES` in order. None is a hand that is not there."""

    def __init__(self, places, turn=0, seed=0, size=(3200, 2400), mirrored=False, home=None):
        rng = Random(seed)
        chairs = {
            k: Chair(at, cmath.phase(at) - math.pi / 2) for k, at in enumerate(places) if at is not None
        }
        laid = tables.laid_round(chairs, {k: [3, 4] for k in chairs}, Habits(), rng)
        self.players = NAMES[: len(places)]
        self.reading = seating.photographed(laid, rng, math.radians(turn), size, mirrored=mirrored, home=home)
        self.truth = {NAMES[laid.owners[hand[0]]]: k for k, hand in enumerate(self.reading.hands)}

    def remembered(self, places=None):
        hands = {name: self.reading.hands[k] for name, k in self.truth.items()}
        return remember_places(places, self.reading, hands)

    def questions(self, places, players=None):
        """The doubts that were raised. Truthful answers to them must end in the true seats."""
        answers, doubts = {}, []
        while (match := match_seats(places, self.reading, players or self.players, 7, answers)).doubt:
            assert match.ask not in answers
            answers[match.ask] = self.truth.get(match.ask)
            doubts.append(match.doubt)
        assert match.hands == {name: k for name, k in self.truth.items() if name in (players or self.players)}
        return doubts


def places_of(places):
    return Photo(places, seed=99).remembered()


@pytest.mark.parametrize("count", [2, 3, 5, 8])
@pytest.mark.parametrize("direction", [1, -1])
def test_two_answers_put_the_first_photos_guess_right_whichever_way_round_people_sit(count, direction):
    photo = Photo(ring(count)[::direction], turn=100)
    answers = {name: photo.truth[name] for name in photo.players[:2]}
    assert match_seats(None, photo.reading, photo.players, 7, answers).hands == photo.truth


def test_the_first_photo_ends_in_the_true_seats_in_whatever_order_people_sit():
    first, *others = ring(4)
    for order in permutations(others):
        assert Photo([first, *order]).questions(None) == ["first_photo"] * 3


@pytest.mark.parametrize("turn", [-20, -7, 7, 20])
@pytest.mark.parametrize("places", [FIVE, UNEVEN, ring(2), ring(4), [4 + 5j, -4 + 5j]])
def test_a_later_photo_needs_no_question(places, turn):
    assert Photo(places, turn, seed=turn).questions(places_of(places)) == []


def test_a_mirrored_or_upright_picture_needs_no_question():
    assert Photo(ring(4), mirrored=True).questions(places_of(ring(4))) == []
    assert Photo(FIVE, size=(2400, 3200)).questions(places_of(FIVE)) == []


def test_a_phone_that_may_have_turned_the_picture_on_its_side_asks():
    assert Photo(ring(4), 90, size=(2400, 3200)).questions(places_of(ring(4)))


def test_a_turn_of_half_a_seat_asks():
    assert Photo(ring(8), 22).questions(places_of(ring(8)))[0] == "close"


@pytest.mark.parametrize(
    ("places", "turn"), [(UNEVEN, 90), (UNEVEN, 180), (FIVE, 180), (ring(2), 90), (ring(3), 180)]
)
def test_a_photo_from_another_side_asks_once_and_is_then_the_usual_side(places, turn):
    before, photo = places_of(places), Photo(places, turn)
    assert photo.questions(before)
    assert Photo(places, turn + 5, seed=1).questions(photo.remembered(before)) == []


@pytest.mark.parametrize("gone", range(5))
def test_a_player_who_left_or_whose_hand_is_not_there_moves_nobody(gone):
    photo = Photo([None if k == gone else at for k, at in enumerate(FIVE)], 10)
    assert photo.questions(places_of(FIVE), [name for name in photo.players if name != NAMES[gone]]) == []
    assert len(photo.questions(places_of(FIVE))) <= 1
    assert Photo(FIVE, seed=1).questions(photo.remembered(places_of(FIVE))) == []


def test_one_hand_alone_asks():
    assert Photo([None, None, FIVE[2], None, None]).questions(places_of(FIVE))


def test_a_newcomer_is_asked_for():
    assert Photo(FIVE).questions(places_of(FIVE[:4])) == ["new_player"]


def test_someone_who_moved_to_an_empty_chair_asks():
    before = ring(6)[:4]
    assert Photo([ring(6)[4], *before[1:]]).questions(places_of(before))


def test_a_hand_too_many_asks():
    assert "extra_hand" in Photo(FIVE).questions(places_of(FIVE), NAMES[1:5])


def test_one_answer_against_the_places_does_not_turn_the_whole_table():
    a, b, c, d = ring(4)
    photo = Photo([b, a, c, d])
    assert match_seats(places_of(ring(4)), photo.reading, photo.players, 7, {"Ana": photo.truth["Ana"]}).doubt


def test_places_are_those_on_the_table_however_the_camera_is_tilted():
    for seed in range(8):
        photo = Photo(FIVE, seed=seed)
        hands = [photo.reading.hands[photo.truth[name]] for name in photo.players]
        centres = Table.of(photo.reading).centres_of(hands)
        assert np.abs(centres - centres.mean() - (np.array(FIVE) - np.mean(FIVE))).max() < 1.5


def test_places_survive_json_and_anything_else_is_no_places():
    stored = json.loads(json.dumps(places_of(FIVE).to_json()))
    assert Places.from_json(stored).to_json() == stored
    for other in (
        None,
        ["Ana", "Luis"],
        {},
        stored | {"photos": 0},
        stored | {"places": {"Ana": [math.nan, 0]}},
    ):
        assert Places.from_json(other) is None


def test_a_photo_of_no_hands_seats_nobody():
    assert match_seats(places_of(FIVE), replace(frame(row("1o")), hands=()), NAMES, 7) == Seating({})


@pytest.mark.parametrize(
    ("answers", "message"), [({"Ana": 2}, "not in the photo"), ({"Ana": 0, "Luis": 0}, "same")]
)
def test_impossible_answers_are_refused(answers, message):
    with pytest.raises(ValueError, match=message):
        match_seats(None, Photo(ring(2)).reading, NAMES[:2], 7, answers)


def home(cloth, seed):
    return Home(seed, cloth, things=8, reach=10 + 10j)


def measured_photos(cloth, seed, turn):
    """The places from one photo of four people round a square table, and the next photo."""
    before = Photo(ring(4), seed=seed + 50, home=home(cloth, seed)).remembered()
    return Places.from_json(before.to_json()), Photo(ring(4), turn, seed, home=home(cloth, seed))


@pytest.mark.parametrize("cloth", tables.CLOTHS)
def test_the_next_chair_is_noticed_though_the_hands_lie_the_same_from_there(cloth):
    pairs = [measured_photos(cloth, seed, 90 * (1 + seed % 3)) for seed in range(10)]
    seatings = [(match_seats(places, photo.reading, photo.players, 7), photo) for places, photo in pairs]
    assert sum(each.doubt == "other_side" for each, _photo in seatings) >= 8
    assert sum(each.hands == photo.truth for each, photo in seatings) >= 6


@pytest.mark.parametrize("cloth", tables.CLOTHS)
def test_the_same_chair_is_seldom_asked_about(cloth):
    pairs = [measured_photos(cloth, seed, 3 * seed - 15) for seed in range(10)]
    assert sum(bool(photo.questions(places)) for places, photo in pairs) <= 2


def test_a_mirrored_picture_has_the_same_surroundings():
    plain, mirrored = (
        Photo(FIVE, mirrored=each, home=home("patterned", 0)).reading for each in (False, True)
    )
    assert view_change(plain.surroundings, mirrored.surroundings).turn == 0


def test_another_table_is_unlike_and_a_bare_or_damaged_map_says_nothing():
    one, other = (
        Photo(FIVE, seed=seed, home=Home(seed, "patterned", 9, 19 + 19j)).reading.surroundings
        for seed in (0, 1)
    )
    bare = [Photo(FIVE, seed=n, home=Home(0, "plain", 0, 99 + 99j)).reading.surroundings for n in (0, 1)]
    assert view_change(one, other) == (None, True)
    for before, now in (bare, (one, None), (one[:40], other), ("¿?", one)):
        assert view_change(before, now) == (None, False)


def test_surroundings_that_change_every_round_are_asked_about_once():
    first, second, third = (Photo(ring(4), seed=n, home=Home(n, "patterned", 0, 19 + 19j)) for n in range(3))
    assert second.questions(first.remembered())[0] == "other_side"
    assert third.questions(Places.from_json(second.remembered(first.remembered()).to_json())) == []


def test_places_as_the_releases_stored_them_are_used_and_take_the_players_ids():
    points = {name: [at.real, at.imag] for name, at in zip(NAMES, map(complex, FIVE), strict=False)}
    stored = {"places": points, "photos": 3, "portrait": False}
    assert Photo(FIVE, 10, home=home("patterned", 0)).questions(Places.from_json(stored)) == []
    assert rekeyed_places(stored, {"Ana": "@1"}) == stored | {"places": {"@1": [4, 5]}}
    assert rekeyed_places(["Ana", "Luis"], {"Ana": "@1"}) is None


def test_few_faults_and_questions_at_every_size_of_table():
    result = seating.measure(range(14))
    assert result.photos == 70
    assert result.wrong_seats + result.misgrouped_unasked <= 1
    assert result.misgrouped + result.wrong_runs < 0.06 * result.photos
    assert result.questions.total() < 0.2 * result.photos


def test_the_measurement_counts_a_wrong_seat(monkeypatch):
    monkeypatch.setattr("vision.layout.seats.view_change", lambda _before, _now: ViewChange())
    assert seating.measure([0, 2, 7, 14, 16, 21], "next_chair").wrong_seats > 0
