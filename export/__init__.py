"""Export a training checkpoint as one self-contained ONNX model. Needs the `train` extra."""

from lexicon._base import arguments as _arguments
from lexicon._base import choices as _choices
from lexicon._base import errors as _errors
from lexicon._output import files as _output

__all__ = ["export"]


def export(
    checkpoint: _choices.PathLike,
    output: _choices.PathLike,
    *,
    precision: _choices.Precision = "float32",
) -> float:
    """Write the model, and return the largest difference found between it and torch.

    "int8" stores the word vectors in eight bits. "float16" also computes in half precision.

    >>> lexicon.export.export("cam2.checkpoint", "small.onnx", precision="int8")  # doctest: +SKIP
    """
    source = _arguments.path_of("checkpoint", checkpoint)
    target = _arguments.path_of("output", output)
    _output.check_output(target, [source])
    with _errors.needs_extra("train", "export"):
        from lexicon._training.checkpoint import Checkpoint
        from lexicon.export._convert import write_model

    return write_model(Checkpoint.load(source), target, precision)
