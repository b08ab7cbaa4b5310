"""The table of statements: each clause, with its kind, its side and any opinion and target."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Floats, Ids, Integers, Numbers, Truths
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Batch
from lexicon._statements.cutting import clauses_of
from lexicon._statements.opinions import Kind, Opinions, Scores, opinions_of, praise_odds
from lexicon._statements.tagging import KIND_STEPS, as_packaged, tag


@dataclass(frozen=True)
class KindSettings:
    """The least chance that a clause with no opinion needs, for each kind."""

    complaint: float = 0.6  # Together with that of a request.
    request: float = 0.45  # Also of a clause that has an opinion.
    praise: float = 0.75


KINDS = KindSettings()
DTYPES = *[np.int32] * 6, np.float32, np.float32, np.int8


class Statements(NamedTuple):
    """In the order of the text. A clause has a row for each target of each of its opinions, or one
    if it has none. Spans count a batch's tokens, with the end excluded; one that it lacks is -1."""

    starts: Ids
    ends: Ids
    opinion_starts: Ids
    opinion_ends: Ids
    target_starts: Ids  # A target may stand in another clause of its sentence.
    target_ends: Ids
    scores: Floats  # The log-odds of praise against complaint. Without a kind, zero.
    certainties: Floats  # That it has a kind.
    kinds: NDArray[np.int8]

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    def rows(self, offsets: Integers) -> Integers:
        """The document of each."""
        return np.searchsorted(offsets, self.starts, "right") - 1

    def placed(self, places: Integers) -> Self:
        """In a batch where each token has another place."""
        moved = [
            np.where(column < 0, -1, places[(column - is_end).clip(0)] + is_end).astype(np.int32)
            for column, is_end in zip(self[:6], [0, 1] * 3, strict=True)
        ]
        return type(self)._make([*moved, *self[6:]])

    @property
    def sides(self) -> Integers:
        return np.sign(self.scores).astype(np.int64)

    @property
    def spans(self) -> tuple[Ids, Ids]:
        """The opinion's where there is one, and else the clause's."""
        has_opinion = self.opinion_starts >= 0
        starts = np.where(has_opinion, self.opinion_starts, self.starts)
        return starts, np.where(has_opinion, self.opinion_ends, self.ends)

    def opinions(self) -> Opinions:
        return Opinions._make(self[2:8]).where(self.opinion_starts >= 0)


def _chances(totals: Integers, starts: Ids | Integers, ends: Ids | Integers) -> Numbers:
    """Of each kind in each span, from the running totals of the tokens' logits."""
    means = (totals[ends] - totals[starts]) / (KIND_STEPS * (ends - starts)[:, None])
    odds = np.exp(means - means.max(axis=1, keepdims=True, initial=-np.inf))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _kinds_without_opinions(chances: Numbers) -> Integers:
    is_negative = chances[:, Kind.COMPLAINT] + chances[:, Kind.REQUEST] >= KINDS.complaint
    is_request, is_praise = (
        chances[:, Kind.REQUEST] >= KINDS.request,
        chances[:, Kind.PRAISE] >= KINDS.praise,
    )
    return np.select(
        [is_request, is_negative, is_praise], [Kind.REQUEST, Kind.COMPLAINT, Kind.PRAISE]
    )


def statements_in(
    batch: Batch, scores: Scores, model: LoadedModel, is_foreign: Truths
) -> Statements:
    """`batch` is one `with_items`."""
    if not len(batch.ids):
        return Statements._make(np.zeros(0, dtype) for dtype in DTYPES)
    known, reader = as_packaged(batch, model)
    tagged, logits = tag(known, reader, is_foreign)
    unbroken = (
        np.append(tagged.starts, tagged.target_starts),
        np.append(tagged.ends, tagged.target_ends),
    )
    clauses = clauses_of(known, reader.file.vocabulary, is_foreign, unbroken)
    totals = np.insert(logits.cumsum(axis=0, dtype=np.int64), 0, 0, axis=0)
    chances = _chances(totals, clauses[:-1], clauses[1:])
    kinds = _kinds_without_opinions(chances)

    def clause_of(tokens: Ids) -> Integers:
        return np.searchsorted(clauses, tokens, "right") - 1

    at_spans, asks = _chances(totals, tagged.starts, tagged.ends), kinds == Kind.REQUEST
    opinions = opinions_of(tagged, at_spans, asks[clause_of(tagged.starts)], batch, scores, model)
    stating = clause_of(opinions.starts)
    # In "great location, staff and food", the last clause only names targets of the first.
    is_bare = np.ones(len(kinds), bool)
    is_bare[stating] = is_bare[clause_of(opinions.target_starts[opinions.target_starts >= 0])] = (
        False
    )
    bare, absent = np.flatnonzero(is_bare), np.full(is_bare.sum(), -1)
    sides = np.array([0, -1, -1, 1])[kinds[bare]] * np.abs(praise_odds(chances[bare])).clip(0.5)
    stated = np.where(
        opinions.scores > 0, Kind.PRAISE, np.where(asks[stating], Kind.REQUEST, Kind.COMPLAINT)
    )
    own = np.append(stating, bare)
    others = *[absent] * 4, sides, 1 - chances[bare, Kind.NONE], kinds[bare]
    columns = clauses[own], clauses[own + 1], *map(np.append, (*opinions, stated), others)
    found = Statements._make(
        column.astype(dtype) for column, dtype in zip(columns, DTYPES, strict=True)
    )
    return found.where(np.argsort(own, kind="stable"))
