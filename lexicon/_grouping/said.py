"""What a spooled chunk's documents say: their statements, and the words that they are made of."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import NamedTuple, Protocol

import numpy as np

from lexicon._base.arrays import Floats, Ids, Integers, Numbers, Truths, rows_at, running_totals
from lexicon._corpus.groups import Groups
from lexicon._engines.languages import joined_samples, sample_of, texts_of
from lexicon._model.languages import ALIASES
from lexicon._model.statement_vectors import Steps
from lexicon._model.tokenizer import Batch
from lexicon._native import SCORE_SCALE
from lexicon._spool.annotations import Annotations, CharacterOffsets
from lexicon._spool.spool import Spool
from lexicon._spool.spooled import Written
from lexicon._statements.cutting import passages_of
from lexicon._statements.headings import Headed, answer_places, under_headings
from lexicon._statements.vectors import Directions, Meanings, Words

_ODD = np.uint64(0xD6E8FEB86659FD93)


def main_language(spool: Spool) -> str:
    if shares := spool.survey.languages.shares:
        return next(iter(shares))
    import py3langid  # A user's model does not tell.

    texts = (chunk.texts() for chunk in spool.chunks())
    sample = reduce(joined_samples, (sample_of(each, np.arange(len(each))) for each in texts))
    code: str = py3langid.classify(" ".join(texts_of(sample)))[0]
    return ALIASES.get(code, code)


class Mentions(NamedTuple):
    """Where documents speak of themes, whether or not they judge them. Spans count tokens."""

    rows: Integers
    themes: Integers
    starts: Integers
    ends: Integers


class Themer(Protocol):
    """A way to give statements themes: the corpus's own, a dictionary's, or a frame's."""

    @property
    def names(self) -> list[str]: ...

    @property
    def terms(self) -> list[str]:
        """The typical words of each theme, for show."""

    def read(self, said: "Said") -> tuple[Integers, Floats, Mentions]:
        """Each statement's theme or -1, how surely, and any other mentions of themes."""


class Said:
    """The statements of the documents that are counted."""

    def __init__(
        self,
        annotations: Annotations,
        name: str,
        groups: Groups | None = None,
        rows: Sequence[int] | None = None,
        share: float = 1,
    ) -> None:
        """With `rows`, no work is spent on other documents. With a `share`, only a random sample is
        read, and its tokens have other places than in the chunk."""
        self._annotations, self.chunk = annotations, annotations.chunk(name)
        self.model, found = annotations.model, annotations.statements(name)
        self.groups = self.chunk.groups(groups).astype(np.int64)
        if rows is not None:
            self.groups[~np.isin(np.arange(len(self.groups)), rows)] = -1
        if share < 1:
            self.groups[self.draws >= share] = -1
        self._is_needed = self.groups >= 0
        if not self._is_needed.all():
            found = found.where(np.flatnonzero(self._is_needed[found.rows(self.chunk.offsets)]))
        if share < 1:
            whole, self.chunk = self.chunk, self.chunk.emptied(~self._is_needed)
            found = found.moved((self.chunk.offsets - whole.offsets)[found.rows(whole.offsets)])
        if len(found.starts) and self._answers:
            found = under_headings(
                found, self._answers, self.texts, self.chunk.offsets, self.offsets
            )
        self.statements, self.rows = found, found.rows(self.chunk.offsets)

    @cached_property
    def written(self) -> Written:
        return self.chunk.written()

    @cached_property
    def _answers(self) -> list[Headed]:
        return [*map(Headed._make, self.written.answers)]

    def questions(self, places: Integers) -> list[str]:
        """That which each of these statements answers."""
        starts = self.offsets.starts[self.statements.starts[places]]
        asked = [*(each.question for each in self._answers), ""]
        return [asked[i] for i in answer_places(self._answers, self.rows[places], starts).tolist()]

    @cached_property
    def texts(self) -> Sequence[str]:
        return self.chunk.texts()

    @cached_property
    def offsets(self) -> CharacterOffsets:
        return self._annotations.offsets(self.chunk, self._is_needed)

    @cached_property
    def is_foreign(self) -> Truths:
        return self._annotations.is_foreign(self.chunk)

    @cached_property
    def batch(self) -> Batch:
        return self.chunk.batch(len(self.model.file.vocabulary)).with_items()

    @cached_property
    def words(self) -> Words:
        return Words(self.batch, self.model, self.is_foreign, self._is_needed)

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.statements, self.statements, self.words)

    @cached_property
    def _passages(self) -> Integers:
        return passages_of(self.batch)

    def contexts(self, vectors: Steps) -> Directions:
        """The sum of these word vectors over the passage that each statement stands in."""
        return self.words.of_passages(vectors, self._passages, self.statements.starts)

    @cached_property
    def draws(self) -> Numbers:
        """For each document, a number from 0 to 1 that looks random, and that its content gives."""
        mixed = self.chunk.hashes ^ self.chunk.hashes >> np.uint64(29)
        return np.asarray((mixed * _ODD >> np.uint64(11)) / (1 << 53))

    @cached_property
    def _sentence_starts(self) -> Integers:
        return self.batch.sentences()

    def sentences(self, tokens: Integers | Ids) -> tuple[Integers, Integers]:
        """The start and the end of the sentence that each token lies in."""
        numbers = rows_at(self._sentence_starts, tokens)
        return self._sentence_starts[numbers], self._sentence_starts[numbers + 1]

    @cached_property
    def _totals(self) -> Integers:
        return running_totals(self.chunk.scores)

    def model_scores(self, starts: Integers | Ids, ends: Integers | Ids) -> Numbers:
        return np.asarray((self._totals[ends] - self._totals[starts]) / SCORE_SCALE)
