"""The space in which statements and a codebook's wordings are compared. Its vectors are whole
numbers, so every machine finds the same groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Truths, offsets_of
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.wordings import ANY_TARGET, Keys, running_keys
from lexicon._languages.word_lists import phrases_of, words_of
from lexicon._model.statement_vectors import SIZE, word_vectors
from lexicon._model.tokenizer import PACKAGED
from lexicon._native import WordTable, cosines
from lexicon._statements.opinions import Scores
from lexicon._statements.table import statements_in
from lexicon._statements.tagging import foreign_documents, packaged_reader
from lexicon._statements.vectors import (
    Directions,
    Emphasis,
    Meanings,
    Words,
    directions_of,
)

_TEXTS_AT_ONCE = 20_000


@dataclass(frozen=True)
class SpaceSettings:
    """Stored codebooks count by these, so a change raises the method's version."""

    emphasis: Emphasis = Emphasis(opinion=3, target=3, rest=2)
    context: float = 0.55  # The weight of a statement's passage beside its own words.
    prior_statements: int = 60  # With so few, a corpus is centred half way.
    joining: float = 0.55  # The least cosine at which a statement joins a finding.
    doubt: float = 0.15  # What a statement's cosine loses if it is quite unsure of its side.
    any_target: float = 0.95  # What counts of a cosine that leaves the target out.
    exclusion: float = 0.15  # An excluded wording must be nearer by this much.
    mood: float = 0.65  # A statement this near to a mood is one.


SPACE = SpaceSettings()
OPINION_ALONE = Emphasis(opinion=1, target=0, rest=0)


class Space(NamedTuple):
    """What all of a corpus's statements have in common is taken out of each."""

    centre: bytes = bytes(SIZE)  # Their mean vector.

    @classmethod
    def of(cls, vectors: Directions) -> Self:
        distinct = np.unique(vectors.view(f"V{SIZE}")).view(np.int8).reshape(-1, SIZE)
        mean = distinct.sum(axis=0, dtype=np.int64) / (len(distinct) + SPACE.prior_statements)
        return cls(np.rint(mean).astype(np.int8).tobytes())

    def placed(self, vectors: Directions, contexts: Directions | None = None) -> Directions:
        """A statement with no known word stays at zero."""
        centre = np.frombuffer(self.centre, np.int8)
        return _native.centred_directions(vectors, centre, contexts, SPACE.context)


class Readings(NamedTuple):
    """Of some short texts, each read as a document would be."""

    vectors: Directions
    poles: Ids
    scores: Floats  # The sum of its statements'.
    has_target: Truths
    keys: Keys

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)


def summed(vectors: Directions, owners: Integers, count: int) -> Floats:
    """For each of `count` owners, the sum of its vectors."""
    order, offsets = (
        np.argsort(owners, kind="stable"),
        offsets_of(np.bincount(owners, minlength=count)),
    )
    return _native.summed_rows(vectors, order, offsets)


def _read(texts: Sequence[str], model: LoadedModel, is_foreign: Truths) -> Readings:
    batch = model.tokenizer.encode(texts, model.file.vocabulary)
    verdicts, count = model.judge(batch), len(texts)
    foreign = foreign_documents(batch, model) | is_foreign
    scores = Scores(_native.to_fixed(verdicts.scores), verdicts.logits)
    found = statements_in(batch, scores, model, foreign)
    words, rows = Words(batch, model, foreign), found.rows(batch.offsets)
    meanings = Meanings(found, found, words)
    poles, has_pole = np.zeros(count, np.int32), np.flatnonzero(meanings.poles)[::-1]
    poles[rows[has_pole]] = meanings.poles[has_pole]
    return Readings(
        directions_of(summed(meanings.summed(words.refined, SPACE.emphasis), rows, count)),
        poles,
        np.bincount(rows, found.scores, count).astype(np.float32),
        np.bincount(rows, found.target_starts >= 0, count) > 0,
        np.diff(running_keys(words)[batch.offsets]),
    )


def read(texts: Sequence[str], model: LoadedModel, is_foreign: bool | Truths) -> Readings:
    """None that `is_foreign` is taken for English: a few words cannot tell their language."""
    reader, foreign = packaged_reader(model), np.broadcast_to(is_foreign, len(texts))
    parts = (slice(i, i + _TEXTS_AT_ONCE) for i in range(0, max(len(texts), 1), _TEXTS_AT_ONCE))
    found = (_read(texts[part], reader, foreign[part]) for part in parts)
    return Readings._make(map(np.concatenate, zip(*found, strict=True)))


def read_wordings(
    wordings: Sequence[str], model: LoadedModel, is_foreign: bool | Truths
) -> Readings:
    texts = [w.removeprefix(ANY_TARGET).replace(":", " ") for w in wordings]
    return read(texts, model, is_foreign)


@cache
def _verdicts(name: str) -> Directions:
    batch = PACKAGED.encode(phrases_of("verdicts", name))
    is_idle = WordTable({*words_of("function_words", "idle")}).numbers_of(batch.new_words) >= 0
    vectors = word_vectors().refined(
        batch.new_words, False, word_vectors().of(batch.new_words, False)
    )
    return _native.summed_directions(vectors, batch.ids, ~is_idle[batch.ids], batch.offsets)


def verdict_likeness(vectors: Directions, name: str) -> Floats:
    """The cosine of each with the nearest wording of this list of verdicts."""
    return np.asarray(cosines(_verdicts(name), vectors).max(axis=0))


def are_moods(vectors: Directions) -> Truths:
    return verdict_likeness(vectors, "moods") > SPACE.mood
