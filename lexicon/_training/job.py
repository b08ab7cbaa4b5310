"""Training: from labelled documents to a checkpoint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexicon._base.choices import Device, Segmenter
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._base.significance import auc, auc_interval
from lexicon._corpus.documents import Documents
from lexicon._corpus.values.labels import LabelOptions, Labels
from lexicon._evaluation.metrics import classification
from lexicon._evaluation.results import Evaluation
from lexicon._model.tokenizer import PACKAGED, Tokenizer
from lexicon._running.runner import thread_count
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples, read_examples
from lexicon._training.fine_tuning import Base
from lexicon._training.networks.settings import Settings, tokenizer_for
from lexicon._training.pretrained import Pretrained, names_pretrained
from lexicon._training.subwords import with_subwords
from lexicon._training.trainer import Trainer, torch_device

_SHAPE = ("architecture", "variant", "heights", "filters", "top_k", "vector_size", "scoped")
_OF_A_NEW_NETWORK = (*_SHAPE, "pieces", "min_count", "vocabulary_size")
_FEWEST_FOR_AN_AUC = 5  # Of each class.
_FINE_TUNING: dict[str, Any] = {
    "scoped": True,
    "vector_size": 32,
    "learning_rate": 0.002,
    "vector_rate": 1.0,
    "dropout": 0.2,
    "word_dropout": 0.2,
}


@dataclass(frozen=True)
class Request:
    chosen: dict[str, Any]  # The settings that the user named.
    preset: str | None = None
    tokenizer: Segmenter | None = None
    vectors: Sequence[Path] = ()
    init: Path | None = None
    device: Device = "auto"
    threads: int | None = None

    @property
    def fine_tunes(self) -> bool:
        """Unless something shapes a network, or names another start."""
        shapes = (
            self.preset or self.tokenizer or not self.chosen.keys().isdisjoint(_OF_A_NEW_NETWORK)
        )
        return not (shapes or self.vectors or self.init)


def _settings(request: Request, init: Checkpoint | None) -> tuple[Settings, Tokenizer]:
    if request.fine_tunes:
        return Settings.of(**_FINE_TUNING | request.chosen), PACKAGED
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
        self._documents, self._options, self._request = documents, options, request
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

    @cached_property
    def _base(self) -> Base | None:
        return Base.for_corpus(self._labelled[0]) if self._request.fine_tunes else None

    def _candidates(self) -> list[tuple[Trainer, Examples]]:
        """Where the packaged model tells little of the labels, a new network is tried as well."""
        (examples, labels), base = self._labelled, self._base
        trainer = replace(self._trainer, label_names=labels.names)
        if not self._request.fine_tunes:
            return [(trainer, examples)]
        found = [(replace(trainer, init=base.start), examples)] if base else []
        if not (base and base.reads_the_labels):
            settings = Settings.of(**self._request.chosen)
            found.append((replace(trainer, settings=settings), examples.without_punctuation()))
        return found

    def cross_validate(self, folds: int) -> Evaluation:
        examples, _ = self._labelled
        polar = ~examples.neutral
        tried = [trainer.cross_validate(own, folds)[polar] for trainer, own in self._candidates()]
        logits = max(tried, key=lambda each: auc(each, examples.positive[polar]) or 0)
        return Evaluation(folds=folds, **classification(logits, examples.positive[polar]))

    def _finished(self, trainer: Trainer, trained: Checkpoint) -> Checkpoint:
        if self._base and trainer.init:
            return self._base.finished(trained)
        if trainer.pretrained:
            return replace(trained, carried=trainer.pretrained.carried())
        if trainer.init and "fine_tuned_from" in (earlier := trainer.init.card).training:
            kept = {
                k: v
                for k, v in earlier.training.items()
                if k in ("fine_tuned_from", "words_of_a_language")
            }
            card = replace(
                earlier,
                labels=trained.card.labels,
                calibration=trained.card.calibration,
                training=trained.card.training | kept,
            )
            return replace(trained, card=card, carried=trainer.init.carried)
        if trainer.init and "pieces.likelihoods" in trainer.init.carried:
            return replace(trained, carried=trainer.init.carried)
        return with_subwords(trained) if trainer.settings.pieces else trained

    def _tell_figures(self, trained: Checkpoint) -> None:
        _, held_out = self._labelled[0].split(self.settings.validation, self.settings.seed)
        sizes = np.bincount(held_out.positive[~held_out.neutral], minlength=2).tolist()

        def told(area: float) -> str:
            return "{:.3f} (95% interval: {:.2f} to {:.2f})".format(
                area, *auc_interval(area, *sizes)
            )

        if (own := trained.card.training["validation_auc"]) is None:
            return
        said = f"On the {sum(sizes):,} held-out documents, the AUC is {told(own)}"
        if self._base:
            said += f"; the packaged model's is {told(self._base.auc(held_out) or 0)}"
        if min(sizes) < _FEWEST_FOR_AN_AUC:
            said = (
                f"The {sum(sizes):,} held-out documents are too few for an AUC; "
                "`folds` judges on all"
            )
        self._trainer.progress.note(f"{said}.")

    def train(self, checkpoint: Path | None, resume: bool) -> Checkpoint:
        candidates = self._candidates()
        path = checkpoint if len(candidates) == 1 else None
        tried = [(t, replace(t, path=path).train(own, resume)) for t, own in candidates]
        trained = self._finished(
            *min(tried, key=lambda each: each[1].card.training["validation_loss"] or 0)
        )
        if checkpoint and (trained.carried or not path):
            trained.save(checkpoint)
        self._tell_figures(trained)
        return trained
