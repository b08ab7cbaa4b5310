"""The table of statements: each clause, with its kind, its side and any opinion and target."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import (
    Floats,
    Ids,
    Integers,
    Numbers,
    Offsets,
    Truths,
    places_in,
    rows_at,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._languages.word_lists import words_of
from lexicon._model.tokenizer import Batch, Punctuation
from lexicon._native import KIND_STEPS
from lexicon._statements.cutting import clauses_of, tokens_among
from lexicon._statements.opinions import Kind, Opinions, Scores, opinions_of, praise_odds
from lexicon._statements.tagging import KindLogits, as_packaged, tag


@dataclass(frozen=True)
class KindSettings:
    """The least chance that a clause with no opinion needs, for each kind."""

    complaint: float = 0.05  # Together with that of a request.
    request: float = 0.4  # Also of a clause that has an opinion.
    praise: float = 0.55
    spread: float = 0.04  # A request that is by this much less sure than its neighbour is none,
    plain_praise: float = 1.5  # if its words score above this.
    # Under this chance, a complaint counts only where a finding bears it out.
    sure: float = 0.98
    # What a document's log-odds add to its clauses', if they are against and if they are for,
    lean: tuple[float, float] = (0.5, 2.5)
    most_lean: float = 3  # up to this size of them.
    # What a clause's log-odds of a complaint lose for each unit of its words' praise.
    words: float = 0.3
    # People write to complain, so a short text likelier is a complaint, and a long one has asides.
    # At each of these lengths of its document, a clause's log-odds of a complaint gain so much.
    brevity: tuple[tuple[int, ...], tuple[float, ...]] = (
        (8, 15, 45, 70, 100),
        (0.9, 0.5, 0, -2.5, -4),
    )


KINDS = KindSettings()
_WITHOUT_SUBSTANCE, _FEW_WORDS = ("idle", "unfinished", "fillers"), 3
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
    certainties: Floats  # That it has its side.
    kinds: NDArray[np.int8]

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    def rows(self, offsets: Integers) -> Integers:
        """The document of each."""
        return rows_at(offsets, self.starts)

    def moved(self, steps: Integers | int) -> Self:
        """In a batch where each one's tokens stand so many places later."""
        spans = ((column + steps * (column >= 0)).astype(np.int32) for column in self[:6])
        return type(self)._make([*spans, *self[6:]])

    @property
    def sides(self) -> Integers:
        return np.sign(self.scores).astype(np.int64)

    @property
    def spans(self) -> tuple[Ids, Ids]:
        """The opinion's where there is one, and else the clause's."""
        has_opinion = self.opinion_starts >= 0
        starts = np.where(has_opinion, self.opinion_starts, self.starts)
        return starts, np.where(has_opinion, self.opinion_ends, self.ends)

    @property
    def is_sure(self) -> Truths:
        is_likely = (self.certainties >= KINDS.sure) | (self.kinds > Kind.COMPLAINT)
        return np.asarray(is_likely | (self.opinion_starts >= 0))

    @property
    def doubts(self) -> Floats:
        return np.asarray((1 - self.certainties) * (self.opinion_starts < 0), np.float32)

    @property
    def is_verdict(self) -> Truths:
        """Whether it says that something is so, as "the staff are great" does and "great staff"
        does not: its clause has more than the opinion and a target after it."""
        is_phrase = (self.opinion_starts <= self.starts + 1) & (
            self.target_starts >= self.opinion_ends
        )
        return np.asarray(~is_phrase & (self.opinion_starts >= 0))

    def without_kinds(self, rows: Truths) -> Self:
        return self._replace(scores=self.scores * ~rows, kinds=self.kinds * ~rows)

    def opinions(self) -> Opinions:
        return Opinions._make(self[2:8]).where(self.opinion_starts >= 0)


def _chances(logits: KindLogits, starts: Ids | Integers, ends: Ids | Integers) -> Numbers:
    """Of each kind in each span, from the mean of its tokens' logits."""
    odds = np.exp(_native.stretch_sums(logits, starts, ends) / (KIND_STEPS * (ends - starts)))
    return np.asarray((odds / odds.sum(axis=0)).T)


