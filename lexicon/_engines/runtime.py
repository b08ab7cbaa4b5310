"""Starting ONNX Runtime on the device that was asked for, or saying why it cannot."""

import ctypes
import importlib
import importlib.util
import os
import re
import sys
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from lexicon._base.errors import LexiconError, install_hint, needs_extra

_CUDA = "CUDAExecutionProvider"
_FATAL_ONLY = 4
# Its messages wrap the reason in places in its source, C++ signatures and the failing call.
_NOISE = re.compile(
    r"\S+\.(cc|cu|h):\d+ [^(]*\(.*?\)( const)?( \[with .*?\])?"
    r"|\[ONNXRuntimeError\] : \d+ : \w+ :|; GPU=.*"
)


class CudaUnavailableError(LexiconError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"cannot run on CUDA: {reason}; or use `device='cpu'`")


def _has_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    return True


def cuda_is_worth_trying() -> bool:
    """Spares machines without a driver the import of ONNX Runtime."""
    return _has_driver() and (
        "onnxruntime" in sys.modules or importlib.util.find_spec("onnxruntime") is not None
    )


def import_runtime(extra: str, purpose: str) -> Any:
    # On Linux it reports to its maker from its import on, unless this is set.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    with needs_extra(extra, purpose):
        runtime = importlib.import_module("onnxruntime")
    runtime.disable_telemetry_events()
    return runtime


def failure(error: Exception, model_name: str, device: str) -> LexiconError:
    reason = " ".join(_NOISE.sub(" ", str(error)).split())
    if device == "cuda":
        return CudaUnavailableError(reason)
    return LexiconError(f"ONNX Runtime cannot run {model_name} ({reason}); try `engine='native'`")


def _cuda_provider(runtime: Any, is_half: bool) -> tuple[str, dict[str, str]]:
    if _CUDA not in runtime.get_available_providers():
        raise CudaUnavailableError(
            "this ONNX Runtime is built for the CPU; uninstall onnxruntime and "
            + install_hint("gpu")
        )
    # TF32 breaks float32's parity with torch, but forbidding it takes the tensor cores from
    # float16 too. cuDNN's default search is slow on each new shape.
    return _CUDA, {"use_tf32": str(int(is_half)), "cudnn_conv_algo_search": "HEURISTIC"}


def start_session(content: bytes, name: str, device: str, is_half: bool = False) -> Any:
    runtime = import_runtime("gpu" if device == "cuda" else "cpu", f"the onnx engine on {device}")
    first = [_cuda_provider(runtime, is_half)] if device == "cuda" else []
    options = runtime.SessionOptions()
    # Our threads run whole batches side by side, so that their number cannot change a sum.
    options.intra_op_num_threads = 1
    options.log_severity_level = _FATAL_ONLY
    try:
        # It prints its complaints to standard output, where the CSV goes.
        with redirect_stdout(StringIO()):
            if first:
                runtime.set_default_logger_severity(_FATAL_ONLY)
                runtime.preload_dlls()
            session = runtime.InferenceSession(
                content, options, [*first, "CPUExecutionProvider"], enable_fallback=0
            )
    except Exception as error:
        raise failure(error, name, device) from error
    session.disable_fallback()
    # It lists CUDA even where its libraries do not load, and then quietly runs on the CPU.
    if first and _CUDA not in session.get_providers():
        raise CudaUnavailableError(
            f"ONNX Runtime could not load CUDA's libraries; {install_hint('gpu')}"
            if _has_driver()
            else "ONNX Runtime found no GPU driver; check nvidia-smi"
        )
    return session
