"""Trained networks to the files that ship: a checkpoint of each, and the ONNX model that Tanteo runs."""

from __future__ import annotations

import copy
import shutil
import tempfile
import warnings
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from datasets.yolo import CORNER_NAMES
from models.training import locator, reader
from models.training.fit import NETWORKS
from models.training.offline import ultralytics
from models.training.quantise import quantise
from models.training.scenes import Stream
from vision.detect.locator import FIRST_SIDE
from vision.geometry import STRIDE

#: The scenes, and the batches made of them, from which the ranges of a network's activations are taken.
_SAMPLE_PACKS, _SAMPLE_BATCHES = 20, 6


#: In pixels, the side of the box that Ultralytics draws round a corner. Cells beside a corner place it up to
#: 8 pixels off, and smaller boxes would overlap too little to be taken for one.
_BOX_SIDE = 72
#: How much a card's patches of colour count beside its other features. They tell apart the faces of a deck
#: that has only pictures; on drawn decks, more weight than this did less well.
_PATCHES_WEIGHT = 0.65


def _patches(whole: Tensor) -> Tensor:
    """The colours of the half of a card that is nearest its corner, which other cards cover least."""
    patches = nn.functional.avg_pool2d(whole.float().permute(0, 3, 1, 2)[:, :, 4:88, 6:42], 6)
    patches = patches - 0.6 * patches.mean(1, keepdim=True)  # Shadows change the brightness most.
    return nn.functional.normalize((patches - patches.mean((2, 3), keepdim=True)).flatten(1))


class _ShippedReader(nn.Module):
    """Gives what `vision.detect.reader.OUTPUT_SIZES` lists.

    The features are centred on sample crops and scaled, so that each view's have a mean square length of 1.
    """

    def __init__(self, reader: nn.Module, index: Tensor, whole: Tensor) -> None:
        super().__init__()
        self.reader = reader
        with torch.no_grad():
            parts = reader(index, whole).features
        shares = (1, 0.75, 0.25)  # The whole card's coarse map keeps more of a picture than its summary does.
        scales = [
            (share / (part.var(0).sum() + 1e-6)).sqrt().expand(part.shape[1])
            for part, share in zip(parts, shares, strict=True)
        ]
        self.centre, self.scale = torch.cat(parts, 1).mean(0), torch.cat(scales)

    def forward(self, index: Tensor, whole: Tensor) -> Tensor:
        *logits, parts = self.reader(index, whole)
        features = (torch.cat(parts, 1) - self.centre) * self.scale
        return torch.cat([*logits, features, _PATCHES_WEIGHT * _patches(whole)], 1)


def to_onnx(network: nn.Module, examples: dict[str, Tensor], path: Path) -> None:
    """For any number of rows in each input."""
    partial = path.with_suffix(".partial")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            tuple(examples.values()),
            partial,
            input_names=list(examples),
            output_names=["output"],
            dynamic_axes={name: {0: "rows"} for name in examples},
            opset_version=17,
            dynamo=False,
        )
    partial.replace(path)


@torch.no_grad()
def _box_the_points(model: Any) -> None:
    """Make each cell's box a square of one size round its first keypoint, by copying the keypoints' layers.

    Several cells answer for a corner. Their boxes then overlap so well that Ultralytics keeps only one.
    """
    boxes, keypoints = model.model[-1].cv2[0], model.model[-1].cv4[0]
    boxes[:-1].load_state_dict(keypoints[:-1].state_dict())
    # In cells from the cell's centre, the keypoint lies at 2k - 0.5, and a box is the distance to each side.
    weight, bias = 2 * keypoints[-1].weight[:2], 2 * keypoints[-1].bias[:2] - 0.5
    boxes[-1].weight.copy_(torch.cat([-weight, weight]))
    boxes[-1].bias.copy_(torch.cat([-bias, bias]) + _BOX_SIDE / 2 / STRIDE)


def _export_locator(network: nn.Module, batches: list[locator.Mosaics], out: Path) -> None:
    """`locator.pt` as Ultralytics saves its own, and `locator.onnx` by its exporter, then in int8."""
    package = ultralytics()
    model: Any = copy.deepcopy(network)
    _box_the_points(model)
    model.half()
    model.names, model.task = dict(enumerate(CORNER_NAMES)), "pose"
    model.yaml["yaml_file"] = "locator.yaml"
    # Exports pad pictures to a multiple of this. The head keeps its own, finer stride.
    model.stride = torch.tensor([32.0])
    # A mirror image swaps the two classes, which Ultralytics' flips do not know to do.
    settings = {"task": "pose", "imgsz": FIRST_SIDE, "fliplr": 0.0}
    torch.save({"model": model, "train_args": settings, "version": package.__version__}, out / "locator.pt")
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        checkpoint = shutil.copy(out / "locator.pt", folder)
        exported = package.YOLO(checkpoint).export(
            format="onnx", dynamic=True, simplify=False, opset=17, device="cpu"
        )
        samples = [{"images": locator.as_input(batch.images)} for batch in batches]
        quantise(Path(exported), samples, out / "locator.onnx")


def _export_reader(network: nn.Module, batches: list[reader.Crops], out: Path) -> None:
    torch.save(copy.deepcopy(network).half().state_dict(), out / "reader.pt")
    views = [{"index": crops.index, "whole": crops.whole} for crops in batches]
    shipped = _ShippedReader(network, *(torch.cat([each[name] for each in views]) for name in views[0]))
    to_onnx(shipped, views[0], out / "reader.onnx")
    quantise(out / "reader.onnx", views, out / "reader.onnx")


def export(name: str, network: nn.Module, stream: Stream, out: Path) -> None:
    """Write the checkpoint and the ONNX model of the locator or the reader."""
    out.mkdir(parents=True, exist_ok=True)
    rng = Random(0)
    scenes = [row for pack in islice(stream.packs(rng), _SAMPLE_PACKS) for row in pack]
    rng.shuffle(scenes)
    batches = [NETWORKS[name].batch(scenes[k::_SAMPLE_BATCHES], rng) for k in range(_SAMPLE_BATCHES)]
    if name == "locator":
        _export_locator(network.eval(), batches, out)
    else:
        _export_reader(network.eval(), batches, out)


def load_network(name: str, weights: Path) -> nn.Module:
    """The network that an export left in a weights folder."""
    network: nn.Module = NETWORKS[name].network()
    if name == "locator":
        network.load_state_dict(ultralytics().YOLO(weights / "locator.pt").model.state_dict())
    else:
        network.load_state_dict(torch.load(weights / "reader.pt"))
    return network
