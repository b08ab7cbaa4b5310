"""Training: from labelled documents to a checkpoint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lexicon._base.choices import Device, Segmenter
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.values.labels import LabelOptions, Labels
from lexicon._evaluation.metrics import classification
from lexicon._evaluation.results import Evaluation
from lexicon._model.tokenizer import PACKAGED, Tokenizer
from lexicon._running.runner import thread_count
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples, read_examples
from lexicon._training.networks.settings import Settings, tokenizer_for
from lexicon._training.pretrained import Pretrained, names_pretrained
from lexicon._training.subwords import with_subwords
from lexicon._training.trainer import Trainer, torch_device

_SHAPE = ("architecture", "variant", "heights", "filters", "top_k", "vector_size", "scoped")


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
        settings = Settings.of(request.preset, **request.chosen)
        return settings, tokenizer_for(
            request.preset, request.tokenizer or "words", settings.scoped
        )
    shape = {name: getattr(init.settings, name) for name in _SHAPE}
    tokenizer = init.card.tokenizer
    if (
        request.vectors
        or request.tokenizer not in (None, tokenizer.segmenter)
        or any(request.chosen.get(name, value) != value for name, value in shape.items())
    ):
        raise LexiconError(
            "`init` fixes the network's shape, vectors and tokenizer; leave those options out"
        )
    return Settings.of(request.preset, **request.chosen | shape), tokenizer


def checkpoint_path(output: Path) -> Path:
    return output.with_name(output.name.removesuffix(".onnx") + ".checkpoint")


class TrainingJob:
    """It reads the documents only when it must, so that all else can be refused before."""

    def __init__(
        self, documents: Documents, options: LabelOptions, request: Request, progress: Progress
    ) -> None:
        self.inputs = [*documents.paths, *request.vectors, *filter(None, [request.init])]
        device, threads = torch_device(request.device), thread_count(request.threads)
        init = Checkpoint.load(request.init) if request.init else None
        self.settings, tokenizer = _settings(request, init)
        self._documents, self._options = documents, options
        self._trainer = Trainer(
            self.settings, tokenizer, {}, progress, device, threads, request.vectors, init
        )
        if names_pretrained(request.vectors):
            if self.settings.variant not in ("static", "non-static"):
                raise LexiconError("the multilingual vectors need `variant='static'` or non-static")
            tokenizer = replace(PACKAGED, segmenter=request.tokenizer or PACKAGED.segmenter)
            self._trainer = replace(
                self._trainer, tokenizer=tokenizer, vector_files=(), pretrained=Pretrained()
            )

    @cached_property
    def _labelled(self) -> tuple[Examples, Labels]:
        trainer = self._trainer
        return read_examples(
            self._documents,
            trainer.tokenizer,
            self._options,
            trainer.progress,
            self.settings.scoped,
        )

    def cross_validate(self, folds: int) -> Evaluation:
        examples, _ = self._labelled
        logits = self._trainer.cross_validate(examples, folds)
        polar = ~examples.neutral
        return Evaluation(folds=folds, **classification(logits[polar], examples.positive[polar]))

    def train(self, checkpoint: Path | None, resume: bool) -> Checkpoint:
        examples, labels = self._labelled
        trainer = replace(self._trainer, label_names=labels.names, path=checkpoint)
        trained = trainer.train(examples, resume)
        if trainer.pretrained:
            trained = replace(trained, carried=trainer.pretrained.carried())
        elif trainer.init and "pieces.likelihoods" in trainer.init.carried:
            trained = replace(trained, carried=trainer.init.carried)
        elif self.settings.pieces:
            trained = with_subwords(trained)
        if checkpoint and trained.carried:
            trained.save(checkpoint)
        return trained
