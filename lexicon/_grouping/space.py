"""The space in which statements and a codebook's wordings are compared. Its vectors are whole
numbers, so every machine finds the same groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Truths
from lexicon._engines.loaded import LoadedModel
from lexicon._model.statement_vectors import SIZE
from lexicon._statements.opinions import Scores
from lexicon._statements.table import statements_in
from lexicon._statements.tagging import foreign_documents, packaged_reader
from lexicon._statements.vectors import LENGTH, Directions, Emphasis, Meanings, Words, directions_of

_TEXTS_AT_ONCE = 20_000


@dataclass(frozen=True)
class SpaceSettings:
    """Stored codebooks count by these, so a change raises the method's version."""

    emphasis: Emphasis = Emphasis(opinion=3, target=3, rest=2)
    context: float = 0.4  # The weight of a statement's passage beside its own words.
    # The least cosine at which a statement joins. Taking out a corpus's centre lowers all cosines,
    # and so it falls by this much of the centre's squared length.
    joining: float = 0.62
    centre_discount: float = 0.45
    smoothing: float = 0.15  # Wordings within this of that cosine pool their vectors,
    own_share: float = 0.4  # beside this weight of their own.
    any_target: float = 0.85  # What counts of a cosine that leaves the target out.
    exclusion: float = 0.03  # An excluded wording must be nearer by this much.


SPACE = SpaceSettings()
OPINION_ALONE = Emphasis(opinion=1, target=0, rest=0)


class Space(NamedTuple):
    centre: Directions  # Of a corpus's statements: what they all have in common. It is shorter.

    @classmethod
    def plain(cls) -> Self:
        return cls(np.zeros(SIZE, np.int8))

    @property
    def joining(self) -> float:
        return SPACE.joining - SPACE.centre_discount * float(np.square(self.centre / LENGTH).sum())

    def placed(self, vectors: Directions, contexts: Directions | None = None) -> Directions:
        """A statement with no known word stays at zero."""
        found = directions_of(vectors.astype(np.int64) - self.centre)
        if contexts is not None:
            found = directions_of(found + SPACE.context * self.placed(contexts))
        return found * vectors.any(axis=1, keepdims=True)


class Readings(NamedTuple):
    """Of some short texts, each read as a document would be."""

    vectors: Directions
    poles: Ids
    scores: Floats  # The sum of its statements'.
    has_target: Truths

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)


def summed(vectors: Directions, owners: Integers, count: int) -> Integers:
    """For each of `count` owners, the sum of its vectors."""
    order, sums = np.argsort(owners, kind="stable"), np.zeros((count, SIZE), np.int64)
    used, firsts = np.unique(owners[order], return_index=True)
    if len(used):
        sums[used] = np.add.reduceat(vectors[order], firsts, dtype=np.int64)
    return sums


def _read(texts: Sequence[str], model: LoadedModel, is_foreign: bool) -> Readings:
    batch = model.tokenizer.encode(texts, model.file.vocabulary)
    verdicts, count = model.judge(batch), len(texts)
    foreign = foreign_documents(batch, model) | is_foreign
    scores = Scores(_native.to_fixed(verdicts.scores), verdicts.logits)
    found = statements_in(batch, scores, model, foreign)
    meanings, rows = (
        Meanings(found, found, Words(batch, model, foreign)),
        found.rows(batch.offsets),
    )
    poles, has_pole = np.zeros(count, np.int32), np.flatnonzero(meanings.poles)[::-1]
    poles[rows[has_pole]] = meanings.poles[has_pole]
    return Readings(
        directions_of(summed(meanings.vectors(SPACE.emphasis), rows, count)),
        poles,
        np.bincount(rows, found.scores, count).astype(np.float32),
        np.bincount(rows, found.target_starts >= 0, count) > 0,
    )


def read(texts: Sequence[str], model: LoadedModel, is_foreign: bool) -> Readings:
    """With `is_foreign`, none is taken for English: a few words cannot tell their language."""
    reader, starts = packaged_reader(model), range(0, max(len(texts), 1), _TEXTS_AT_ONCE)
    parts = (_read(texts[i : i + _TEXTS_AT_ONCE], reader, is_foreign) for i in starts)
    return Readings._make(map(np.concatenate, zip(*parts, strict=True)))
