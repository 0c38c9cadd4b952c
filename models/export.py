"""Trained networks to ONNX files."""

from __future__ import annotations

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from models.fit import trained
from vision.geometry import INDEX_SIDE, WHOLE_SIZE


class _JoinedOnly(nn.Module):
    def __init__(self, reader: nn.Module) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, index: Tensor, whole: Tensor) -> Tensor:
        logits: Tensor = self.reader(index, whole)[0]
        return logits


def _store_as_halves(path: Path) -> None:
    """Halve the file. ONNX Runtime folds the casts away on loading, and computes in float32 as before."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > 1000:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(
                0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )
    for node in model.graph.node:
        node.doc_string = ""
    onnx.save(model, path)


def to_onnx(network: nn.Module, examples: dict[str, Tensor], free: dict[int, str], path: Path) -> None:
    """`free` names the axes of the inputs that may have any length."""
    partial = path.with_suffix(".partial")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            tuple(examples.values()),
            partial,
            input_names=list(examples),
            output_names=["output"],
            dynamic_axes=dict.fromkeys(examples, free),
            opset_version=17,
            dynamo=False,
        )
    _store_as_halves(partial)
    partial.replace(path)


def _pixels(height: int, width: int) -> Tensor:
    return torch.zeros((1, height, width, 3), dtype=torch.uint8)


def export(work: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    to_onnx(
        trained("locator", work), {"image": _pixels(64, 64)}, {1: "height", 2: "width"}, out / "locator.onnx"
    )
    views = {"index": _pixels(INDEX_SIDE, INDEX_SIDE), "whole": _pixels(*WHOLE_SIZE[::-1])}
    to_onnx(_JoinedOnly(trained("reader", work)), views, {0: "corners"}, out / "reader.onnx")
