import numpy as np
import pytest

from datasets.art.money import MoneyDesign
from datasets.evaluation.real import drawn_lessons, french, measure
from datasets.evaluation.scoring import Tally
from datasets.real.photos import labelled_photos
from datasets.scenes.pictures import hand_picture, laid_out_picture
from vision.decks.teaching import TaughtDeck, cut_card, laid_out, lesson_from_correction
from vision.names import MONEY
from vision.photo import Photo
from vision.recogniser import Recogniser

recogniser = Recogniser()


def teach(cards, game, design=None, called=None):
    photo = Photo.from_pixels(laid_out_picture(cards, game, design=design))
    found = laid_out(recogniser, photo, game).cards
    names = (called or cards).split()
    return TaughtDeck(
        game, [(name, cut_card(photo, card.quad)) for name, card in zip(names, found, strict=True)]
    )


def read(image, game, deck):
    reading = recogniser.read(Photo.from_pixels(image), game, deck=deck)
    return " ".join(reading.cards[k].card for hand in reading.hands for k in hand)


def taught_from(photos):
    """The lessons that someone would give who confirmed these photos card by card."""
    lessons = []
    for labelled in photos:
        photo = Photo.from_file(labelled.path)
        reading = recogniser.read(photo)
        right = [(k, card.card) for k, card in enumerate(reading.cards) if card.card in labelled.cards]
        lessons += [(name, lesson_from_correction(photo, reading, k)) for k, name in right]
    return TaughtDeck("chinchon", lessons)


def test_cards_laid_apart_are_guessed_in_reading_order():
    photo = Photo.from_pixels(laid_out_picture(" ".join(MONEY), "chaching"))
    assert tuple(card.card for card in laid_out(recogniser, photo, "chaching").cards) == MONEY


def test_a_deck_of_pictures_is_learnt_from_one_photo():
    cards, before, after = "25 25 1 $ CC 50 c 10", Tally(), Tally()
    for seed in range(5):
        design = MoneyDesign(seed, held_out=True, pictures_only=True)
        hand = Photo.from_pixels(hand_picture(cards, "chaching", seed + 1, design))
        for tally, deck in ((before, None), (after, teach(" ".join(MONEY), "chaching", design))):
            tally.add(f"design {seed}", cards.split(), recogniser.read(hand, "chaching", deck=deck).cards)
    assert before.accuracy < 0.6
    # Forty designs give 95%, and five can be several points off that.
    assert after.accuracy >= 0.8, after.misses
    assert after.sure_but_wrong == 0


def test_a_correction_holds_in_the_next_round_and_changes_no_other_card():
    """This table's joker is a card that the reader is sure is the king of clubs."""
    photo = Photo.from_pixels(hand_picture("2o 12b 5c 6c", seed=1))
    reading = recogniser.read(photo)
    index = [card.card for card in reading.cards].index("12b")
    deck = TaughtDeck("chinchon", [("J", lesson_from_correction(photo, reading, index))])
    turned = hand_picture("2o 12b 5c 6c", seed=1)[::-1, ::-1].copy()
    assert read(turned, "chinchon", deck) == "2o J 5c 6c"
    others = "12o 12c 12e 10b 11b 2b 1b"
    assert read(hand_picture(others), "chinchon", deck) == others


def test_a_taught_card_does_not_pull_in_its_untaught_neighbours():
    cards = "8o 7o 6o 4e 6e 9o 5e"
    assert read(hand_picture(cards), "chinchon", teach("9o 5e", "chinchon")) == cards


def test_an_empty_deck_changes_nothing():
    assert read(hand_picture("1o 2c J"), "chinchon", TaughtDeck("chinchon", [])) == "1o 2c J"