def _beside_a_request(batch: Batch, clauses: Offsets, chances: Numbers) -> Truths:
    """The tagger reads a short text whole, and lets a request spread into a sentence beside it."""
    asks = chances[:, Kind.REQUEST]
    is_parted = batch.punctuation[clauses[1:-1]] == Punctuation.STOP
    is_parted &= ~np.isin(clauses[1:-1], batch.offsets, kind="table")
    beside = np.maximum(np.append(asks[1:] * is_parted, 0), np.append(0, asks[:-1] * is_parted))
    return np.asarray(beside > asks + KINDS.spread)


def _kinds_without_opinions(
    chances: Numbers, said: Numbers, leans: Floats, lengths: Integers
) -> tuple[Integers, Numbers]:
    """And the chance of that side. `said` is the score of each clause's words, and `leans` and
    `lengths` are those of the clauses' documents."""
    leans = leans.clip(-KINDS.most_lean, KINDS.most_lean)
    odds = np.exp(np.where(leans < 0, *KINDS.lean) * leans)
    against = (chances[:, Kind.COMPLAINT] + chances[:, Kind.REQUEST]) / odds
    against *= np.exp(np.interp(lengths, *KINDS.brevity) - KINDS.words * said.clip(0, 6))
    praise = chances[:, Kind.PRAISE] * np.minimum(odds, 1)
    against, praise = np.array([against, praise]) / (against + praise + chances[:, Kind.NONE])
    are = (
        chances[:, Kind.REQUEST] >= KINDS.request,
        against >= KINDS.complaint,
        praise >= KINDS.praise,
    )
    kinds = np.select(are, [Kind.REQUEST, Kind.COMPLAINT, Kind.PRAISE])
    return kinds, np.where(kinds == Kind.PRAISE, praise, against)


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
    said = np.add.reduceat(scores.of_tokens, clauses[:-1], dtype=np.int64) / _native.SCORE_SCALE
    chances = _chances(logits, clauses[:-1], clauses[1:])
    is_praise = _beside_a_request(batch, clauses, chances) & (said > KINDS.plain_praise)
    firsts, ends = clauses[:-1][is_praise], clauses[1:][is_praise]
    logits[places_in(firsts, ends - firsts), Kind.REQUEST] -= 8 * KIND_STEPS
    chances[is_praise] = _chances(logits, firsts, ends)
    rows = rows_at(batch.offsets, clauses[:-1])
    kinds, certainties = _kinds_without_opinions(
        chances, said, scores.of_documents[rows], batch.lengths[rows]
    )

    idle = tokens_among(
        known, reader.file.vocabulary, words_of("function_words", *_WITHOUT_SUBSTANCE)
    )
    is_empty = np.logical_and.reduceat(idle, clauses[:-1]) & (np.diff(clauses) < _FEW_WORDS)
    marks = np.append(batch.punctuation, Punctuation.STOP)
    marks[batch.offsets] = Punctuation.STOP
    sets_scene = (marks[clauses[:-1]] >= Punctuation.STOP) & (
        marks[clauses[1:]] == Punctuation.PAUSE
    )
    sets_scene &= tokens_among(
        known, reader.file.vocabulary, words_of("function_words", "openers")
    )[clauses[:-1]]
    kinds[is_empty | sets_scene] = Kind.NONE

    def clause_of(tokens: Ids) -> Integers:
        return rows_at(clauses, tokens)

    at_spans, asks = _chances(logits, tagged.starts, tagged.ends), kinds == Kind.REQUEST
    opinions = opinions_of(tagged, at_spans, asks[clause_of(tagged.starts)], batch, scores, model)
    opinions = opinions.where(~is_empty[clause_of(opinions.starts)])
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
    others = *[absent] * 4, sides, certainties[bare], kinds[bare]
    columns = clauses[own], clauses[own + 1], *map(np.append, (*opinions, stated), others)
    found = Statements._make(
        column.astype(dtype) for column, dtype in zip(columns, DTYPES, strict=True)
    )
    return found.where(np.argsort(own, kind="stable"))
