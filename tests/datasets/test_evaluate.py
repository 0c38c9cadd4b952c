"""`python -m datasets.evaluate --photos`."""

import json
import shutil

import pytest
from click.testing import CliRunner

from datasets import evaluate, samples
from vision.export import ConfirmedPhoto, write_dataset

HAND, MONEY = samples.HANDS["chinchon"][0], samples.HANDS["chaching"][0]


def measured(path):
    return CliRunner().invoke(evaluate.main, ["--photos", str(path), "--misses"])


@pytest.fixture
def folder(tmp_path):
    for game in ("chinchon", "chaching"):
        shutil.copy(samples.FOLDER / f"{game}-1.jpg", tmp_path / f"{game}.jpg")
    return tmp_path


def test_labelled_photos_are_read_as_the_game_of_their_cards(folder):
    rows = [
        {"photo": "chinchon.jpg", "cards": HAND.upper()},
        {"photo": "chinchon.jpg", "cards": [*HAND.split(), "J"]},
        {"photo": "chaching.jpg", "cards": MONEY},
        {"photo": "chaching.jpg", "count": 8},
    ]
    (folder / "labels.jsonl").write_bytes("\r\n\r\n".join(map(json.dumps, rows)).encode("utf-8-sig"))
    output = measured(folder).output
    assert "chinchon: cards 14/15 (93.3%), exact 1/2" in output
    assert "chinchon.jpg: missed J" in output
    assert "chaching: cards 8/8" in output
    assert "count right 1/1" in output


def test_an_export_is_measured_zipped_or_not(folder):
    quad = ((0, 0), (10, 0), (10, 15), (0, 15))
    photo = ConfirmedPhoto(
        (folder / "chinchon.jpg").read_bytes(), (1280, 720), [(c, quad) for c in HAND.split()]
    )
    with (folder / "photos.zip").open("wb") as out:
        write_dataset(out, "chinchon", [photo])
    shutil.unpack_archive(folder / "photos.zip", folder / "unzipped")
    for name in ("photos.zip", "unzipped"):
        assert f"{name}, chinchon: cards 7/7" in measured(folder / name).output


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (None, "neither a labels.jsonl"),
        ("", "lists no photo"),
        ("chinchon.jpg 7o", "labels.jsonl, line 1"),
        ('{"photo": "chinchon.jpg"}', "labels.jsonl, line 1"),
        ('{"photo": "gone.jpg", "cards": "7o"}', "gone.jpg is listed"),
        ('{"photo": "chinchon.jpg", "cards": "13o"}', "'13o'"),
        ('{"photo": "chinchon.jpg", "cards": "7o 25"}', "both games"),
        ('{"photo": "labels.jsonl", "cards": "7o"}', "labels.jsonl: "),
    ],
)
def test_bad_labels_get_a_message_that_names_the_cause(folder, labels, words):
    if labels is not None:
        (folder / "labels.jsonl").write_text(labels)
    result = measured(folder)
    assert result.exit_code == 1
    assert words in result.output
