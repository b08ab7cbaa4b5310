"""Export a training checkpoint as one self-contained ONNX model. Needs the `train` extra."""

from pathlib import Path as _Path

from lexicon._corpus.corpus import PathLike as _PathLike
from lexicon._errors import needs_extra as _needs_extra
from lexicon._output import atomic_write as _atomic_write
from lexicon._output import check_output as _check_output

__all__ = ["export"]


def export(checkpoint: _PathLike, output: _PathLike, *, quantize: bool = False) -> float:
    """Write the model, and return the largest difference found between it and torch.

    `quantize` stores the word vectors in eight bits, for a file about a quarter the size.
    """
    _check_output(_Path(output), [_Path(checkpoint)])
    with _needs_extra("train", "export"):
        from lexicon._training.checkpoint import Checkpoint
        from lexicon.export._convert import convert

    model, difference = convert(Checkpoint.load(_Path(checkpoint)), quantize)
    with _atomic_write(_Path(output)) as file:
        file.write(model.content)
    return difference
