"""ONNX Runtime on the device that was asked for, fed in batches that fit."""

import ctypes
import importlib.util
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Floats, Ids, Offsets
from lexicon._errors import LexiconError, install_hint, needs_extra
from lexicon._model.file import ModelFile

_CUDA = "CUDAExecutionProvider"
# TF32 would break parity with torch, and cuDNN's default search is slow on each new shape.
_CUDA_OPTIONS = {"use_tf32": "0", "cudnn_conv_algo_search": "HEURISTIC"}
_BATCH_TOKENS = {"cpu": 1 << 12, "cuda": 1 << 18}
_OUT_OF_MEMORY = ("failed to allocate", "out of memory", "alloc_failed", "bad_alloc")


class CudaUnavailableError(LexiconError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"cannot run on CUDA: {reason}; or use `device='cpu'`")


def cuda_is_worth_trying() -> bool:
    """Spares machines without a driver the import of ONNX Runtime."""
    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    return "onnxruntime" in sys.modules or importlib.util.find_spec("onnxruntime") is not None


def _first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0][:300]


def bucket_width(length: int, narrowest: int = 8) -> int:
    """Two widths to each doubling: few shapes, and at most a third of a row is padding."""
    step = max(1 << max((length - 1).bit_length() - 2, 0), narrowest)
    return max(-(-length // step), 1) * step


class Session:
    def __init__(self, model: ModelFile, device: str) -> None:
        with needs_extra("gpu" if device == "cuda" else "cpu", f"the onnx engine on {device}"):
            import onnxruntime

        self.description = f"onnx on {device}"
        self.batch_tokens = _BATCH_TOKENS[device]
        self._model_name, self._device = model.name, device
        providers: list[Any] = ["CPUExecutionProvider"]
        if device == "cuda":
            if _CUDA not in onnxruntime.get_available_providers():
                raise CudaUnavailableError(
                    "this ONNX Runtime is built for the CPU; uninstall onnxruntime and "
                    + install_hint("gpu")
                )
            providers.insert(0, (_CUDA, _CUDA_OPTIONS))
        options = onnxruntime.SessionOptions()
        # Our threads run whole batches side by side, so that their number cannot change a sum.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            # ONNX Runtime prints its complaints to standard output, where the CSV goes.
            with redirect_stdout(StringIO()):
                if device == "cuda":
                    onnxruntime.preload_dlls()
                self._session = onnxruntime.InferenceSession(model.content, options, providers)
        except Exception as error:
            if device == "cuda":
                raise CudaUnavailableError(_first_line(error)) from error
            raise self._failure(error) from error
        self._session.disable_fallback()
        # It lists CUDA even where CUDA cannot start, and then quietly runs on the CPU.
        if device == "cuda" and _CUDA not in self._session.get_providers():
            raise CudaUnavailableError(
                "ONNX Runtime found no GPU with a working driver, CUDA and cuDNN; check nvidia-smi"
            )

    def _failure(self, error: Exception) -> LexiconError:
        return LexiconError(
            f"ONNX Runtime cannot run {self._model_name} ({_first_line(error)}); "
            "try `engine='native'`"
        )

    def _run_batch(
        self, outputs: Sequence[str], ids: NDArray[np.int64], lengths: Offsets, more: Floats | None
    ) -> list[NDArray[np.float32]]:
        if more is not None:
            # A binding cannot take an input that has a default.
            return list(
                self._session.run(outputs, {"ids": ids, "lengths": lengths, "vectors": more})
            )
        # Each call has its own binding, so that one thread copies while another's batch runs.
        binding = self._session.io_binding()
        binding.bind_cpu_input("ids", ids)
        binding.bind_cpu_input("lengths", lengths)
        for name in outputs:
            binding.bind_output(name, self._device)
        self._session.run_with_iobinding(binding)
        return list(binding.copy_outputs_to_cpu())

    def run(
        self,
        outputs: Sequence[str],
        ids: Ids,
        starts: Offsets,
        lengths: Offsets,
        more: Floats | None = None,
    ) -> Iterator[tuple[NDArray[np.intp], list[NDArray[np.float32]]]]:
        """Runs stretches of `ids`, and yields the indices of each batch with its outputs."""
        widths = np.array([bucket_width(length) for length in lengths.tolist()])
        for width in np.unique(widths).tolist():
            waiting = np.flatnonzero(widths == width)
            while len(waiting):
                batch = waiting[: max(self.batch_tokens // width, 1)]
                # cuDNN plans each shape anew, so the rows too come in few counts.
                count = bucket_width(len(batch), 1) if self._device == "cuda" else len(batch)
                rows, row_lengths = np.zeros((count, width), np.int64), np.zeros(count, np.int64)
                row_lengths[: len(batch)] = lengths[batch]
                inside = np.arange(width) < lengths[batch, None]
                rows[: len(batch)][inside] = ids[(starts[batch, None] + np.arange(width))[inside]]
                try:
                    results = self._run_batch(outputs, rows, row_lengths, more)
                except Exception as error:
                    if len(batch) == 1 or not any(s in str(error).lower() for s in _OUT_OF_MEMORY):
                        raise self._failure(error) from error
                    self.batch_tokens = len(batch) * width // 2
                    continue
                yield batch, [result[: len(batch)] for result in results]
                waiting = waiting[len(batch) :]
