"""Training a network on the documents that it, or the seed words, are surest of."""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from lexicon._errors import LexiconError
from lexicon._pipeline.sums import Numbers
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples
from lexicon._training.network import Network
from lexicon._training.trainer import Trainer
from lexicon._training.validation import predict

_CONFIDENT_SHARE = 0.6
_SEEDED_ROUNDS = 2
_HIDDEN_SHARE = 0.5


def _confident(network: Network, examples: Examples) -> Numbers:
    """The surest share of each predicted class as 1 or -1, and the rest as 0."""
    logits = predict(network, examples)
    sides = np.zeros(len(logits))
    for side in (1, -1):
        rows = np.flatnonzero(logits * side > 0)
        rows = rows[np.argsort(-side * logits[rows], kind="stable")]
        sides[rows[: round(len(rows) * _CONFIDENT_SHARE)]] = side
    return sides


def _labelled(examples: Examples, sides: Numbers) -> Examples:
    if min((sides > 0).sum(), (sides < 0).sum()) < 2:
        raise LexiconError("the model finds almost no documents of one side; give more documents, or --seed-words")
    return replace(examples, positive=sides > 0).subset(np.flatnonzero(sides))


def _hiding(examples: Examples, words: list[int], rng: np.random.Generator) -> Examples:
    """A network that always saw the seeds would learn nothing else."""
    kept = np.arange(len(examples.words), dtype=np.int32)
    kept[words] = 0
    hidden = rng.random(len(examples)) < _HIDDEN_SHARE
    return replace(examples, documents=[kept[d] if hides else d for d, hides in zip(examples.documents, hidden, strict=True)])


def self_trained(trainer: Trainer, network: Network, examples: Examples) -> Checkpoint:
    return trainer.fit(_labelled(examples, _confident(network, examples)), network)


def seeded(trainer: Trainer, start: Network, examples: Examples, votes: Numbers, words: list[int]) -> Checkpoint:
    """Each round starts afresh, so that only the labels carry its mistakes on."""
    rng, sides = np.random.default_rng(trainer.settings.seed), votes
    for _ in range(_SEEDED_ROUNDS):
        network = deepcopy(start)
        checkpoint = trainer.fit(_hiding(_labelled(examples, sides), words, rng), network)
        sides = np.where(votes, votes, _confident(network, examples))
    return checkpoint
