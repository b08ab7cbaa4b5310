"""Training a network on the documents that it, or the seed words, are surest of."""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from lexicon._base.arrays import Numbers
from lexicon._base.errors import LexiconError
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples
from lexicon._training.networks.network import Network
from lexicon._training.trainer import Trainer
from lexicon._training.validation import predict

_CONFIDENT_SHARE = 0.6


def _confident(network: Network, examples: Examples) -> Numbers:
    """The surest share of each predicted class as 1 or -1, and the rest as 0."""
    logits, _ = predict(network, examples)
    sides = np.zeros(len(logits))
    for side in (1, -1):
        rows = np.flatnonzero(logits * side > 0)
        rows = rows[np.argsort(-side * logits[rows], kind="stable")]
        sides[rows[: round(len(rows) * _CONFIDENT_SHARE)]] = side
    return sides


def _labelled(examples: Examples, sides: Numbers) -> Examples:
    if min((sides > 0).sum(), (sides < 0).sum()) < 2:
        raise LexiconError(
            "the model finds almost no documents of one side; give more documents, or `seed_words`"
        )
    return replace(examples, classes=np.sign(sides).astype(np.int8)).subset(np.flatnonzero(sides))


def self_trained(trainer: Trainer, network: Network, examples: Examples) -> Checkpoint:
    return trainer.fit(_labelled(examples, _confident(network, examples)), network)


def seeded(trainer: Trainer, start: Network, examples: Examples, votes: Numbers) -> Checkpoint:
    """A first network labels what the seeds do not; the second starts afresh, on both."""
    first = deepcopy(start)
    trainer.fit(_labelled(examples, votes), first)
    return trainer.fit(
        _labelled(examples, np.where(votes, votes, _confident(first, examples))), start
    )
