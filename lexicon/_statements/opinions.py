"""From tagged spans to opinions: the model and their statements' kinds have a say in their
sides."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import (
    Floats,
    Ids,
    Integers,
    Numbers,
    Truths,
    offsets_of,
    places_in,
    rows_at,
    running_totals,
    sigmoid,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Batch, Punctuation
from lexicon._statements.tagging import Tagged


@dataclass(frozen=True)
class OpinionSettings:
    packaged_say: float = 0.25  # The weight of the model's scores for an opinion's words,
    own_say: float = 1.0  # or of a user's model's logit for them,
    loudest: float = 6.0  # up to this size.
    kind_say: float = 0.22  # The weight of its statement's log-odds of praise.
    most_neutral: float = 0.6  # An opinion that is likelier to have no side is none,
    most_none: float = 0.8  # and so is one whose statement is likelier to have no kind.
    of_request: float = 2.0  # The least size of a request's score.
    # The log-odds that people would mark an opinion add up from a constant, the tagger's own, the
    # clearness of its side, its words up to three, how far its document leans its way, and its
    # being an adjective such as "small".
    of_complaint: tuple[float, ...] = (-3.42, 0.72, 0.16, 0.74, 0.52, 0.8)
    of_praise: tuple[float, ...] = (-2.9, 0.72, 0.3, 0.82, 0.1, 0.3)
    leans: tuple[float, float] = (-1, 3)  # A glowing review must not hide its one complaint.
    least_certainty: float = 0.35


OPINIONS = OpinionSettings()


class Kind(IntEnum):
    NONE, COMPLAINT, REQUEST, PRAISE = range(4)


def praise_odds(kinds: Numbers) -> Numbers:
    """The log-odds of praise against a complaint or a request."""
    against = kinds[:, Kind.COMPLAINT] + kinds[:, Kind.REQUEST]
    return np.asarray(np.log((kinds[:, Kind.PRAISE] + 0.005) / (against + 0.005)))


class Scores(NamedTuple):
    """What the scoring model made of a batch."""

    of_tokens: NDArray[np.int16]  # In steps that add up exactly, whatever stands beside a document.
    of_documents: Floats


class Opinions(NamedTuple):
    """A row for each target of each opinion, in the order of the text. Spans count a batch's
    tokens, with the end excluded."""

    starts: Ids
    ends: Ids
    target_starts: Ids  # Without a target, -1.
    target_ends: Ids
    scores: Floats  # The log-odds of praise against complaint.
    certainties: Floats  # That it is an opinion.

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    @property
    def is_first(self) -> Truths:
        """Of its opinion's rows."""
        return np.diff(self.starts, prepend=-1) > 0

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


def _evidence(found: Tagged, sides: Floats, leans: Numbers) -> Numbers:
    """[the signs that `OpinionSettings` weighs, opinion]."""
    own = found.certainties.clip(0.01, 0.99)
    signs = (
        np.ones(len(own)),
        np.log(own / (1 - own)),
        np.abs(sides).clip(0, 5),
        (found.ends - found.starts).clip(1, 3),
        leans,
        (found.ends - found.starts < 3) * (own > 0.5) * found.ambiguities,
    )
    return np.array(signs, np.float64)


def opinions_of(
    found: Tagged,
    kinds: Numbers,
    is_request: Truths,
    batch: Batch,
    verdicts: Scores,
    model: LoadedModel,
) -> Opinions:
    """`kinds` has the chance of each `Kind` at each tagged span."""
    if model.is_packaged:
        totals = running_totals(verdicts.of_tokens) / _native.SCORE_SCALE
        said, say = totals[found.ends] - totals[found.starts], OPINIONS.packaged_say
        said *= 1 - found.ambiguities  # The model gives "long" one side, whatever is long.
        logits = verdicts.of_documents[rows_at(batch.offsets, found.starts)]
    else:
        said, say = _alone(batch, found, model), OPINIONS.own_say
        logits = said.astype(np.float32)
    sides = found.sides + say * said.clip(-OPINIONS.loudest, OPINIONS.loudest)
    sides += OPINIONS.kind_say * praise_odds(kinds) * (1 - found.ambiguities)
    # "I would love a softer bed" is no praise of the bed.
    sides = np.where(is_request, np.minimum(sides, -OPINIONS.of_request), sides).astype(np.float32)
    evidence = _evidence(found, sides, (np.sign(sides) * logits).clip(*OPINIONS.leans))
    weights = np.where(sides[:, None] < 0, OPINIONS.of_complaint, OPINIONS.of_praise).T
    certainties = sigmoid((weights * evidence).sum(axis=0)).astype(np.float32)
    is_kept = (sides != 0) & (certainties >= OPINIONS.least_certainty)
    is_kept &= (found.neutralities < OPINIONS.most_neutral) & (
        kinds[:, Kind.NONE] < OPINIONS.most_none
    )
    return Opinions._make([*found[:4], sides, certainties]).where(is_kept)
