"""Export a training checkpoint as one ONNX model, or a model as a bundle for other services."""

import typing as _typing

from lexicon._base import arguments as _arguments
from lexicon._base import choices as _choices
from lexicon._base import errors as _errors
from lexicon._dictionary import replacing as _replacing

if _typing.TYPE_CHECKING:
    from lexicon._corpus import documents as _documents

__all__ = ["bundle", "export"]


def export(
    checkpoint: _choices.PathLike,
    output: _choices.PathLike,
    *,
    precision: _choices.Precision = "float32",
    force: bool = False,
) -> float:
    """Write the model, and return the largest difference found between it and torch.

    "int8" stores the word vectors in eight bits. "float16" also computes in half precision.
    It needs the `train` extra.

    >>> lexicon.export.export("cam2.checkpoint", "small.onnx", precision="int8")  # doctest: +SKIP
    """
    source = _arguments.path_of("checkpoint", checkpoint)
    target = _arguments.path_of("output", output)
    _replacing.check_outputs([target], [source], force)
    with _errors.needs_extra("train", "export"):
        from lexicon._training.checkpoint import Checkpoint
        from lexicon.export._convert import write_model

    return write_model(Checkpoint.load(source), target, precision)


def bundle(
    model: _choices.PathLike | None,
    folder: _choices.PathLike,
    *,
    check: "_documents.CorpusLike | None" = None,
    force: bool = False,
) -> float:
    """Write model.onnx, tokenizer.json and a page, with which a service scores raw text.

    model: an .onnx model, or None for the packaged English one.
    check: the documents on which it is compared with our own engine. The share of them that get
        the same label is returned. By default they are drawn from the model's words.
    force: also replace files of these names that are no bundle's.

    >>> lexicon.export.bundle(None, "service", check="examples/reviews.csv") > 0.97
    True
    """
    from lexicon._base.progress import current_progress
    from lexicon._corpus.documents import documents_of
    from lexicon._model.file import ModelFile
    from lexicon.export._bundle import write_bundle

    file = ModelFile.load(_arguments.optional_path("model", model))
    checked = None if check is None else documents_of(check, current_progress())
    return write_bundle(file, _arguments.path_of("folder", folder), checked, force)
