"""A float32 graph in int8 for a CPU, or in float16 for a GPU."""

import logging
import re
import tempfile
from pathlib import Path

import onnx

import models.runtime.sessions  # noqa: F401  It switches telemetry off before ONNX Runtime is imported.

_SMALLEST = 100_000
"""Smaller matrices stay in float32: they cost little, and they are the ones that decide labels."""


def to_int8(model: onnx.ModelProto, spared: str | None = None) -> onnx.ModelProto:
    """Weights whose names match the pattern `spared` stay in float32."""
    from onnxruntime.quantization import quantize_dynamic

    large = {
        t.name for t in model.graph.initializer if len(t.dims) == 2 and t.dims[0] * t.dims[1] > _SMALLEST
    }
    products = [node for node in model.graph.node if node.op_type == "MatMul" and node.input[1] in large]
    products = [node for node in products if not (spared and re.search(spared, node.input[1]))]
    nodes = [node.name for node in products]
    if not nodes:
        return model
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "int8.onnx"
        # With all eight bits of a weight, sums overflow on x86 processors that lack VNNI.
        quantize_dynamic(
            model, path, ["MatMul"], per_channel=True, reduce_range=True, nodes_to_quantize=nodes
        )
        return onnx.load(path)


def to_float16(model: onnx.ModelProto) -> onnx.ModelProto:
    """Inputs and outputs become float16 too, so that the decoder's cache is never converted."""
    from onnxruntime.transformers.onnx_model import OnnxModel

    wrapped = OnnxModel(model)
    wrapped.convert_float_to_float16(use_symbolic_shape_infer=False, keep_io_types=False)
    wrapped.topological_sort()
    converted: onnx.ModelProto = wrapped.model
    return converted
