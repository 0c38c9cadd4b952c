"""The shipped locator, and the data sets that the project writes, in the hands of stock Ultralytics."""

import json
import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from datasets import yolo
from datasets.scenes.pictures import hand_picture
from vision.detect.corners import decode
from vision.detect.network import OnnxNetwork
from vision.geometry import STRIDE
from vision.weights_folder import WEIGHTS

pytestmark = pytest.mark.usefixtures("needs_torch")

STOCK = """
import json, os, sys
import cv2
from ultralytics import YOLO

found = {}
for name in ("locator.pt", "locator.onnx"):
    [result] = YOLO(name).predict("hand.png")
    found[name] = result.keypoints.xy[:, 0].tolist()
    assert (result.plot() != result.orig_img).any()
quiet = dict(project=os.path.abspath("runs"), plots=False)
found["map"] = YOLO("locator.pt").val(data="sets/corners/data.yaml", imgsz=256, **quiet).pose.map50
brief = dict(epochs=1, imgsz=128, batch=8, workers=0, amp=False, **quiet)
found["trained"] = str(YOLO("locator.pt").train(data="sets/corners/data.yaml", **brief).save_dir)
found["exported"] = YOLO("locator.pt").export(format="onnx", imgsz=(288, 512), simplify=False)
YOLO("yolo11n-obb.yaml").train(data="sets/cards/data.yaml", pretrained=False, **brief)
assert not {"vision", "models", "datasets"} & set(sys.modules)
with open("found.json", "w") as out:
    json.dump(found, out)
"""
HAND = cv2.resize(hand_picture("7o 7c 7b 4e 5e 6e 1c"), (512, 288), interpolation=cv2.INTER_AREA)


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    """The folder where a program with none of the project's code has worked, and what it found."""
    folder = tmp_path_factory.mktemp("stock")
    written = CliRunner().invoke(yolo.main, [str(folder / "sets"), "--scenes", "30", "--own-only"])
    assert written.exit_code == 0, written.output
    for name in ("locator.pt", "locator.onnx"):
        shutil.copy(WEIGHTS / name, folder)
    cv2.imwrite(str(folder / "hand.png"), HAND)
    offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "ORT_DISABLE_TELEMETRY": "1"}
    environment = os.environ | offline | {"YOLO_CONFIG_DIR": str(folder)}
    done = subprocess.run(
        [sys.executable, "-I", "-c", STOCK], cwd=folder, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")[-1500:]
    return folder, json.loads((folder / "found.json").read_text())


def corners(path):
    cells = OnnxNetwork(path)(images=cv2.dnn.blobFromImage(HAND, 1 / 255, swapRB=True))[0]
    return decode(cells)


def test_ultralytics_predicts_validates_and_trains(stock):
    folder, found = stock
    points = np.array([corner.point for corner in corners(WEIGHTS / "locator.onnx") if corner.score > 0.8])
    assert len(points) >= 10
    for name in ("locator.pt", "locator.onnx"):
        assert np.linalg.norm(points[:, None] - found[name], axis=-1).min(axis=1).max() < STRIDE
        assert len(found[name]) <= 1.3 * len(corners(WEIGHTS / "locator.onnx")), "one box for each corner"
    assert found["map"] > 0.7
    assert (folder / found["trained"] / "weights/best.pt").is_file()


def test_the_checkpoint_is_the_model_that_tanteo_runs(stock):
    """Ultralytics' own export of it finds the same corners, but for the rounding to int8."""
    folder, found = stock
    exported, shipped = corners(folder / found["exported"]), corners(WEIGHTS / "locator.onnx")
    assert (folder / found["exported"]).read_bytes() != (WEIGHTS / "locator.onnx").read_bytes()
    for these, those in ((exported, shipped), (shipped, exported)):
        for corner in (corner for corner in these if corner.score > 0.7):
            other = min(those, key=lambda rival: np.linalg.norm(rival.frame - corner.frame))
            assert other.score == pytest.approx(corner.score, abs=0.2)
            assert np.abs(other.point - corner.point).max() < 2


def test_the_data_sets_have_a_real_split(stock):
    for kind in ("corners", "cards"):
        train, val = (
            {path.read_bytes() for path in (stock[0] / "sets" / kind / "images" / split).iterdir()}
            for split in ("train", "val")
        )
        assert (len(train), len(val), train & val) == (25, 5, set())
