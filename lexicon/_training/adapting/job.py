"""Adapting: from unlabelled documents to a checkpoint of their domain."""

from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from lexicon._base.arguments import check_choice
from lexicon._base.choices import Device, Segmenter
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.survey import LOW_COVERAGE
from lexicon._model.file import ModelFile
from lexicon._running.runner import thread_count
from lexicon._training.adapting.base import corpus_vectors, extended_vectors
from lexicon._training.adapting.seeds import Seeds, seed_votes
from lexicon._training.adapting.self_training import seeded, self_trained
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples, read_unlabelled
from lexicon._training.networks.settings import Settings
from lexicon._training.reopening import (
    carried_by,
    coverage_of,
    network_of,
    reader_of,
    shaped_like,
    spelled_vectors,
)
from lexicon._training.trainer import Trainer, torch_device

# As `train` fine-tunes. Seed words may overrule the model, which takes longer.
_UNSEEDED = Settings(
    epochs=4, learning_rate=0.002, vector_rate=1, dropout=0.2, word_dropout=0.2, validation=0
)
_SEEDED = replace(_UNSEEDED, epochs=8)
_LABELS = {"positive": "positive", "negative": "negative"}


@dataclass(frozen=True)
class Adaptation:
    model: LoadedModel
    seeds: Seeds | None = None
    tokenizer: Segmenter | None = None
    seed: int = 0
    device: Device = "auto"
    threads: int | None = None


def _with_origin(
    checkpoint: Checkpoint, base: ModelFile | None, examples: Examples, seeds: Seeds | None
) -> Checkpoint:
    # The base's counts stay, so that specificity still compares with general text.
    counts = np.array(base.card.frequencies) if base else examples.frequencies()
    frequencies = np.pad(counts, (0, len(examples.words) - len(counts))).tolist()
    training = checkpoint.card.training | {
        "seed_words": seeds,
        "adapted_from": base and base.sha256,
    }
    # The user's seeds overrule the base's.
    seed_priors = base.card.seed_priors if base and not seeds else []
    card = replace(
        checkpoint.card, frequencies=frequencies, training=training, seed_priors=seed_priors
    )
    if not base:
        return replace(checkpoint, card=card)
    training |= {k: v for k, v in base.card.training.items() if k == "words_of_a_language"}
    card = replace(card, neutrality=base.card.neutrality, homographs=base.card.homographs)
    carried = carried_by(base)
    if seeds and "pieces.meanings" in carried:
        carried["pieces.meanings"][:, 0] = 0  # The subwords' seed-axis priors.
    return replace(checkpoint, card=card, carried=carried)


def adapted(documents: Documents, request: Adaptation, progress: Progress) -> Checkpoint:
    model, seeds, device = request.model.file, request.seeds, torch_device(request.device)
    settings = replace(_SEEDED if seeds else _UNSEEDED, seed=request.seed)
    check_choice("tokenizer", request.tokenizer, (None, *get_args(Segmenter)))
    tokenizer = replace(
        model.card.tokenizer, segmenter=request.tokenizer or model.card.tokenizer.segmenter
    )
    examples = read_unlabelled(documents, tokenizer, progress, model.is_scoped)
    if len(examples.commonest_words(2)) < 2:
        raise LexiconError(f"there are too few words in {documents.name}; give more documents")
    model = reader_of(request.model, examples)
    coverage = coverage_of(model, examples)
    is_known = coverage >= LOW_COVERAGE
    if not (is_known or seeds):
        raise LexiconError(
            f"{model.name} knows only {coverage:.0%} of the words, too few to label them; give a "
            "few words of each side with `seed_words`"
        )
    if is_known and model.vectors.splits_words:
        words, vectors = spelled_vectors(model, examples.commonest_words(1))
    else:
        words, vectors = corpus_vectors(examples, progress)
    trainer = Trainer(settings, tokenizer, _LABELS, progress, device, thread_count(request.threads))
    if is_known:
        with model.checking():
            trainer = replace(trainer, settings=shaped_like(model, settings))
            if not model.vectors.splits_words:
                words, vectors = extended_vectors(model, words, vectors)
            network = network_of(model, vectors, trainer.settings)
        progress.note(f"Added {len(words) - len(model.vocabulary):,} words to {model.name}")
    else:
        progress.note(f"Starting a new model: {model.name} knows only {coverage:.0%} of the words")
        network, examples = trainer.new_network([vectors]), examples.without_punctuation()
    examples = examples.with_vocabulary(words)
    if seeds:
        checkpoint = seeded(
            trainer, network, examples, seed_votes(seeds, examples, vectors, tokenizer, progress)
        )
    else:
        checkpoint = self_trained(trainer, network, examples)
    return _with_origin(checkpoint, model if is_known else None, examples, seeds)
