"""Trained networks to ONNX files."""

from __future__ import annotations

import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper
from onnxruntime import quantization
from torch import Tensor, nn

from models.training.fit import trained
from models.training.reader import Reader
from vision.geometry import Array


class _ShippedReader(nn.Module):
    """The logits, then the features that taught decks use, each part centred and scaled over sample crops."""

    def __init__(self, reader: Reader, index: Tensor, whole: Tensor) -> None:
        super().__init__()
        self.reader = reader
        with torch.no_grad():
            parts = reader.features(index, whole)
        self.centre = torch.cat([part.mean(0) for part in parts])
        shares = (0.25, 0.6, 0.15)
        spreads = [
            (part.var(0).sum() / share + 1e-6).sqrt() for part, share in zip(parts, shares, strict=True)
        ]
        self.scale = torch.cat(
            [(1 / spread).expand(part.shape[1]) for part, spread in zip(parts, spreads, strict=True)]
        )

    def forward(self, index: Tensor, whole: Tensor) -> Tensor:
        near, coarse, far = self.reader.features(index, whole)
        features = (torch.cat([near, coarse, far], 1) - self.centre) * self.scale
        return torch.cat([self.reader.joined(torch.cat([near, far], 1)), features], 1)


def _store_as_halves(path: Path) -> None:
    """Halve the file. ONNX Runtime folds the casts away on loading, and computes in float32 as before."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > 10_000:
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
    partial.replace(path)


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inputs: list[dict[str, Tensor]]) -> None:
        self._inputs = ({name: tensor.numpy() for name, tensor in each.items()} for each in inputs)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._inputs, None)


def _quantise(path: Path, samples: list[dict[str, Tensor]]) -> None:
    """Run the convolutions in int8, which is half as fast again. Inputs and heads stay in float32."""
    plain, options = path.with_suffix(".partial"), onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(plain)
    onnxruntime.InferenceSession(str(path), options)
    logging.disable(logging.WARNING)  # It would advise the pre-processing that was just done.
    quantization.quantize_static(
        plain,
        plain,
        _Samples(samples),
        per_channel=True,
        reduce_range=True,  # Processors without VNNI would overflow on full-range weights.
        activation_type=quantization.QuantType.QUInt8,
        op_types_to_quantize=["Conv", "Add", "Relu", "Concat", "Resize"],
        nodes_to_exclude=_outside_the_convolutions(onnx.load(plain)),
    )
    logging.disable(logging.NOTSET)
    _store_as_halves(plain)
    plain.replace(path)


def _outside_the_convolutions(model: onnx.ModelProto) -> list[str]:
    """Every node but the hidden convolutions, and the activations, sums and joins that follow them."""
    maps: set[str] = set()
    outside = []
    for node in model.graph.node:
        follows = node.op_type in ("Relu", "Add", "Concat", "Resize") and node.input[0] in maps
        if (node.op_type == "Conv" and node.output[0] != "output") or follows:
            maps.update(node.output)
        else:
            outside.append(node.name)
    return outside


def export(work: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    locator, samples = trained("locator", work)
    images = [{"image": batch[0][:1]} for batch in samples]
    to_onnx(locator, images[0], {1: "height", 2: "width"}, out / "locator.onnx")
    _quantise(out / "locator.onnx", images)
    reader, samples = trained("reader", work)
    assert isinstance(reader, Reader)
    views = [{"index": batch[0], "whole": batch[1]} for batch in samples[:8]]
    shipped = _ShippedReader(reader, *(torch.cat([each[name] for each in views]) for name in views[0]))
    to_onnx(shipped, views[0], {0: "corners"}, out / "reader.onnx")
    _quantise(out / "reader.onnx", views)
