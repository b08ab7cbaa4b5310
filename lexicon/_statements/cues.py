"""A small network that classifies a stretch of text by its words' vectors, with negated words kept
apart, and by the scoring model's word scores. The emotions and the survey questions each have
one."""

from collections.abc import Collection
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Numbers, Offsets, Truths
from lexicon._engines.perceptrons import NativePerceptrons
from lexicon._model.tokenizer import Punctuation
from lexicon._statements.clauses import Clauses
from lexicon._statements.vectors import LENGTH, directions_of

_NEGATION_REACH = 3  # In words, within a clause.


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
    def of(cls, text: Clauses, offsets: Offsets, ignored: Collection[str]) -> Self:
        words, is_negated = text.words, negated_tokens(text)
        vectors = words.vectors * ~words.are_listed(ignored)[:, None]
        affirmed = (~is_negated).astype(np.uint8)
        directions = _native.summed_directions(vectors, words.places, affirmed, offsets)
        marks = np.where(
            text.batch.punctuation == Punctuation.ITEM, Punctuation.STOP, text.batch.punctuation
        )
        scores = _native.to_fixed(
            text.model.judge(text.batch._replace(punctuation=marks.astype(np.uint8))).scores
        ).astype(np.int64)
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


def logits_of(
    network: NativePerceptrons, text: Clauses, offsets: Offsets, ignored: Collection[str] = ()
) -> Numbers:
    """[stretch, class]. No stretch is empty."""
    if len(offsets) < 2:
        return np.zeros((0, len(network.tensors["passages.1.bias"])))
    inputs = Inputs.of(text, offsets, ignored)
    cues = network.run("words", inputs.words).clip(0).astype(np.float32)[text.words.places]
    is_negated, roots = inputs.is_negated[:, None], np.sqrt(np.diff(offsets))[:, None]
    pooled = (
        np.maximum.reduceat(cues * ~is_negated, offsets[:-1]),
        np.add.reduceat(cues * ~is_negated, offsets[:-1]) / roots,
        np.maximum.reduceat(cues * is_negated, offsets[:-1]),
    )
    return network.run("passages", np.hstack([*pooled, inputs.stretches]))
