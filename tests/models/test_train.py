import os
import re
import subprocess
import sys
import zipfile
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

from datasets.evaluation.scoring import Tally
from datasets.scenes.generator import SceneMaker
from datasets.scenes.pictures import hand_picture
from datasets.scenes.scene import jpeg_of
from datasets.sources import Sources
from vision import names
from vision.detect.corners import decode
from vision.detect.network import OnnxNetwork
from vision.export import ConfirmedPhoto, write_dataset
from vision.geometry import STRIDE, card_width
from vision.photo import Photo
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.usefixtures("needs_torch")


def train(work, steps, *flags):
    sizes = [
        "--scenes",
        "16",
        "--locator-steps",
        str(steps),
        "--reader-steps",
        str(steps),
        "--judged",
        "10",
        "--rendered",
        "0",
    ]
    command = [sys.executable, "-m", "models.train", "--work", str(work), *sizes, *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, encoding="utf-8")


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Three rounds' photos, zipped as the page exports them."""
    path, photos = tmp_path_factory.mktemp("exported") / "photos.zip", []
    for seed, cards in enumerate(["7o 7c 7b 4e 5e 6e 1c", "1o 2o 3o 12b 12c", "10e 11e 9b J"]):
        image = jpeg_of(hand_picture(cards, seed=seed), 90)
        reading = Recogniser().read(Photo(image))
        photos.append(
            ConfirmedPhoto(image, reading.size, [(c.card, c.quad) for c in reading.cards], group=cards)
        )
    with path.open("wb") as out:
        write_dataset(out, "chinchon", photos)
    return path


def test_a_stopped_run_carries_on_and_exports(tmp_path, exported):
    import torch

    from models.training.fit import NETWORKS, Schedule, fit
    from models.training.scenes import Stream

    work = tmp_path / "work"
    work.mkdir()
    stream, schedule = Stream(SceneMaker(Sources()), [], 0), Schedule(2, 1e-3, scenes=16)
    fit("reader", NETWORKS["reader"].network(), stream, schedule, work / "reader.pt")
    before = torch.load(work / "reader.pt")

    zipfile.ZipFile(exported).extractall(tmp_path / "set")
    result = train(work, 3, "--own-only", "--photos", str(tmp_path / "set"))
    assert result.returncode == 0, result.stderr
    assert "2 of your photos" in result.stdout
    after = torch.load(work / "reader.pt")
    assert (before["steps"], after["steps"]) == (2, 3)
    assert re.findall(r"reader:.*?(\d)/3", result.stderr)[0] == "2"
    assert not torch.equal(before["network"]["joined.1.weight"], after["network"]["joined.1.weight"])
    assert Recogniser(work / "onnx").read(Photo.from_pixels(hand_picture("1o 2o 3o"))).size == (1280, 720)


def finetune(*arguments, shared):
    command = [sys.executable, "-m", "models.finetune", *map(str, arguments)]
    environment = os.environ | {"TANTEO_SHARED": str(shared)}
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, encoding="utf-8"
    )


def test_fine_tuning_needs_no_other_images_and_gives_models_that_read(tmp_path, exported):
    result = finetune(exported, "--out", tmp_path / "tuned", "--steps", 2, shared=tmp_path / "absent")
    assert result.returncode == 0, result.stderr
    assert "On 1 of your photos that were not trained on" in result.stdout
    assert "Fine-tuning" in result.stdout
    assert (tmp_path / "tuned/reader.pt").read_bytes() != (ROOT / "models/reader.pt").read_bytes()
    reading = Recogniser(tmp_path / "tuned").read(Photo.from_pixels(hand_picture("4c 5c 11o")))
    assert sorted(card.card for card in reading.cards) == ["11o", "4c", "5c"]


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (Tally(matches=10, cards=10, sure=8), "helped"),
        (Tally(matches=9, cards=10, sure=9), "helped"),
        (Tally(matches=9, cards=10, sure=8), "no difference"),
        (Tally(matches=8, cards=10, sure=9), "did not help"),
        (Tally(matches=9, cards=10, sure=10, sure_but_wrong=1), "did not help"),
    ],
)
def test_the_verdict_on_fine_tuning(after, words):
    from models.finetune import verdict

    said = verdict(Tally(matches=9, cards=10, sure=8), after, Path("tuned"))
    assert words in said
    assert ("--weights tuned" in said) == (words == "helped")


def test_a_run_does_not_carry_on_from_images_that_it_must_leave_out(tmp_path):
    (tmp_path / "images.txt").write_text("all")
    result = train(tmp_path, 1, "--own-only")
    assert result.returncode == 1
    assert "Choose another --work" in result.stderr


@pytest.fixture(scope="module")
def scenes():
    from models.training.scenes import row_of

    drawn = SceneMaker(Sources()).scenes(Random(0), "spanish")
    return [row_of(scene, Random(0)) for scene in islice(drawn, 16)]


def test_the_locators_targets_decode_to_the_scenes_corners(scenes):
    from models.training.locator import example

    true = [[card_width(c.frame) / 2 for c in scene.corners if c.shows > 0.55] for scene in scenes]
    found = []
    for seed, scene in enumerate(scenes):
        _, classes, targets = example(scene, Random(seed))
        point = (np.dstack(np.meshgrid(*map(np.arange, classes.shape))) + 0.5) * STRIDE + targets[..., :2]
        arms = np.tile(point, 2) + targets[..., 2:6]
        cells = np.dstack([np.zeros((*classes.shape, 4)), classes == 1, classes == 2, point, arms])
        found.append([corner.width for corner in decode(cells.reshape(-1, 12).T)])
    assert 0.8 <= sum(map(len, found)) / sum(map(len, true)) <= 1
    # Scene by scene, since their cards are of very different sizes.
    sizes = [np.median(seen) / np.median(laid) for seen, laid in zip(found, true, strict=True) if seen]
    assert np.median(sizes) == pytest.approx(1, abs=0.02)


def test_the_shipped_reader_names_the_crops_that_training_cuts(scenes):
    """So the crops and their labels belong together, and are cut as Tanteo cuts its own."""
    from models.training import reader
    from models.training.scenes import MARKED, RANK

    crops = reader.batch(scenes, Random(0))
    logits = OnnxNetwork(WEIGHTS / "reader.onnx")(index=crops.index.numpy(), whole=crops.whole.numpy())
    indexed = crops.labels[:, MARKED].numpy() == 1
    right = logits[:, names.RANK].argmax(axis=1) == crops.labels[:, RANK].numpy()
    assert indexed.sum() > 50
    assert right[indexed].mean() > 0.6
