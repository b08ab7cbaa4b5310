from contextlib import suppress
from typing import Literal, get_args

from lexicon._engines.engine import Engine
from lexicon._engines.native import NativeCam2
from lexicon._engines.onnx import OnnxCam2
from lexicon._engines.session import CudaUnavailableError, cuda_is_worth_trying
from lexicon._errors import LexiconError
from lexicon._model.model import Model

EngineName = Literal["auto", "native", "onnx"]
Device = Literal["auto", "cpu", "cuda"]


def start_engine(model: Model, engine: EngineName, device: Device) -> Engine:
    if engine not in get_args(EngineName) or device not in get_args(Device):
        raise LexiconError("engine must be auto, native or onnx, and device auto, cpu or cuda")
    if engine == "native" and device == "cuda":
        raise LexiconError("the native engine runs on the CPU; use --engine onnx for CUDA")
    with model.checking():
        if device == "cuda":
            return OnnxCam2(model, "cuda")
        if device == "auto" and engine != "native" and cuda_is_worth_trying():
            with suppress(CudaUnavailableError):
                return OnnxCam2(model, "cuda")
        return OnnxCam2(model, "cpu") if engine == "onnx" else NativeCam2(model)