def test_teaching_from_real_photos_lowers_nothing(shared):
    cloth = [
        photo for photo in labelled_photos(shared / "photos/table") if photo.path.name.startswith("cloth")
    ]
    deck = taught_from(cloth[:7])
    assert len(deck.lessons) > 45
    taught, untaught = measure(recogniser, cloth[7:], deck=deck), measure(recogniser, cloth[7:])
    # A card that is read on a knife's edge may fall either way on another processor.
    assert taught.matches >= untaught.matches - 1, taught.misses
    assert taught.accuracy > 0.95
    assert taught.sure_but_wrong <= untaught.sure_but_wrong


@pytest.mark.parametrize(("whole_deck", "wanted"), [(True, 0.95), (False, 0.9)])
def test_a_real_printed_deck_is_learnt(shared, whole_deck, wanted):
    lessons, photos = french(recogniser, shared)
    deck = TaughtDeck("chaching", lessons + drawn_lessons(recogniser) * whole_deck)
    tally = measure(recogniser, photos[::4], "chaching", deck)
    assert tally.accuracy >= wanted, tally.misses


def test_a_correction_keeps_what_shows_of_the_card():
    photo = Photo.from_pixels(hand_picture("7o 7c 7b 4e 5e 6e 1c", seed=1))
    reading = recogniser.read(photo)
    shown = [lesson_from_correction(photo, reading, k)[..., 3].mean() / 255 for k in reading.hands[0]]
    assert all(0.3 < share < 0.8 for share in shown[:-1])
    assert shown[-1] > 0.95


class CountingReader:
    """The reader, or with `shift` another model, and the number of crops that it has been shown."""

    def __init__(self, shift=0):
        self.crops, self._shift = 0, shift

    def read_crops(self, crops, game):
        self.crops += len(crops)
        return recogniser.networks.reader.read_crops([np.roll(crop, self._shift, 0) for crop in crops], game)


def rehearsed(lessons, cache, shift=0):
    """How many crops it takes to get a deck ready, and the deck's memory."""
    reader = CountingReader(shift)
    memory = TaughtDeck("chaching", lessons, cache).prepare(reader)
    return reader.crops, memory


LESSONS = [(name, MoneyDesign.house().face(name).image) for name in MONEY[:4]]


def test_a_later_start_rehearses_only_new_lessons_and_remembers_the_same(tmp_path):
    cache = tmp_path / "cache/deck.npz"
    first, _ = rehearsed(LESSONS[:3], cache)
    one_more, _ = rehearsed(LESSONS, cache)
    again, kept = rehearsed(LESSONS, cache)
    assert again < 5 < one_more < first / 2
    _, fresh = rehearsed(LESSONS, None)
    vectors, odds = np.eye(5, kept._vectors[0].shape[1], 200), np.ones((5, len(MONEY) + 1))
    np.testing.assert_allclose(kept.recall(vectors, odds), fresh.recall(vectors, odds))
    assert [path.name for path in cache.parent.iterdir()] == ["deck.npz"]


def test_another_model_rehearses_afresh(tmp_path):
    first, _ = rehearsed(LESSONS, tmp_path / "deck.npz")
    assert rehearsed(LESSONS, tmp_path / "deck.npz", shift=3)[0] == first


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:5000], lambda data: data[:5000] + bytes(64) + data[5064:]]
)
def test_a_damaged_cache_costs_only_time(tmp_path, spoil):
    cache = tmp_path / "deck.npz"
    first, _ = rehearsed(LESSONS[:1], cache)
    cache.write_bytes(spoil(cache.read_bytes()))
    assert rehearsed(LESSONS[:1], cache)[0] == first
    assert rehearsed(LESSONS[:1], cache)[0] < 5


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert rehearsed(LESSONS, tmp_path / "cache/deck.npz")[1].cards.tolist() == [0, 1, 2, 3]


def test_a_lesson_under_the_wrong_name_is_outvoted():
    ones, fives = ([np.roll(image, k, 0) for k in range(3)] for _, image in LESSONS[:2])
    lessons = [("1", image) for image in ones] + [("5", image) for image in fives] + [("5", ones[0])]
    cards = "1 5 1 1 5"
    assert read(hand_picture(cards, "chaching"), "chaching", TaughtDeck("chaching", lessons)) == cards
