"""The packaged graphs, built at each precision, against the torch modules that they were exported from."""

from functools import cache

import numpy as np
import pytest
import torch

from models.engine import Engine
from models.requests import ComparativeRequest, MultiRequest
from models.runtime.options import PACKAGED_WEIGHTS, RuntimeOptions
from models.runtime.store import prepare
from models.training.export import load_network, sample_calls

TOLERANCE = {"float32": 1e-4, "float16": 0.01, "int8": 0.2}
"""The most that an output may differ from torch's, as a share of its norm. The inputs are random tokens."""
SMALLEST_NORM = 0.01
"""The copy gate can be almost shut, and ONNX Runtime's sigmoid is exact only to about 1e-7."""


@cache
def references(name):
    torch.manual_seed(0)
    network = load_network(PACKAGED_WEIGHTS / name)
    with torch.no_grad():  # With other lengths than the graphs were traced with.
        return [(call, getattr(network, call.method)(*call.arguments)) for call in sample_calls(network, 7)]


@pytest.fixture(scope="module")
def options(model_dir, tmp_path_factory):
    others = tmp_path_factory.mktemp("models")
    return lambda precision: RuntimeOptions(
        model_dir=model_dir if precision == "int8" else others, device="cpu", precision=precision, threads=1
    )


@pytest.mark.parametrize("precision", TOLERANCE)
def test_onnx_agrees_with_torch(options, precision):
    for name, built in prepare(options(precision)).items():
        for call, wanted in references(name):
            got = built.session(call.method).run(*(argument.numpy() for argument in call.arguments))
            for ours, theirs in zip(got, [wanted] if torch.is_tensor(wanted) else wanted, strict=True):
                open_ = theirs.numpy() > -1000  # Not masked.
                size = max(np.linalg.norm(theirs.numpy()[open_]), SMALLEST_NORM)
                error = np.linalg.norm((ours - theirs.numpy())[open_]) / size
                assert error < TOLERANCE[precision], (name, call.method)


def test_the_float16_graphs_of_the_gpu_serve_both_routes(options, engine):
    papers = [
        {"id": "a", "abstract": "We propose a sparse trigram index for code search."},
        {"id": "b", "abstract": "We train a dense encoder that ranks whole functions for code search."},
    ]
    multi = MultiRequest(papers=papers)
    comparative = ComparativeRequest(
        citation="Unlike them, we train nothing.", citing=papers[0], cited=papers[1:]
    )
    half = Engine(options("float16"))
    assert half.multi(multi).summary == engine.multi(multi).summary
    assert half.comparative(comparative).summary == engine.comparative(comparative).summary
