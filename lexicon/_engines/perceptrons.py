"""A file of small two-layer networks, on either engine."""

from functools import cache
from pathlib import Path

import numpy as np

from lexicon._base.arrays import Floats, Numbers
from lexicon._base.choices import Device, EngineName
from lexicon._engines.runtime import failure, start_session
from lexicon._model.card import parse_versioned
from lexicon._model.file import METADATA_KEY
from lexicon._model.onnx_file import read_onnx

FORMAT = 1


class NativePerceptrons:
    def __init__(self, path: Path) -> None:
        metadata, self.tensors = read_onnx(path.read_bytes())
        parse_versioned(metadata[METADATA_KEY], FORMAT, path.name)

    def run(self, name: str, inputs: Floats) -> Numbers:
        own = self.tensors
        hidden = (inputs.astype(np.float64) @ own[f"{name}.0"] + own[f"{name}.0.bias"]).clip(0)
        return np.asarray(hidden @ own[f"{name}.1"] + own[f"{name}.1.bias"])


class OnnxPerceptrons(NativePerceptrons):
    def __init__(self, path: Path, device: str) -> None:
        super().__init__(path)
        self._name, self._device = path.name, device
        self._session = start_session(path.read_bytes(), path.name, device)
        # One graph holds them all, and each needs an input.
        inputs = self._session.get_inputs()
        self._idle = {each.name: np.zeros((1, each.shape[1]), np.float32) for each in inputs}

    def run(self, name: str, inputs: Floats) -> Numbers:
        given = self._idle | {f"{name}.in": inputs.astype(np.float32)}
        try:
            return np.asarray(self._session.run([f"{name}.out"], given)[0], np.float64)
        except Exception as error:
            raise failure(error, self._name, self._device) from error


@cache
def start_perceptrons(path: Path, engine: EngineName, device: Device) -> NativePerceptrons:
    """They read each distinct word once, which is too little work to be worth a GPU unasked."""
    if device == "cuda" or engine == "onnx":
        return OnnxPerceptrons(path, "cuda" if device == "cuda" else "cpu")
    return NativePerceptrons(path)
