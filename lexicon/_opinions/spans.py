"""The opinions of a batch: the tagger finds them, and the model has a say in their sides."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from lexicon._base.arrays import (
    Floats,
    Ids,
    Integers,
    Numbers,
    Truths,
    offsets_of,
    places_in,
    sigmoid,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._model.scoped import divisors
from lexicon._model.tokenizer import Batch, Punctuation
from lexicon._opinions.tagging import Tagged, tag


@dataclass(frozen=True)
class OpinionSettings:
    packaged_say: float = 0.25  # The weight of the model's scores for an opinion's words,
    own_say: float = 1.0  # or of a user's model's logit for them,
    loudest: float = 6.0  # up to this size.
    most_neutral: float = 0.6  # An opinion that is likelier to have no side is none.
    # The log-odds that people would mark an opinion add up from the tagger's own, the clearness of
    # its side, its words up to three, how far its document leans its way, and its
    # being an
    # adjective such as "small", of which the tagger is seldom sure.
    of_complaint: tuple[float, ...] = (-1.92, 0.6, 0.18, 0.36, 0.38, 1.2)
    of_praise: tuple[float, ...] = (-1.65, 0.8, 0.26, 0.28, 0.07, 0.8)
    leans: tuple[float, float] = (-1, 3)  # A glowing review must not hide its one complaint.
    least_certainty: float = 0.33


OPINIONS = OpinionSettings()


class Opinions(NamedTuple):
    """A row for each target of each opinion, in the order of the text. Spans count a batch's
    tokens, with the end excluded."""

    starts: Ids
    ends: Ids
    target_starts: Ids  # Without a target, -1.
    target_ends: Ids
    scores: Floats  # The log-odds of praise against complaint.
    certainties: Floats  # That it is an opinion.

    @classmethod
    def without_targets(cls, starts: Any, ends: Any, scores: Any) -> Self:
        spans = np.array(
            [starts, ends, np.full(len(starts), -1), np.full(len(starts), -1)], np.int32
        )
        return cls._make([*spans, np.asarray(scores, np.float32), np.ones(len(starts), np.float32)])

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    def joined(self, other: Self) -> Self:
        both = type(self)._make(map(np.concatenate, zip(self, other, strict=True)))
        return both.where(np.argsort(both.starts, kind="stable"))

    @property
    def is_first(self) -> Truths:
        """Of its opinion's rows."""
        return np.diff(self.starts, prepend=-1) > 0

    def rows(self, offsets: Integers) -> Integers:
        return np.searchsorted(offsets, self.starts, "right") - 1

    def covering(self, starts: Integers | Ids, ends: Integers | Ids) -> Integers:
        """For each span, a row whose opinion overlaps it, or -1."""
        rows = np.searchsorted(self.starts, ends) - 1
        return np.where(np.append(self.ends, 0)[rows] > starts, rows, -1)


def _alone(batch: Batch, found: Tagged, model: LoadedModel) -> Numbers:
    """Each opinion as a document of its own, with the word before it, which may negate it."""
    is_first = batch.punctuation > Punctuation.NONE
    is_first[batch.offsets[:-1][batch.lengths > 0]] = True
    starts = found.starts - ~is_first[found.starts]
    lengths = found.ends - starts
    ids = np.append(batch.ids[places_in(starts, lengths)], np.int32(0))
    spans = Batch.of_terms(ids, offsets_of([*lengths, 1]), batch.new_words, batch.vocabulary_size)
    logits = model.judge(spans).logits
    return np.asarray(logits[:-1] - logits[-1], np.float64)


def _certainties(found: Tagged, sides: Floats, leans: Numbers) -> Floats:
    own = found.certainties.clip(0.01, 0.99)
    signs = (
        1,
        np.log(own / (1 - own)),
        np.abs(sides).clip(0, 5),
        (found.ends - found.starts).clip(1, 3),
        leans,
        (found.ends - found.starts < 3) * (own > 0.5) * found.ambiguities,
    )
    weights = np.where(sides[:, None] < 0, OPINIONS.of_complaint, OPINIONS.of_praise).T
    return sigmoid(sum(map(np.multiply, weights, signs), np.zeros(len(own)))).astype(np.float32)


def opinions_in(
    batch: Batch, scores: Floats, model: LoadedModel, is_foreign: Truths | None = None
) -> Opinions:
    """`scores` are the model's, of each token."""
    found = tag(batch, model, is_foreign)
    found = found.where(found.neutralities < OPINIONS.most_neutral)
    if model.is_packaged:
        # In steps that add up exactly, so that a document's neighbours cannot change its result.
        totals = np.insert(np.rint(256 * scores).cumsum(dtype=np.float64), 0, 0) / 256
        said, say = totals[found.ends] - totals[found.starts], OPINIONS.packaged_say
        said *= 1 - found.ambiguities  # The model gives "long" one side, whatever is long.
        rows = np.searchsorted(batch.offsets, found.starts, "right") - 1
        logits = (np.diff(totals[batch.offsets]) / divisors(batch.lengths))[rows]
    else:
        said, say = _alone(batch, found, model), OPINIONS.own_say
        logits = said
    sides = (found.sides + say * said.clip(-OPINIONS.loudest, OPINIONS.loudest)).astype(np.float32)
    spans = found.starts, found.ends, found.target_starts, found.target_ends
    certainties = _certainties(found, sides, (np.sign(sides) * logits).clip(*OPINIONS.leans))
    is_kept = (sides != 0) & (certainties >= OPINIONS.least_certainty)
    return Opinions(*spans, sides, certainties).where(is_kept)
