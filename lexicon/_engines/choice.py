from collections.abc import Callable
from typing import get_args

from lexicon._base.arguments import ArgumentError, check_choice
from lexicon._base.choices import Device, EngineName
from lexicon._base.progress import current_progress
from lexicon._engines.engine import Engine
from lexicon._engines.native import NativeCam2, NativeDcnn, NativeScoped
from lexicon._engines.onnx import OnnxCam2, OnnxDcnn, OnnxScoped
from lexicon._engines.runtime import CudaUnavailableError, cuda_is_worth_trying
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


def _cuda_can_win(model: ModelFile, engine: EngineName) -> bool:
    """Only feeding a GPU with a CAM²'s batches takes longer than its whole native kernel does."""
    return engine == "onnx" or (engine == "auto" and model.card.architecture == "dcnn")


def start_engine(model: ModelFile, engine: EngineName, device: Device) -> Engine:
    native, onnx = _ENGINES["scoped" if model.is_scoped else model.card.architecture]
    with model.checking():
        if device == "cuda":
            return onnx(model, "cuda")
        if device == "auto" and _cuda_can_win(model, engine) and cuda_is_worth_trying():
            try:
                return onnx(model, "cuda")
            except CudaUnavailableError as error:
                current_progress().note(f"Running on the CPU; {error}")
        return onnx(model, "cpu") if engine == "onnx" else native(model)
