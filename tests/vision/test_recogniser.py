"""The shipped weights, on the project's own art and on real photos."""

import json
from random import Random

import cv2
import numpy as np
import pytest

from datasets import samples
from datasets.art.spanish import SpanishDesign
from datasets.evaluation.real import MEASUREMENTS, count_cards, measure
from datasets.real.photos import labelled_photos
from datasets.scenes import layouts
from datasets.scenes.pictures import Spread, felt, hand_picture, laid_out_picture, photograph, table_picture
from vision.names import SPANISH
from vision.photo import Photo
from vision.recogniser import Recogniser

HAND = "7o 7c 7b 4e 5e 6e 1c"
recogniser = Recogniser()


def read(image, game="chinchon", **options):
    return recogniser.read(Photo.from_pixels(np.ascontiguousarray(image)), game, **options)


def hands(reading):
    return [" ".join(reading.cards[k].card for k in hand) for hand in reading.hands]


def names(reading):
    return sorted(card.card for card in reading.cards)


def picture(cards, quads):
    rng = Random(0)
    return photograph(Spread(cards.split(), quads), SpanishDesign.house(rng), felt(rng, (1200, 1200)), rng)


@pytest.mark.parametrize("start", [0, 17, 33])
def test_every_card_is_read(start):
    cards = SPANISH[start : start + 17]
    assert names(read(laid_out_picture(" ".join(cards)))) == sorted(cards)


@pytest.mark.parametrize("degrees", [0, 50, 135, 180, 260])
@pytest.mark.parametrize(
    "quads",
    [layouts.fan(7, Random(1), 0.5, 3), layouts.line(7, Random(1), 0.5), layouts.line(7, Random(1), 0, 0.7)],
    ids=["fan", "row", "column"],
)
def test_overlapping_cards_come_in_the_order_laid_at_any_angle(quads, degrees):
    [hand] = hands(read(picture(HAND, layouts.moved(quads, np.radians(degrees)))[0]))
    # One card may be misread. Any other order would put two out of place.
    assert sum(seen != laid for seen, laid in zip(hand.split(), HAND.split(), strict=True)) <= 1


def test_a_quad_is_the_whole_card_in_the_photos_pixels():
    image, placed = picture("3o 12b", layouts.line(2, Random(0), 1.4))
    reading = read(cv2.resize(image, None, fx=2, fy=2))
    for card in placed:
        quad = next(np.array(seen.quad) for seen in reading.cards if seen.card == card.name)
        assert min(np.abs(np.roll(quad, k, axis=0) - 2 * card.quad).max() for k in (0, 2)) < 35


def test_a_mirrored_picture_reads_the_same():
    straight, mirrored = read(hand_picture(HAND)), read(hand_picture(HAND)[:, ::-1])
    assert hands(straight) == hands(mirrored) == [HAND]
    assert (straight.mirrored, mirrored.mirrored) == (False, True)


def test_backs_are_not_cards():
    assert names(read(laid_out_picture("back 5o back J back 11e"))) == ["11e", "5o", "J"]


@pytest.mark.parametrize(
    ("game", "cards"),
    [("chinchon", "12c 12c 12o 5e 5e 6e 7e"), ("chaching", "25 25 25 5 $ $ c CC"), ("chaching", "25")],
)
def test_equal_cards_are_each_counted_once(game, cards):
    assert hands(read(hand_picture(cards, game), game)) == [cards]


def test_what_shows_of_a_covered_index_is_seldom_another_card():
    """In such rows the next card's edge cuts through a far index, and leaves the 0 of a 10 or a 50."""
    cards = "$ 10 5 CC 50 10 50 25"
    counts = [len(read(hand_picture(cards, "chaching", seed), "chaching").cards) for seed in range(12)]
    assert counts.count(8) >= 10, counts


def test_a_card_from_outside_the_pack_is_never_sure():
    forty = [name for name in SPANISH if name[0] not in "89J"]
    reading = read(laid_out_picture("8o 3c"), allowed=forty)
    eight, three = (reading.cards[k] for k in reading.hands[0])
    assert {eight.card, *eight.alternatives} <= set(forty)
    assert (eight.sure, three.sure, three.card) == (False, True, "3c")


@pytest.mark.parametrize("mirror", [1, -1])
def test_a_table_is_split_into_hands_clockwise_without_the_piles(mirror):
    dealt = list(samples.HANDS["chinchon"])
    tables = [hands(read(table_picture(dealt, seed=seed)[:, ::mirror])) for seed in range(4)]
    assert [len(table) for table in tables] == [4] * 4
    assert sum(hand == cards for table in tables for hand, cards in zip(table, dealt, strict=True)) >= 14


@pytest.mark.parametrize("game", samples.HANDS)
def test_the_pages_samples_are_read_right_and_nearly_all_sure(game):
    files = json.loads((samples.FOLDER / "samples.json").read_text())[game]
    readings = [recogniser.read(Photo.from_file(samples.FOLDER / name), game) for name in files["hands"]]
    assert [hand for reading in readings for hand in hands(reading)] == [*samples.HANDS[game]]
    assert sum(not card.sure for reading in readings for card in reading.cards) <= 3


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (480, 640)])
def test_a_picture_of_nothing_has_no_cards(size):
    reading = read(felt(Random(0), size))
    assert (reading.cards, reading.hands, reading.advice[0]) == ((), (), "no_cards")


@pytest.mark.parametrize(
    ("advice", "spoil"),
    [
        (
            "too_dark",
            lambda image: image // 32 + np.random.default_rng(0).integers(0, 24, image.shape, np.uint8),
        ),
        ("too_blurred", lambda image: cv2.GaussianBlur(image, (0, 0), 14)),
        (
            "too_far",
            lambda image: np.pad(cv2.resize(image, None, fx=0.14, fy=0.14), ((250,), (450,), (0,)), "edge"),
        ),
    ],
)
def test_it_says_what_would_help(advice, spoil):
    assert read(hand_picture(HAND)).advice == ()
    assert advice in read(spoil(hand_picture(HAND))).advice


def test_a_clear_table_is_read_almost_without_fault(shared):
    tally = measure(recogniser, labelled_photos(shared / "photos/table"))
    assert tally.cards - tally.matches <= 2, tally.misses


def test_things_in_a_room_are_not_taken_for_cards(shared):
    tally = measure(recogniser, labelled_photos(shared / "photos/rooms"))
    assert len(tally.misses) <= 3, tally.misses
    assert tally.sure_but_wrong <= 1
    assert tally.sure >= 0.9 * tally.read, "a person should seldom be asked about a card"


def test_photos_of_no_cards_hardly_ever_show_any(shared):
    for title, tally in MEASUREMENTS["clutter"](recogniser, shared):
        assert len(tally.misses) <= 2, (title, tally.misses)
        assert tally.sure <= 1, title


def test_the_cards_of_an_unknown_deck_are_counted(shared):
    poker = [p for p in labelled_photos(shared / "photos/other-decks") if p.path.name.startswith("poker")]
    tally = count_cards(recogniser, poker)
    assert len(poker) - len(tally.misses) >= 7, tally.misses


def test_cards_are_read_at_a_metre_from_a_webcam(shared):
    [(_, tally)] = MEASUREMENTS["webcam"](recogniser, shared)
    # An index is four pixels high here, and half a pixel of shift moves the figure by several points.
    assert tally.accuracy >= 0.88, tally.misses
    assert tally.sure_but_wrong <= 3
