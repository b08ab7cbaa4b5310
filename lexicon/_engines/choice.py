from collections.abc import Callable
from contextlib import suppress
from typing import get_args

from lexicon._arguments import ArgumentError, check_choice
from lexicon._choices import Device, EngineName
from lexicon._engines.engine import Engine
from lexicon._engines.native import NativeCam2, NativeDcnn, NativeScoped
from lexicon._engines.onnx import OnnxCam2, OnnxDcnn, OnnxScoped
from lexicon._engines.session import CudaUnavailableError, cuda_is_worth_trying
from lexicon._model.file import ModelFile

_ENGINES: dict[str, tuple[Callable[[ModelFile], Engine], Callable[[ModelFile, str], Engine]]] = {
    "cam2": (NativeCam2, OnnxCam2),
    "scoped": (NativeScoped, OnnxScoped),
    "dcnn": (NativeDcnn, OnnxDcnn),
}


def check_engine(engine: EngineName, device: Device) -> None:
    check_choice("engine", engine, get_args(EngineName))
    check_choice("device", device, get_args(Device))
    if engine == "native" and device == "cuda":
        raise ArgumentError("the native engine runs on the CPU; use `engine='onnx'` for CUDA")


def start_engine(model: ModelFile, engine: EngineName, device: Device) -> Engine:
    native, onnx = _ENGINES["scoped" if model.is_scoped else model.card.architecture]
    with model.checking():
        if device == "cuda":
            return onnx(model, "cuda")
        if device == "auto" and engine != "native" and cuda_is_worth_trying():
            with suppress(CudaUnavailableError):
                return onnx(model, "cuda")
        return onnx(model, "cpu") if engine == "onnx" else native(model)
