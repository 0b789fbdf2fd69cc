"""The folder of built models. Each is named for the weights that it was built from, and appears whole."""

import hashlib
import logging
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import get_args
from uuid import uuid4

from filelock import FileLock

from models.errors import ModelError
from models.runtime.bases import WEIGHTS, ModelName
from models.runtime.options import PACKAGED_WEIGHTS, RuntimeOptions
from models.runtime.sessions import Backend, Session, choose_backend

_RECIPE = b"2"
"""Change this when `build` would make other files of the same weights."""
_NAMES: tuple[ModelName, ...] = get_args(ModelName)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Built:
    folder: Path
    version: str
    backend: Backend

    def session(self, graph: str) -> Session:
        try:
            return Session(self.folder / f"{graph}.onnx", self.backend)
        except Exception as error:
            advice = f"If {self.folder} is damaged, delete it and it will be built again."
            raise ModelError("bad_model", f"Could not load a model: {error} {advice}") from error


def prepare(options: RuntimeOptions) -> dict[ModelName, Built]:
    """Build whichever models are missing for this device. With all of them there, it needs no network."""
    backend = choose_backend(options)
    sources = _sources(options.weights_dir)
    return {name: _prepared(name, sources[name], options.model_dir, backend) for name in _NAMES}


def _sources(exported: Path | None) -> dict[ModelName, Path]:
    own = {name: exported / name for name in _NAMES if exported and (exported / name / WEIGHTS).is_file()}
    if exported and not any(exported.glob("*/*.safetensors")):
        raise ModelError("no_weights", f"{exported} holds no model that `scisum export` wrote.")
    if raw := [folder for folder in own.values() if not any(folder.glob("*.onnx"))]:
        raise ModelError("no_weights", f"{raw[0]} has weights and no graphs. Run `scisum export` on it.")
    return {name: PACKAGED_WEIGHTS / name for name in _NAMES} | own


def _prepared(name: ModelName, source: Path, model_dir: Path, backend: Backend) -> Built:
    digest = hashlib.sha256(_RECIPE)
    for path in [source / WEIGHTS, *sorted(source.glob("*.onnx"))]:
        digest.update(path.read_bytes())
    version = digest.hexdigest()[:12]
    folder = model_dir / f"{name}-{version}-{backend.precision}"
    if not folder.is_dir():
        try:
            _build_once(source, folder, backend)
        except OSError as error:
            raise ModelError("build_failed", f"Could not write the models to {model_dir}: {error}") from error
    return Built(folder, version, backend)


def _build_once(source: Path, folder: Path, backend: Backend) -> None:
    from models.runtime.build import build_apart

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if not folder.is_dir():
            _log.info("Building %s. This is done once.", folder)
            for abandoned in folder.parent.glob(f".{folder.name}.*.partial"):
                shutil.rmtree(abandoned, ignore_errors=True)
            # A name of its own, since the build of a killed worker may still be writing.
            partial = folder.with_name(f".{folder.name}.{uuid4().hex}.partial")
            partial.mkdir()
            build_apart(source, partial, backend.precision)
            partial.rename(folder)
