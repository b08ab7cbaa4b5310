"""Export a training checkpoint as one self-contained ONNX model. Needs the `train` extra."""

from pathlib import Path as _Path
from typing import get_args as _get_args

from lexicon import _choices, _errors, _output

__all__ = ["export"]


def export(
    checkpoint: _choices.PathLike,
    output: _choices.PathLike,
    *,
    precision: _choices.Precision = "float32",
) -> float:
    """Write the model, and return the largest difference found between it and torch.

    "int8" stores the word vectors in eight bits. "float16" also computes in half precision.
    """
    _errors.check_choice("precision", precision, _get_args(_choices.Precision))
    _output.check_output(_Path(output), [_Path(checkpoint)])
    with _errors.needs_extra("train", "export"):
        from lexicon._training.checkpoint import Checkpoint
        from lexicon.export._convert import write_model

    return write_model(Checkpoint.load(_Path(checkpoint)), _Path(output), precision)
