import json
from random import Random

import numpy as np
import pytest

from datasets.art.lettering import fonts
from datasets.art.money import HELD_OUT_MOTIFS, MoneyDesign
from datasets.art.paint import Face, blank
from datasets.evaluation.scoring import Tally
from datasets.real.exported import read_dataset
from datasets.real.photos import held_out, training_photos
from datasets.real.wild import CORNERS
from datasets.scenes.canvas import Canvas
from datasets.scenes.generator import SceneMaker
from datasets.sources import Sources
from vision.geometry import OUTLINE
from vision.reading import SeenCard


def seen(cards, sure=True):
    return [SeenCard(card, 1, sure, (), ((0, 0), (1, 0), (1, 1), (0, 1))) for card in cards.split()]


def test_a_miss_a_misread_and_an_extra_card_all_cost():
    tally = Tally()
    tally.add("exact", ["1o", "1o"], seen("1o 1o"))
    tally.add("miss", ["1o", "1o"], seen("1o"))
    tally.add("misread", ["1o", "2o"], seen("1o 3o"))
    tally.add("extra", ["1o"], seen("1o") + seen("J", sure=False))
    assert (tally.matches, tally.cards, tally.exact, tally.photos) == (5, 8, 1, 4)
    assert (tally.sure, tally.sure_but_wrong) == (6, 1)


def test_a_seed_gives_one_scene():
    maker = SceneMaker(Sources())
    assert maker.scene(1).jpeg == maker.scene(1).jpeg != maker.scene(2).jpeg


def test_a_covered_corner_is_labelled_as_hidden():
    canvas = Canvas(blank((0, 90, 0), 400, 300), Random(0))
    for x in (50, 100):
        canvas.lay(Face("1o", blank()), OUTLINE * 100 + (x, 50))
    under, top = canvas.placed()
    assert under.corners.tolist() == [1, 0, 0, 1]
    assert under.shown == pytest.approx(0.5)
    assert np.all(top.corners == 1)


def test_measuring_designs_use_layouts_and_fonts_that_training_never_does():
    assert not {MoneyDesign(seed).motif for seed in range(200)} & set(HELD_OUT_MOTIFS)
    assert {MoneyDesign(seed, held_out=True).motif for seed in range(40)} >= set(HELD_OUT_MOTIFS)
    assert {f for family in fonts() for f in family} & {f for family in fonts(True) for f in family} <= {""}


def test_no_measured_photo_is_trained_on(shared):
    wild = shared / "photos/wild"
    trained, measured = (
        {photo.original for photo in photos} for photos in (training_photos(wild), held_out(wild))
    )
    assert len(trained) > 300
    assert len(measured) > 60
    assert trained.isdisjoint(measured)
    assert {json.loads(line)["photo"] for line in CORNERS.read_text().splitlines()} <= {
        photo.path.name for photo in training_photos(wild)
    }
    for name in ("table", "rooms", "french"):
        assert training_photos(shared / "photos" / name) == []
    clutter = sorted((shared / "clutter").glob("*.jpg"))
    assert Sources(shared).clutter(measuring=True) == clutter[::4]
    assert set(Sources(shared).clutter()) == set(clutter) - set(clutter[::4])


def test_open_only_leaves_out_whatever_states_no_licence(shared):
    sources = Sources(shared, open_only=True)
    assert {deck.name for deck in sources.decks()} == {
        "_extras-open",
        "basquetteur",
        "fournier-1878",
        "spanish-national",
    }
    assert (sources.wild(), sources.clutter()) == (None, [])


def test_a_bad_label_is_named_by_file_and_line(tmp_path):
    for part in ("images", "labels"):
        (tmp_path / part / "train").mkdir(parents=True)
    (tmp_path / "data.yaml").write_text("names: [1o]")
    (tmp_path / "images/train/a.jpg").touch()
    (tmp_path / "labels/train/a.txt").write_text("0 0 0 1 0 1 1 0 1\n0 0.5 0.5 0.1 0.1\n")
    with pytest.raises(ValueError, match=r"a\.txt, line 2"):
        read_dataset(tmp_path, "train")
