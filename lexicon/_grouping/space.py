"""The space in which statements and a codebook's wordings are compared. Its vectors are whole
numbers, so every machine finds the same groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Truths
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.wordings import ANY_TARGET, Keys, running_keys
from lexicon._languages.word_lists import phrases_of
from lexicon._model.statement_vectors import SIZE
from lexicon._statements.opinions import Scores
from lexicon._statements.table import statements_in
from lexicon._statements.tagging import foreign_documents, packaged_reader
from lexicon._statements.vectors import (
    LENGTH,
    Directions,
    Emphasis,
    Meanings,
    Words,
    cosines,
    directions_of,
)

_TEXTS_AT_ONCE = 20_000
_AXES, _AXIS_UNIT, _LEADING_AXES, _USUAL_LOSS = 20, 2048, 10, 0.2
_HEAD = 3
STORED_BYTES = _HEAD + SIZE + _AXES + _AXES * SIZE // 2


@dataclass(frozen=True)
class SpaceSettings:
    """Stored codebooks count by these, so a change raises the method's version."""

    emphasis: Emphasis = Emphasis(opinion=3, target=3, rest=2)
    context: float = 0.55  # The weight of a statement's passage beside its own words.
    whitening: float = 0.4  # A main axis of the corpus is divided by this power of its variance.
    prior_statements: int = 150  # With so few, a corpus is centred half way,
    prior_scatter: float = 3  # and an axis that only so many share is hardly whitened.
    # The least cosine at which a statement joins. Centring and whitening lower all cosines, so it
    # is higher in a space that has had less of them.
    joining: float = 0.49
    joining_when_plain: float = 0.62
    # Among more wordings one is near by chance, and more statements can bear finer findings.
    of_size: float = 0.03  # So it rises by this much with each doubling of the statements,
    usual_size: int = 3000  # from so many on.
    most_of_size: float = 0.08
    alone: float = 0.06  # A statement's passage can raise its cosine by no more than this.
    doubt: float = 0.1  # What a statement's cosine loses if it is quite unsure of its side.
    smoothing: float = 0.25  # Wordings within this of that cosine pool their vectors,
    own_share: float = 0.9  # beside this weight of their own.
    any_target: float = 0.95  # What counts of a cosine that leaves the target out.
    exclusion: float = 0.15  # An excluded wording must be nearer by this much.


SPACE = SpaceSettings()
OPINION_ALONE = Emphasis(opinion=1, target=0, rest=0)


class Space:
    """A corpus's centre, which all its statements have in common, is taken out. So is a part of
    each of its main axes, or its commonest topics would look alike whatever is said of them."""

    def __init__(self, stored: bytes = bytes(STORED_BYTES)) -> None:
        """The rise for its size, in thousandths; the centre; each axis's scale; and its
        coordinates, in four bits each."""
        self.stored, parts = (
            stored,
            np.split(np.frombuffer(stored[_HEAD:], np.uint8), [SIZE, SIZE + _AXES]),
        )
        self._centre, scales, packed = parts[0].view(np.int8).astype(np.float32), *parts[1:]
        steps = (
            np.column_stack([packed >> 4, packed & 15]).reshape(_AXES, SIZE).astype(np.int64) - 8
        )
        axes = steps * scales[:, None]
        self._matrix = np.rint(256 * (np.eye(SIZE) - axes.T @ axes / _AXIS_UNIT**2)).astype(
            np.float32
        )
        # How far it is fitted shows in how much the first axes have lost.
        fitted = min(
            float(np.square(axes[:_LEADING_AXES] / _AXIS_UNIT).sum()) / _LEADING_AXES / _USUAL_LOSS,
            1,
        )
        self.joining = (
            fitted * SPACE.joining + (1 - fitted) * SPACE.joining_when_plain + stored[0] / 1000
        )

    @classmethod
    def of(cls, vectors: Directions) -> Self:
        distinct, prior = np.unique(vectors, axis=0), SPACE.prior_statements
        centre = np.rint(distinct.sum(axis=0, dtype=np.int64) / (len(distinct) + prior))
        scatter = (distinct - centre).T @ (distinct - centre)
        scatter += np.eye(SIZE) * SPACE.prior_scatter * LENGTH**2
        variances, axes = (each[..., ::-1] for each in np.linalg.eigh(scatter))
        losses = 1 - (variances[:_AXES] / variances[_AXES]).round(6) ** -SPACE.whitening
        axes = (axes[:, :_AXES] * np.sqrt(losses)).T * _AXIS_UNIT
        axes *= np.where(axes.sum(axis=1, keepdims=True) < 0, -1, 1)
        scales = np.ceil(np.abs(axes).max(axis=1).round(3) / 7).clip(0, 255)
        steps = (np.rint(axes / scales.clip(1)[:, None]).clip(-7, 7) + 8).astype(np.uint8).ravel()
        parts = centre.astype(np.int8), scales.astype(np.uint8), steps[::2] << 4 | steps[1::2]
        rise = np.clip(
            SPACE.of_size * np.log2(max(len(distinct), 1) / SPACE.usual_size), 0, SPACE.most_of_size
        )
        return cls(
            round(1000 * rise).to_bytes(_HEAD, "little")
            + b"".join(part.tobytes() for part in parts)
        )

    def placed(self, vectors: Directions, contexts: Directions | None = None) -> Directions:
        """A statement with no known word stays at zero."""
        found = directions_of((vectors - self._centre) @ self._matrix)
        if contexts is not None:
            found = directions_of(found + np.float32(SPACE.context) * self.placed(contexts))
        found[~vectors.any(axis=1)] = 0
        return found


class Readings(NamedTuple):
    """Of some short texts, each read as a document would be."""

    vectors: Directions
    poles: Ids
    scores: Floats  # The sum of its statements'.
    has_target: Truths
    keys: Keys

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
    words, rows = Words(batch, model, foreign), found.rows(batch.offsets)
    meanings = Meanings(found, found, words)
    poles, has_pole = np.zeros(count, np.int32), np.flatnonzero(meanings.poles)[::-1]
    poles[rows[has_pole]] = meanings.poles[has_pole]
    return Readings(
        directions_of(summed(meanings.vectors(SPACE.emphasis), rows, count)),
        poles,
        np.bincount(rows, found.scores, count).astype(np.float32),
        np.bincount(rows, found.target_starts >= 0, count) > 0,
        np.diff(running_keys(words)[batch.offsets]),
    )


def read(texts: Sequence[str], model: LoadedModel, is_foreign: bool) -> Readings:
    """With `is_foreign`, none is taken for English: a few words cannot tell their language."""
    reader, starts = packaged_reader(model), range(0, max(len(texts), 1), _TEXTS_AT_ONCE)
    parts = (_read(texts[i : i + _TEXTS_AT_ONCE], reader, is_foreign) for i in starts)
    return Readings._make(map(np.concatenate, zip(*parts, strict=True)))


def read_wordings(wordings: Sequence[str], model: LoadedModel, is_foreign: bool) -> Readings:
    texts = [w.removeprefix(ANY_TARGET).replace(":", " ") for w in wordings]
    return read(texts, model, is_foreign)


def verdict_likeness(vectors: Directions, name: str, model: LoadedModel) -> Floats:
    """The cosine of each with the nearest wording of this list of verdicts."""
    phrases = phrases_of("verdicts", name)
    listed = np.vstack([read(phrases, model, is_foreign).vectors for is_foreign in (False, True)])
    return np.asarray(cosines(vectors, listed).max(axis=1))
