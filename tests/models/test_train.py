import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from datasets.evaluation.scoring import Tally
from datasets.scenes.generator import jpeg_of
from datasets.scenes.pictures import hand_picture
from datasets.sources import Sources
from vision.export import ConfirmedPhoto, write_dataset
from vision.photo import Photo
from vision.recogniser import Recogniser

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.usefixtures("needs_torch")


def train(work, steps, *flags):
    sizes = ["--scenes", "10", "--locator-steps", str(steps), "--reader-steps", str(steps), "--rendered", "0"]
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

    from models.training.run import Run

    work = tmp_path / "work"
    Run(work, Sources(), 10, {"locator": 2, "reader": 2}).train()
    before = torch.load(work / "reader.pt")
    rendered = (work / "scenes/rendered-000000.shard").stat().st_mtime_ns

    zipfile.ZipFile(exported).extractall(tmp_path / "set")
    result = train(work, 3, "--own-only", "--photos", str(tmp_path / "set"))
    assert result.returncode == 0, result.stderr
    assert "24 scenes from your photos" in result.stdout
    after = torch.load(work / "reader.pt")
    assert (before["step"], after["step"]) == (2, 4), "three steps, and one of the second cycle"
    assert "2/3" in result.stderr
    assert "0/3" not in result.stderr
    assert not torch.equal(before["network"]["joined.1.weight"], after["network"]["joined.1.weight"])
    assert (work / "scenes/rendered-000000.shard").stat().st_mtime_ns == rendered
    assert Recogniser(work / "onnx").read(Photo.from_pixels(hand_picture("1o 2o 3o"))).size == (1280, 720)


def finetune(*arguments, shared):
    command = [sys.executable, "-m", "models.finetune", *map(str, arguments)]
    environment = os.environ | {"TANTEO_SHARED": str(shared)}
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, encoding="utf-8"
    )


def test_fine_tuning_needs_no_other_images_and_gives_models_that_read(tmp_path, exported):
    result = finetune(exported, "--out", tmp_path / "tuned", "--steps", 4, shared=tmp_path / "absent")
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


def test_the_locators_targets_decode_to_the_scenes_corners():
    from random import Random

    import numpy as np

    from datasets.scenes.generator import SceneMaker
    from models.training.locator import example
    from vision.detect.corners import decode
    from vision.geometry import STRIDE, card_width, corner_frames

    scene = SceneMaker(Sources()).scene(3, "spanish")
    true = [
        card_width(frame) / 2
        for card in scene.cards
        for frame, shows in zip(corner_frames(card.quad), card.corners, strict=True)
        if shows > 0.55
    ]
    for seed in range(4):
        _, classes, targets = example(scene, Random(seed))
        point = (np.dstack(np.meshgrid(*map(np.arange, classes.shape))) + 0.5) * STRIDE + targets[..., :2]
        arms = np.tile(point, 2) + targets[..., 2:6]
        cells = np.dstack([np.zeros((*classes.shape, 4)), classes == 1, classes == 2, point, arms])
        corners = decode(cells.reshape(-1, 12).T)
        assert 0.8 * len(true) <= len(corners) <= len(true)
        assert np.median([c.width for c in corners]) == pytest.approx(np.median(true), rel=0.05)
