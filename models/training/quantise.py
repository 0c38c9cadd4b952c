"""Runs an ONNX model's hidden convolutions in int8, which is half as fast again. Heads stay in float32."""

from __future__ import annotations

import logging
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from torch import Tensor

import vision.detect.network  # noqa: F401 (it must switch ONNX Runtime's telemetry off before the import)
from vision.geometry import Array

# isort: split
import onnxruntime
from onnxruntime import quantization

_BETWEEN_CONVOLUTIONS = ("Relu", "Add", "Concat", "Resize", "Split")


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inputs: list[dict[str, Tensor]]) -> None:
        self._inputs = (
            {name: tensor.contiguous().numpy() for name, tensor in each.items()} for each in inputs
        )

    def get_next(self) -> dict[str, Array] | None:
        return next(self._inputs, None)


def _left_in_float(model: onnx.ModelProto) -> list[str]:
    """Every node but the convolutions that an activation follows, and what lies between those."""
    activated = {node.input[0] for node in model.graph.node if node.op_type == "Relu"}
    maps: set[str] = set()
    others = []
    for node in model.graph.node:
        follows = node.op_type in _BETWEEN_CONVOLUTIONS and node.input[0] in maps
        if (node.op_type == "Conv" and node.output[0] in activated) or follows:
            maps.update(node.output)
        else:
            others.append(node.name)
    return others


def _store_as_halves(model: onnx.ModelProto) -> None:
    """Halve the file. ONNX Runtime folds the casts away on loading, and computes in float32 as before."""
    for tensor in model.graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > 10_000:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(
                0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )


def quantise(source: Path, samples: list[dict[str, Tensor]], path: Path) -> None:
    """`samples` are typical inputs, from which the range of each activation is taken."""
    partial, options = path.with_suffix(".partial"), onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(partial)
    onnxruntime.InferenceSession(str(source), options)
    logging.disable(logging.WARNING)  # It would advise the pre-processing that was just done.
    quantization.quantize_static(
        partial,
        partial,
        _Samples(samples),
        per_channel=True,
        reduce_range=True,  # Processors without VNNI would overflow on full-range weights.
        activation_type=quantization.QuantType.QUInt8,
        op_types_to_quantize=["Conv", *_BETWEEN_CONVOLUTIONS],
        nodes_to_exclude=_left_in_float(onnx.load(partial)),
    )
    logging.disable(logging.NOTSET)
    model = onnx.load(partial)
    _store_as_halves(model)
    for node in model.graph.node:
        node.doc_string = ""  # PyTorch notes the path of its source file there.
    onnx.save(model, partial)
    partial.replace(path)
