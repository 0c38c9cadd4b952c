import json

import numpy as np
import pytest

from datasets.scenes.pictures import laid_out_picture
from vision.decks.store import DeckStore

FACES = "1 5 10 25 50 $ c CC"


@pytest.fixture(autouse=True)
def photos(save):
    save("all.jpg", laid_out_picture(FACES, game="chaching"))
    save("bare.jpg", np.full((480, 640, 3), 90, np.uint8))


@pytest.fixture
def taught(tmp_path):
    return lambda name: " ".join(lesson.card for lesson in DeckStore(tmp_path / "data").get(name).lessons)


def test_a_taught_deck_is_read_from_then_on(tanteo, save, taught):
    result = tanteo(f"teach Nuestra --game chaching --cards '{FACES}' all.jpg")
    assert (result.stdout, taught("Nuestra")) == ("Taught 8 cards. Nuestra has 8 lessons.\n", FACES)
    hand = "25 25 10 1 1 c $ CC"
    save("hand.jpg", laid_out_picture(hand, game="chaching", seed=1))
    cards = json.loads(tanteo("read --json --deck nuestra hand.jpg").stdout)["cards"]
    assert sorted(card["card"] for card in cards) == sorted(hand.split())


def test_names_run_on_from_photo_to_photo_and_may_be_words(tanteo, save, taught):
    save("one.jpg", laid_out_picture("1o 2o 3o 4o"))
    save("two.jpg", laid_out_picture("10e 11e 12e J", seed=1))
    cards = "1O, 2o, 3o, 4o; sota de espadas, 11e, 12e, comodín"
    result = tanteo(f"teach Abuela --game chinchon --cards '{cards}' one.jpg two.jpg")
    assert taught("Abuela") == "1o 2o 3o 4o 10e 11e 12e J"
    assert "Not taught yet: 5o 6o 7o 8o" in result.stdout


def test_a_deck_of_forty_is_not_said_to_lack_eights_nines_or_a_joker(tanteo, save):
    save("one.jpg", laid_out_picture("1o 2o 3o 4o"))
    said = tanteo("teach Abuela --game chinchon --cards '1o 2o 3o 4o' one.jpg").stdout
    missing = said.partition("Not taught yet:")[2].split()
    assert (len(missing), {"8o", "9c", "J"} & {*missing}) == (36, set())


@pytest.mark.parametrize(
    ("typed", "cards"), [("\n", FACES), ("1 5 10 25 50 c $ CC\n", "1 5 10 25 50 c $ CC")]
)
def test_without_names_the_guesses_are_offered(tanteo, taught, typed, cards):
    assert f"[{FACES}]" in tanteo("teach Nuestra --game chaching all.jpg", typed).stdout
    assert taught("Nuestra") == cards


def test_guesses_that_nobody_confirmed_are_not_taught(tanteo, tmp_path):
    result = tanteo("teach Nuestra --game chaching all.jpg", "")
    assert (result.exit_code, (tmp_path / "data").exists()) == (1, False)
    assert "--cards" in result.stderr


def test_names_in_the_wrong_order_are_pointed_out(tanteo):
    result = tanteo("teach Nuestra --game chaching --cards 'CC c $ 50 25 10 5 1' all.jpg")
    assert "check the order" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("Nuestra --cards '1 5 10' all.jpg", "3 cards named but 8 found (8 in all.jpg"),
        ("Nuestra --cards '1 5 10 20 50 $ c CC' all.jpg", "20"),
        (f"Nuestra --cards '{FACES}' all.jpg bare.jpg", "bare.jpg: no card was found"),
        (f"Nuestra --cards '{FACES}' all.jpg missing.jpg", "missing.jpg: No such file"),
        (f"'' --cards '{FACES}' all.jpg", "name needs 1 to 60"),
    ],
)
def test_refusals(refusal, arguments, cause):
    assert cause in refusal(f"teach --game chaching {arguments}")
