"""Trained networks to the files that ship: a checkpoint of each, and the ONNX model that Tanteo runs."""

from __future__ import annotations

import copy
import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from datasets.yolo import CORNER_NAMES
from models.training.fit import Mix, sample_batches
from models.training.locator import as_input
from models.training.offline import ultralytics
from models.training.quantise import quantise
from models.training.reader import Reader
from vision.detect.locator import FIRST_SIDE


class _ShippedReader(nn.Module):
    """Gives what `vision.detect.reader.OUTPUT_SIZES` lists.

    The features are centred on sample crops and scaled, so that each view's have a mean square length of 1.
    """

    def __init__(self, reader: Reader, index: Tensor, whole: Tensor) -> None:
        super().__init__()
        self.reader = reader
        with torch.no_grad():
            parts = reader.features(index, whole)
        self.centre = torch.cat([part.mean(0) for part in parts])
        shares = (1, 0.75, 0.25)  # The whole card's coarse map keeps more of a picture than its summary does.
        scales = [
            (share / (part.var(0).sum() + 1e-6)).sqrt() for part, share in zip(parts, shares, strict=True)
        ]
        self.scale = torch.cat(
            [scale.expand(part.shape[1]) for part, scale in zip(parts, scales, strict=True)]
        )

    def forward(self, index: Tensor, whole: Tensor) -> Tensor:
        near, coarse, far = self.reader.features(index, whole)
        both = self.reader.joined(torch.cat([near, far], 1))
        features = (torch.cat([near, coarse, far], 1) - self.centre) * self.scale
        return torch.cat([both, self.reader.whole_alone(far), self.reader.index_alone(near), features], 1)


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


def export_locator(locator: nn.Module, mix: Mix, out: Path) -> None:
    """`locator.pt` as Ultralytics saves its own, and `locator.onnx` by its exporter, then in int8."""
    package = ultralytics()
    model: Any = copy.deepcopy(locator).half()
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
        samples = [{"images": as_input(batch[0][:1])} for batch in sample_batches("locator", mix, 16)]
        quantise(Path(exported), samples, out / "locator.onnx")


def export_reader(reader: nn.Module, mix: Mix, out: Path) -> None:
    assert isinstance(reader, Reader)
    torch.save(copy.deepcopy(reader).half().state_dict(), out / "reader.pt")
    views = [{"index": batch[0], "whole": batch[1]} for batch in sample_batches("reader", mix, 8)]
    shipped = _ShippedReader(reader, *(torch.cat([each[name] for each in views]) for name in views[0]))
    to_onnx(shipped, views[0], out / "reader.onnx")
    quantise(out / "reader.onnx", views, out / "reader.onnx")


EXPORTS = {"locator": export_locator, "reader": export_reader}


def load_checkpoint(name: str, weights: Path) -> nn.Module:
    """The network that an export left in a weights folder."""
    network: nn.Module = ultralytics().YOLO(weights / "locator.pt").model if name == "locator" else Reader()
    if name == "reader":
        network.load_state_dict(torch.load(weights / "reader.pt"))
    return network.requires_grad_().eval()
