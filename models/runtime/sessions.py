"""The one place that opens ONNX Runtime sessions, checks their provider and runs them."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from models.errors import ModelError
from models.runtime.arrays import Array
from models.runtime.options import Precision, RuntimeOptions, available_cores
from models.runtime.run import current_run

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and read at import.

import onnxruntime as ort

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
Held = Any
"""An `OrtValue`: a tensor that stays on the session's device between calls."""

_FLOATS = {"tensor(float)": np.float32, "tensor(float16)": np.float16}
_OUT_OF_MEMORY = ("out of memory", "failed to allocate", "alloc_failed", "bad_alloc", "available memory of")
_FATAL_ONLY = 4
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backend:
    device: str
    precision: Precision
    threads: int


def choose_backend(options: RuntimeOptions) -> Backend:
    obstacle = None if options.device == "cpu" else _gpu_obstacle()
    if obstacle and options.device == "cuda":
        raise ModelError("no_gpu", f"The device is set to cuda, but no GPU can be used: {obstacle}")
    if obstacle:
        _log.info("Running on the CPU, since no GPU can be used: %s", obstacle)
    device = "cpu" if obstacle or options.device == "cpu" else "cuda"
    return Backend(device, options.precision or ("int8" if device == "cpu" else "float16"), options.threads)


@cache
def _gpu_obstacle() -> str | None:
    """CUDA is listed as available even with no GPU, so only opening a session tells."""
    if CUDA not in ort.get_available_providers():
        return "this platform's build of ONNX Runtime has no CUDA provider."
    if not any(Path(node).exists() for node in ("/dev/nvidiactl", "/dev/dxg")):
        return "no NVIDIA driver is visible to this process."
    ort.preload_dlls()
    try:
        Session(_gather_graph("float32"), Backend("cuda", "float32", 1))
    except Exception as error:
        return f"{error} The `gpu` extra installs CUDA 13 and cuDNN 9."
    return None


class Session:
    def __init__(self, model: Path | bytes, backend: Backend) -> None:
        options = ort.SessionOptions()
        options.log_severity_level = _FATAL_ONLY
        options.enable_mem_pattern = False  # Shapes change with every call.
        options.intra_op_num_threads = backend.threads or available_cores()
        # Each session has its own threads, which must not spin while another session works.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        wanted = CUDA if backend.device == "cuda" else CPU
        self._session = ort.InferenceSession(model, options, [wanted], enable_fallback=False)
        self._session.disable_fallback()
        self.provider: str = self._session.get_providers()[0]
        if self.provider != wanted:
            raise ModelError("no_gpu", "ONNX Runtime could not start its CUDA provider.")
        self._device = backend.device
        self._floats = np.float16 if backend.precision == "float16" else np.float32
        self._inputs = [(port.name, _FLOATS.get(port.type)) for port in self._session.get_inputs()]
        self._outputs = [port.name for port in self._session.get_outputs()]

    def hold(self, array: Array) -> Held:
        """Put floats on the device once, for an input that many calls share."""
        return ort.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(array, self._floats), self._device)

    def run(self, *inputs: Array | Held, fetch: int | None = None) -> list[Any]:
        """The first `fetch` outputs, or all, come back as float32 arrays, and the rest as `Held`."""
        fetch = len(self._outputs) if fetch is None else fetch
        binding, options = self._session.io_binding(), ort.RunOptions()
        options.log_severity_level = _FATAL_ONLY
        bound = []  # The binding does not keep its arrays alive.
        try:
            for (name, dtype), value in zip(self._inputs, inputs, strict=True):
                if isinstance(value, np.ndarray):
                    bound.append(np.ascontiguousarray(value, dtype))
                    binding.bind_cpu_input(name, bound[-1])
                else:
                    binding.bind_ortvalue_input(name, value)
            for number, name in enumerate(self._outputs):
                binding.bind_output(name, "cpu" if number < fetch else self._device)
            with current_run().native_call(lambda: setattr(options, "terminate", True)):
                self._session.run_with_iobinding(binding, options)
        except Exception as error:
            if any(sign in str(error).lower() for sign in _OUT_OF_MEMORY):
                memory = "GPU memory" if self._device == "cuda" else "memory"
                advice = "Send fewer or shorter papers, or run fewer workers on this device."
                raise ModelError("out_of_memory", f"The job ran out of {memory}. {advice}") from error
            raise
        outputs = binding.get_outputs()
        return [*(np.array(value.numpy(), np.float32) for value in outputs[:fetch]), *outputs[fetch:]]


class RowSelector:
    """Keeps some rows of four-dimensional `Held` tensors, without bringing them back from the device."""

    def __init__(self, backend: Backend) -> None:
        graph = _gather_graph("float16" if backend.precision == "float16" else "float32")
        self._session = Session(graph, Backend(backend.device, backend.precision, 1))

    def __call__(self, tensors: Sequence[Held], rows: Array) -> list[Held]:
        return [self._session.run(tensor, rows, fetch=0)[0] for tensor in tensors]


def _gather_graph(dtype: str) -> bytes:
    from onnx import parser

    kind = {"float32": "float", "float16": "float16"}[dtype]
    signature = f"({kind}[a,b,c,d] all, int64[e] rows) => ({kind}[e,b,c,d] kept)"
    text = f'<ir_version: 10, opset_import: ["" : 20]> rows {signature} {{ kept = Gather(all, rows) }}'
    return bytes(parser.parse_model(text).SerializeToString())
