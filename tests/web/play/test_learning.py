"""What is learnt from photos: the data set to train on, and taught decks."""

import io
import threading
import zipfile

import numpy as np
import pytest

from scorer.errors import NotFound
from tests.web.helpers import ANA, LUIS
from tests.web.play.helpers import code_of
from vision.decks.lessons import DeckError
from vision.names import NAMES
from vision.photo import Photo
from web.play import decks
from web.play.photos import dataset, seating, teaching
from web.play.round import decisions, edits

LOW = "1o 1e 1b 2o 2c 2b 3c"


@pytest.fixture(autouse=True)
def _scripted_teaching(monkeypatch):
    monkeypatch.setattr(
        teaching, "laid_out", lambda reader, photo, game, deck=None: reader.read(photo, game, deck=deck)
    )


def exported(play):
    """The cards of each photo, by its label file, and the codes of what was left out."""
    out = io.BytesIO()
    left_out = dataset.write(play, "chinchon", out)
    with zipfile.ZipFile(out) as written:
        files = {name: written.read(name) for name in written.namelist() if name.startswith("labels/")}
    labels = {
        name: {NAMES["chinchon"][int(line.split()[0])] for line in text.splitlines()}
        for name, text in files.items()
    }
    return labels, [why.code for why in left_out]


def teach(play, card, shade=0):
    return play.decks.teach("Ours", "chinchon", [(card, np.full((248, 160, 3), shade, np.uint8))])


def test_four_table_rounds_export_though_each_has_an_unsure_discard(play, two, recogniser):
    assert code_of(exported, play) == "no_photos"
    for _ in range(4):
        (photo,) = two.photo(recogniser.picture(ANA, LOW, loose="9b?9e")).draft.photos
        two.do(seating.confirm, photo)
        two.record(two.do(decisions.set_closer, "Ana"))
    labels, left_out = exported(play)
    assert (list(labels.values()), left_out) == ([{*ANA.split(), *LOW.split()}] * 4, [])
    assert {name.split("/")[1] for name in labels} == {"train", "val"}


def test_corrected_cards_are_the_labels_and_are_cut_out_on_the_worker(play, two, recogniser, monkeypatch):
    threads, pixels = set(), Photo.pixels
    monkeypatch.setattr(
        Photo, "pixels", lambda *given, **more: threads.add(threading.get_ident()) or pixels(*given, **more)
    )
    two.photo(recogniser.picture(ANA), "Ana")
    two.photo(recogniser.picture(LUIS.replace("12c", "12e 9b")), "Luis")
    two.do(edits.remove_card, two.card_id("9b"))
    two.do(edits.change_card, two.card_id("12e"), "12c")
    assert [news.code for news in two.record().news] == ["corrections_taught"]
    assert threads == {play.worker.run(lambda _recogniser: threading.get_ident())}
    labels, _ = exported(play)
    assert sorted(map(sorted, labels.values())) == sorted([sorted(ANA.split()), sorted(LUIS.split())])
    assert all(name.startswith("labels/train/") for name in labels)


def test_it_says_what_it_skipped(play, two, recogniser):
    (photo,) = two.photo(recogniser.picture(ANA), "Ana").draft.photos
    two.photo(recogniser.picture(LUIS.replace(" 12c", "")), "Luis")
    two.record(two.do(edits.add_card, "Luis", "12c"))
    labels, left_out = exported(play)
    assert (list(labels.values()), left_out[0]) == ([set(ANA.split())], "skipped_card_not_seen")

    play.ledger.photos.path(photo).unlink()
    with pytest.raises(NotFound) as nothing:
        exported(play)
    assert {why.code for why in nothing.value.facts["why"]} == {"skipped_missing", "skipped_card_not_seen"}


def test_a_teaching_photo_is_exported_without_the_card_left_out(play, recogniser):
    picture = recogniser.picture("1o 2o 3o")
    photo, _ = teaching.read_laid_out(play, "chinchon", lambda: picture, "Ours")
    teaching.teach(play, "Ours", "chinchon", photo, ["1o", None, "4o"])
    assert list(exported(play)[0].values()) == [{"1o", "4o"}]


def test_more_cards_are_guessed_with_what_the_deck_has_learnt(play, recogniser):
    picture = recogniser.picture("1o 2o 3o")
    teach(play, "1o")
    for name in ("ours", "Another", None):
        teaching.read_laid_out(play, "chinchon", lambda: picture, name)
    assert [call["deck"] for call in recogniser.calls] == [play.decks.load("Ours"), None, None]


def test_a_decks_name_is_checked_before_its_photo_is_read(play, recogniser):
    teach(play, "7o")
    with pytest.raises(DeckError) as refusal:
        teaching.read_laid_out(play, "chaching", lambda: recogniser.picture("5"), "ours")
    assert (refusal.value.code, recogniser.calls) == ("wrong_game", [])


def test_a_deck_of_forty_lacks_no_eights(play):
    lacking = [decks.not_taught(teach(play, card, shade)) for shade, card in enumerate(("7o", "8o", "J"))]
    assert (len(lacking[0]), "8c" in lacking[0], "8c" in lacking[1], len(lacking[2])) == (39, False, True, 46)
