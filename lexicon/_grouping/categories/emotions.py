"""The packaged emotions: a small network over a passage's word vectors, which keeps negated words
apart, and over the scoring model's word scores."""

from lexicon._model.tokenizer import Punctuation
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Numbers, Offsets, Truths, firsts_of, sigmoid
from lexicon._grouping.categories.clauses import Clauses
from lexicon._grouping.categories.frame import EMOTIONS
from lexicon._model.card import parse_versioned
from lexicon._model.file import DEFAULT_MODEL, METADATA_KEY
from lexicon._model.onnx_file import read_onnx
from lexicon._model.weights import Tensors
from lexicon._statements.cutting import passages_of
from lexicon._statements.vectors import LENGTH, directions_of
from lexicon._terms.opinions.people import group_words

FORMAT, PATH = 1, DEFAULT_MODEL.with_name("emotions.onnx")
_NEGATION_REACH = 3  # In words, within a clause.


@cache
def _tensors() -> Tensors:
    metadata, tensors = read_onnx(PATH.read_bytes())
    parse_versioned(metadata[METADATA_KEY], FORMAT, "the emotions")
    return tensors


def negated_tokens(text: Clauses) -> Truths:
    """English negates what follows, and some languages what went before."""
    count = len(text.words.places)
    clauses, found = np.searchsorted(text.offsets, np.arange(count), "right"), np.zeros(count, bool)
    for name, steps in (("denials", range(1, _NEGATION_REACH + 1)), ("later denials", (-1, -2))):
        negators = np.flatnonzero(text.words.among(name))
        for reached in (negators + step for step in steps):
            at = reached.clip(0, count - 1)
            found[at[(at == reached) & (clauses[at] == clauses[negators])]] = True
    return found


def word_features(vectors: NDArray[np.int16]) -> Floats:
    """Each word's direction and weight."""
    weights = np.linalg.norm(vectors.astype(np.float32), axis=1) / 1024
    return np.column_stack([directions_of(vectors) * np.float32(4 / LENGTH), weights])


class Inputs(NamedTuple):
    """What the network reads of some stretches of tokens."""

    words: Floats  # Of each distinct word.
    is_negated: Truths  # Of each token.
    stretches: Floats  # The direction of what is not negated; praise, complaint, and length.

    @classmethod
    def of(cls, text: Clauses, offsets: Offsets) -> Self:
        words, is_negated = text.words, negated_tokens(text)
        # Who is spoken of has no bearing on an emotion.
        vectors = words.vectors * ~words.are_listed(group_words())[:, None]
        affirmed = (~is_negated).astype(np.uint8)
        directions = _native.summed_directions(vectors, words.places, affirmed, offsets)
        marks = np.where(text.batch.punctuation == Punctuation.ITEM, Punctuation.STOP, text.batch.punctuation)
        scores = _native.to_fixed(text.model.judge(text.batch._replace(punctuation=marks.astype(np.uint8))).scores).astype(np.int64)
        totals = np.insert(
            np.array([scores.clip(0), -scores.clip(None, 0)]).cumsum(axis=1), 0, 0, 1
        )
        praise, complaint = np.diff(totals[:, offsets]) / _native.SCORE_SCALE
        signs = np.log1p(praise), np.log1p(complaint), np.tanh((praise - complaint) / 4)
        return cls(
            word_features(vectors),
            is_negated,
            np.column_stack(
                [directions / LENGTH * 4, *signs, np.log1p(np.diff(offsets)) / 2]
            ).astype(np.float32),
        )


def _layers(name: str, inputs: Floats) -> Numbers:
    own = _tensors()
    hidden = (inputs.astype(np.float64) @ own[f"{name}.0"] + own[f"{name}.0.bias"]).clip(0)
    return np.asarray(hidden @ own[f"{name}.1"] + own[f"{name}.1.bias"])


def logits_of(text: Clauses, offsets: Offsets) -> Numbers:
    """[stretch, emotion]. No stretch is empty."""
    if len(offsets) < 2:
        return np.zeros((0, len(EMOTIONS)))
    inputs = Inputs.of(text, offsets)
    cues = _layers("words", inputs.words).clip(0).astype(np.float32)[text.words.places]
    is_negated, roots = inputs.is_negated[:, None], np.sqrt(np.diff(offsets))[:, None]
    pooled = (
        np.maximum.reduceat(cues * ~is_negated, offsets[:-1]),
        np.add.reduceat(cues * ~is_negated, offsets[:-1]) / roots,
        np.maximum.reduceat(cues * is_negated, offsets[:-1]),
    )
    return _layers("passages", np.hstack([*pooled, inputs.stretches]))


def people_among(text: Clauses) -> Truths:
    """For each token, whether it is a word for a person or a group, such as "mother" or "idiots"."""
    return np.asarray(
        _layers("people", word_features(text.words.vectors))[text.words.places, 0] > 0
    )


class EmotionCoder:
    """A document has an emotion if one of its passages has."""

    def logits(self, text: Clauses) -> Numbers:
        found = np.full((len(text.batch.lengths), len(EMOTIONS)), -np.inf)
        if len(text.batch.ids):
            passages = passages_of(text.batch)
            rows = np.searchsorted(text.batch.offsets, passages[:-1], "right") - 1
            firsts = firsts_of(rows)
            found[rows[firsts]] = np.maximum.reduceat(logits_of(text, passages), firsts)
        return found

    def evidence(self, text: Clauses) -> Floats:
        return sigmoid(self.logits(text)).astype(np.float32)

    def affinities(self, text: Clauses) -> Floats:
        return sigmoid(logits_of(text, text.offsets)).astype(np.float32)
