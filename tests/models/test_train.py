import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from datasets.scenes.generator import jpeg_of
from datasets.scenes.pictures import hand_picture
from vision.export import ConfirmedPhoto, write_dataset
from vision.photo import Photo
from vision.recogniser import Recogniser

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.usefixtures("needs_torch")


def train(work, steps, *flags):
    sizes = ["--scenes", "8", "--locator-steps", str(steps), "--reader-steps", str(steps), "--rendered", "0"]
    command = [sys.executable, "-m", "models.train", "--work", str(work), *sizes, *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, encoding="utf-8")


def exported_dataset(folder):
    image = jpeg_of(hand_picture("7o 7c 7b 4e 5e 6e 1c"), 90)
    reading = Recogniser().read(Photo(image))
    photo = ConfirmedPhoto(image, reading.size, [(card.card, card.quad) for card in reading.cards])
    with (folder / "set.zip").open("wb") as out:
        write_dataset(out, "chinchon", [photo])
    zipfile.ZipFile(folder / "set.zip").extractall(folder / "set")
    return folder / "set"


def test_a_few_steps_train_export_and_carry_on(tmp_path):
    import torch

    work = tmp_path / "work"
    first = train(work, 2, "--own-only", "--photos", str(exported_dataset(tmp_path)))
    assert first.returncode == 0, first.stderr
    assert "8 scenes from your photos" in first.stdout
    reading = Recogniser(work / "onnx").read(Photo.from_pixels(hand_picture("1o 2o 3o")))
    assert reading.size == (1280, 720)
    before = torch.load(work / "reader.pt")
    rendered = (work / "scenes/rendered-000000.shard").stat().st_mtime_ns

    second = train(work, 3, "--own-only")
    assert second.returncode == 0, second.stderr
    after = torch.load(work / "reader.pt")
    assert (before["step"], after["step"]) == (2, 3)
    assert "2/3" in second.stderr
    assert "0/3" not in second.stderr
    assert not torch.equal(before["network"]["joined.1.weight"], after["network"]["joined.1.weight"])
    assert (work / "scenes/rendered-000000.shard").stat().st_mtime_ns == rendered


def test_a_run_does_not_carry_on_from_images_that_it_must_leave_out(tmp_path):
    (tmp_path / "images.txt").write_text("all")
    result = train(tmp_path, 1, "--own-only")
    assert result.returncode == 1
    assert "Choose another --work" in result.stderr


def test_the_locators_targets_decode_to_the_scenes_corners():
    from random import Random

    import numpy as np

    from datasets.scenes.generator import SceneMaker
    from datasets.sources import Sources
    from models.training.locator import example
    from vision.detect.corners import decode
    from vision.geometry import card_width, corner_frames

    scene = SceneMaker(Sources()).scene(3)
    true = [
        card_width(frame) / 2
        for card in scene.cards
        for frame, shows in zip(corner_frames(card.quad), card.corners, strict=True)
        if shows > 0.55
    ]
    for seed in range(4):
        _, classes, targets = example(scene, Random(seed))
        logits = np.stack([np.where(classes == k, 9, -9) for k in (1, 2)])
        corners = decode(np.concatenate([logits, targets[..., :6].transpose(2, 0, 1)]))
        assert 0.8 * len(true) <= len(corners) <= len(true)
        assert np.median([c.width for c in corners]) == pytest.approx(np.median(true), rel=0.05)
