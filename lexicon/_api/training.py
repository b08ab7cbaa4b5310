"""The functions that need torch. They import it only when they are called."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexicon._api.model import Model, ModelLike, loaded
from lexicon._base.arguments import ArgumentError, check_count, optional_path, path_of
from lexicon._base.choices import Architecture, BestRating, Device, PathLike, Precision, Segmenter
from lexicon._base.errors import needs_extra
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, documents_of
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.replacing import check_outputs
from lexicon._evaluation.results import Evaluation

if TYPE_CHECKING:
    from lexicon._training.checkpoint import Checkpoint
    from lexicon._training.job import TrainingJob


def training_job(
    corpus: CorpusLike,
    *,
    labels: Iterable[object] | None = None,
    positive: str | None = None,
    negative_max: float | None = None,
    positive_min: float | None = None,
    best_rating: BestRating | None = None,
    arch: Architecture | None = None,
    preset: str | None = None,
    tokenizer: Segmenter | None = None,
    vectors: PathLike | Sequence[PathLike] = (),
    init: PathLike | None = None,
    device: Device = "auto",
    threads: int | None = None,
    **settings: Any,
) -> TrainingJob:
    with needs_extra("train", "training"):
        from lexicon._training.job import Request, TrainingJob

    chosen = {k: v for k, v in ({"architecture": arch} | settings).items() if v is not None}
    files = [vectors] if isinstance(vectors, str | os.PathLike) else vectors
    paths, start = [path_of("vectors", file) for file in files], optional_path("init", init)
    progress, options = (
        current_progress(),
        LabelOptions(positive, negative_max, positive_min, best_rating),
    )
    request = Request(chosen, preset, tokenizer, paths, start, device, threads)
    return TrainingJob(documents_of(corpus, progress, labels), options, request, progress)


def _exported(checkpoint: Checkpoint, precision: Precision, output: Path | None) -> Model:
    from lexicon.export._convert import convert

    file, difference = convert(checkpoint, precision)
    if not output:
        return Model._of(file)
    model = Model._of(replace(file, name=str(output), path=output))
    model.save(output, force=True)
    current_progress().note(f"Wrote {output}; it differs from torch by at most {difference:.0e}")
    return model


def judged_and_trained(
    job: TrainingJob,
    folds: int | None,
    output: Path | None,
    precision: Precision,
    resume: bool,
    force: bool,
) -> tuple[Evaluation | None, Model]:
    """Whatever can be refused is refused before the first epoch."""
    from lexicon._training.job import checkpoint_path
    from lexicon.export._convert import check_exportable

    if resume and not output:
        raise ArgumentError("`resume` goes on from the checkpoint beside `output`; name that")
    checkpoint = checkpoint_path(output) if output and output.name else None
    check_outputs([output, checkpoint], job.inputs, force)
    check_exportable(job.settings.architecture, precision)
    figures = None if folds is None else job.cross_validate(check_count("folds", folds, 2))
    return figures, _exported(job.train(checkpoint, resume), precision, output)


def train(
    corpus: CorpusLike,
    output: PathLike | None = None,
    *,
    precision: Precision = "float32",
    resume: bool = False,
    force: bool = False,
    **options: Any,
) -> Model:
    """Train a model on labelled documents. It needs the extras `train` and `cpu` or `gpu`.

    output: also write the model there, and keep a checkpoint beside it, for `resume` and `init`.
    labels, positive, negative_max, positive_min, best_rating: as in `build`; a file's labels are
        found by name.
    arch: "cam2" or "dcnn". preset: "paper". tokenizer: "words", "kiwi" or "icu".
    vectors: files of word vectors, or "multilingual" for the packaged model's.
    init: a checkpoint to start from. Also `device` and `threads`.

    The settings, which docs/training.md explains, are `variant`, `heights`, `filters`, `top_k`,
    `vector_size`, `min_count`, `vocabulary_size`, `max_words`, `excerpts`, `trainable_words`,
    `epochs`, `patience`, `batch_size`, `learning_rate`, `vector_rate`, `dropout`, `word_dropout`,
    `l2`, `class_weights`, `validation`, `seed`, `scoped` and `pieces`.

    >>> reviews = pd.read_csv("examples/reviews.csv")
    >>> model = lexicon.train(reviews["review"], labels=reviews["stars"], variant="rand")
    >>> model.info()["architecture"]
    'cam2'
    """
    job = training_job(corpus, **options)
    return judged_and_trained(job, None, optional_path("output", output), precision, resume, force)[
        1
    ]


def cross_validate(corpus: CorpusLike, folds: int = 5, **options: Any) -> Evaluation:
    """Judge each document by a model that never saw it. The options are those of `train`.

    >>> lexicon.cross_validate("examples/reviews.csv", folds=2, variant="rand", epochs=1).folds
    2
    """
    folds = check_count("folds", folds, 2)
    return training_job(corpus, **options).cross_validate(folds)


def adapt(
    corpus: CorpusLike,
    output: PathLike | None = None,
    *,
    model: ModelLike = None,
    seed_words: DictionaryLike | None = None,
    tokenizer: Segmenter | None = None,
    seed: int = 0,
    device: Device = "auto",
    threads: int | None = None,
    language: str | None = None,
    list_encoding: str | None = None,
    force: bool = False,
) -> Model:
    """Teach a model seed words and new vocabulary. It needs the same extras as `train`.

    seed_words: a path, or a mapping such as {"rises": 1, "falls": -1}, where the model errs.

    >>> model = lexicon.adapt("examples/reviews.csv")
    >>> lexicon.score(["An awful lid"], model=model)[0].label
    'negative'
    """
    with needs_extra("train", "adapting"):
        from lexicon._training.adapting.job import Adaptation, adapted
        from lexicon._training.adapting.seeds import seeds_of
        from lexicon.export._convert import check_exportable

    progress, output = current_progress(), optional_path("output", output)
    documents, base = documents_of(corpus, progress), loaded(model, language=language)
    words = (
        None
        if seed_words is None
        else dictionary_of("seed_words", seed_words, progress, list_encoding)
    )
    check_outputs([output], documents.paths + base.paths + (words.paths if words else []), force)
    precision: Precision = "int8" if "embedding.scales" in base.file.tensors else "float32"
    check_exportable(base.file.card.architecture, precision)
    seeds = seeds_of(words.dictionary) if words else None
    request = Adaptation(base, seeds, tokenizer, seed, device, threads)
    return _exported(adapted(documents, request, progress), precision, output)
