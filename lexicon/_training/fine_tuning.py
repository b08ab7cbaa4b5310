"""Training that starts from a packaged model."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from lexicon._base.arrays import Floats
from lexicon._base.significance import auc
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import packaged
from lexicon._engines.survey import LOW_COVERAGE
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples
from lexicon._training.reopening import checkpoint_of, coverage_of, reader_of

_AUC_OF_SENTIMENT = 0.68  # Below it, the labels may be on another axis.


@dataclass(frozen=True)
class Base:
    model: LoadedModel
    examples: Examples

    @classmethod
    def for_corpus(cls, examples: Examples) -> Self | None:
        """None for a script that no packaged model reads."""
        file = reader_of(packaged(None, "native", "cpu"), examples)
        model = LoadedModel(file, "native", "cpu").in_language_of(examples.commonest_words(1))
        return cls(model, examples) if coverage_of(file, examples) >= LOW_COVERAGE else None

    def logits(self, examples: Examples) -> Floats:
        return self.model.judge(examples.batch(self.model.file.vocabulary)).logits

    def auc(self, examples: Examples) -> float | None:
        polar = ~examples.neutral
        return auc(self.logits(examples)[polar], examples.positive[polar]) if polar.any() else None

    @cached_property
    def reads_the_labels(self) -> bool:
        return (self.auc(self.examples) or 0) >= _AUC_OF_SENTIMENT

    @cached_property
    def start(self) -> Checkpoint:
        """With the corpus's words, each homograph as the corpus's language means it."""
        start = checkpoint_of(self.model.file, self.examples.commonest_words(1))
        vectors, places = (
            start.weights["embedding.channels.0"],
            {w: i for i, w in enumerate(start.card.vocabulary)},
        )
        senses = start.card.homographs.get(self.model.language or "", {})
        vectors[[places[word] for word in senses]] = vectors[[places[w] for w in senses.values()]]
        return start

    def finished(self, trained: Checkpoint) -> Checkpoint:
        """The base's counts stay, so that specificity still compares with general text."""
        base, own = self.start.card, trained.card
        carried = {
            n: t.clone() for n, t in self.start.carried.items() if not n.startswith("languages.")
        }
        priors = np.array(base.seed_priors) * self.reads_the_labels
        places = {word: i for i, word in enumerate(base.vocabulary)}
        for word, sense in base.homographs.get(self.model.language or "", {}).items():
            priors[places[word]] = priors[places[sense]]
        if not self.reads_the_labels and "pieces.meanings" in carried:
            carried["pieces.meanings"][:, 0] = 0  # The subwords' seed-axis priors.
        training = {k: v for k, v in own.training.items() if k != "continues"}
        training |= {k: v for k, v in base.training.items() if k == "words_of_a_language"}
        card = replace(
            own,
            frequencies=base.frequencies,
            seed_priors=priors.tolist(),
            neutrality=own.neutrality or (base.neutrality if self.reads_the_labels else None),
            training=training | {"fine_tuned_from": self.model.file.file_name},
        )
        return replace(trained, card=card, carried=carried)
