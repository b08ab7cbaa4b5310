"""A model on ONNX Runtime, fed in batches that fit."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Floats, Ids, Offsets
from lexicon._engines.runtime import failure, start_session
from lexicon._model.file import ModelFile

_BATCH_TOKENS = {"cpu": 1 << 12, "cuda": 1 << 17}
_NARROWEST_ON_CUDA = 32
_OUT_OF_MEMORY = ("failed to allocate", "out of memory", "alloc_failed", "bad_alloc")


def bucket_width(length: int) -> int:
    """Two widths to each doubling: few shapes, and at most a third of a row is padding."""
    step = max(1 << max((length - 1).bit_length() - 2, 0), 8)
    return max(-(-length // step), 1) * step


def _cuda_width(length: int) -> int:
    """cuDNN keeps the plans of eight shapes: the subwords of a CAM²'s documents come in seven."""
    return max(1 << (length - 1).bit_length(), _NARROWEST_ON_CUDA)


class Session:
    def __init__(self, model: ModelFile, device: str) -> None:
        self.description = f"onnx on {device}"
        self.batch_tokens = _BATCH_TOKENS[device]
        self._model_name, self._device = model.name, device
        # Only convolutions go through cuDNN, which plans anew for each shape.
        self._needs_few_shapes = device == "cuda" and not model.is_scoped
        is_half = model.tensors["embedding"].dtype == np.float16
        self._session = start_session(bytes(model.content), model.name, device, is_half)
        if device == "cuda":
            # cuDNN loads only at the first batch, which is then the one to fail.
            outputs, nothing = self._session.get_outputs(), np.zeros(1, np.int64)
            next(self.run([each.name for each in outputs], np.zeros(0, np.int32), nothing, nothing))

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
        is_fixed = self._needs_few_shapes
        widths = np.array(list(map(_cuda_width if is_fixed else bucket_width, lengths.tolist())))
        for width in np.unique(widths).tolist():
            waiting = np.flatnonzero(widths == width)
            while len(waiting):
                room = max(self.batch_tokens // width, 1)
                batch = waiting[:room]
                # A fixed width has one shape. A DCNN's inner shapes follow its longest row, so
                # there is always a spare one of full length.
                count = room + 1 if is_fixed else len(batch)
                rows, row_lengths = (
                    np.zeros((count, width), np.int64),
                    np.full(count, width, np.int64),
                )
                row_lengths[: len(batch)] = lengths[batch]
                inside = np.arange(width) < lengths[batch, None]
                rows[: len(batch)][inside] = ids[(starts[batch, None] + np.arange(width))[inside]]
                try:
                    results = self._run_batch(outputs, rows, row_lengths, more)
                except Exception as error:
                    if room == 1 or not any(s in str(error).lower() for s in _OUT_OF_MEMORY):
                        raise failure(error, self._model_name, self._device) from error
                    self.batch_tokens = min(room, count) * width // 2
                    continue
                yield batch, [result[: len(batch)] for result in results]
                waiting = waiting[len(batch) :]
