"""`lexicon train`: from labelled files to a model file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexicon._choices import Device, Precision, Segmenter
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.documents import documents_of
from lexicon._corpus.labels import LabelOptions
from lexicon._errors import LexiconError
from lexicon._evaluation.metrics import Figures, classification
from lexicon._output import check_output
from lexicon._pipeline.runner import thread_count
from lexicon._progress import Progress
from lexicon._tokenizer import Tokenizer
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import read_examples
from lexicon._training.settings import Settings, tokenizer_for
from lexicon._training.trainer import Trainer, torch_device
from lexicon.export._convert import check_exportable, write_model

_SHAPE = ("architecture", "variant", "heights", "filters", "top_k", "vector_size")


@dataclass(frozen=True)
class Request:
    chosen: dict[str, Any]  # The settings that the user named.
    preset: str | None = None
    tokenizer: Segmenter | None = None
    vectors: Sequence[Path] = ()
    init: Path | None = None
    device: Device = "auto"
    threads: int | None = None


def _settings(request: Request, init: Checkpoint | None) -> tuple[Settings, Tokenizer]:
    if not init:
        tokenizer = tokenizer_for(request.preset, request.tokenizer or "words")
        return Settings.of(request.preset, **request.chosen), tokenizer
    shape = {name: getattr(init.settings, name) for name in _SHAPE}
    tokenizer = init.card.tokenizer
    if (
        request.vectors
        or request.tokenizer not in (None, tokenizer.segmenter)
        or any(request.chosen.get(name, value) != value for name, value in shape.items())
    ):
        raise LexiconError(
            "--init fixes the network's shape, vectors and tokenizer; leave those options out"
        )
    return Settings.of(request.preset, **request.chosen | shape), tokenizer


def checkpoint_path(output: Path) -> Path:
    return output.with_name(output.name.removesuffix(".onnx") + ".checkpoint")


class TrainingJob:
    """Whatever can be refused is refused before the first epoch."""

    def __init__(
        self,
        corpus: Corpus,
        options: LabelOptions,
        request: Request,
        output: Path | None,
        precision: Precision,
        progress: Progress,
    ) -> None:
        documents = documents_of(corpus, progress)
        if output:
            inputs = [*documents.paths, *request.vectors, *filter(None, [request.init])]
            check_output(output, inputs)
            check_output(checkpoint_path(output), inputs)
        device, threads = torch_device(request.device), thread_count(request.threads)
        init = Checkpoint.load(request.init) if request.init else None
        settings, tokenizer = _settings(request, init)
        if output:
            check_exportable(settings.architecture, precision)
        self._examples, labels = read_examples(documents, tokenizer, options, progress)
        self._trainer = Trainer(
            settings, tokenizer, labels.names, progress, device, threads, request.vectors, init
        )
        self._precision = precision

    def cross_validate(self, folds: int) -> Figures:
        logits = self._trainer.cross_validate(self._examples, folds)
        return {"folds": folds, **classification(logits, self._examples.positive)}

    def write_model(self, output: Path, resume: bool) -> None:
        checkpoint = replace(self._trainer, path=checkpoint_path(output)).train(
            self._examples, resume
        )
        difference = write_model(checkpoint, output, self._precision)
        self._trainer.progress.note(
            f"Wrote {output}; it differs from torch by at most {difference:.0e}"
        )
