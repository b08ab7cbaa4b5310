"""The packaged emotions."""

import numpy as np

from lexicon._base.arrays import Floats, Numbers, Offsets, Truths, firsts_of, rows_at, sigmoid
from lexicon._engines.perceptrons import start_perceptrons
from lexicon._grouping.categories.frame import EMOTIONS
from lexicon._model.file import DEFAULT_MODEL
from lexicon._statements.clauses import Clauses
from lexicon._statements.cues import logits_of, word_features
from lexicon._statements.cutting import passages_of
from lexicon._terms.opinions.people import group_words

PATH = DEFAULT_MODEL.with_name("emotions.onnx")


def _logits(text: Clauses, offsets: Offsets) -> Numbers:
    """Who is spoken of has no bearing on an emotion."""
    return logits_of(start_perceptrons(PATH, *text.model.choice), text, offsets, group_words())


def people_among(text: Clauses) -> Truths:
    """For each token, whether it is a word for a person or a group, such as "mother" or
    "idiots"."""
    network = start_perceptrons(PATH, *text.model.choice)
    logits = network.run("people", word_features(text.words.vectors))
    return np.asarray(logits[text.words.places, 0] > 0)


class EmotionCoder:
    """A document has an emotion if one of its passages has."""

    def logits(self, text: Clauses) -> Numbers:
        found = np.full((len(text.batch.lengths), len(EMOTIONS)), -np.inf)
        if len(text.batch.ids):
            passages = passages_of(text.batch)
            rows = rows_at(text.batch.offsets, passages[:-1])
            firsts = firsts_of(rows)
            found[rows[firsts]] = np.maximum.reduceat(_logits(text, passages), firsts)
        return found

    def evidence(self, text: Clauses) -> Floats:
        return sigmoid(self.logits(text)).astype(np.float32)

    def affinities(self, text: Clauses) -> Floats:
        return sigmoid(_logits(text, text.offsets)).astype(np.float32)
