"""What is worked out for a spooled chunk when it is first needed, and then kept beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Truths, rows_of
from lexicon._engines.loaded import LoadedModel
from lexicon._model.languages import CONTRASTS, ENGLISH
from lexicon._model.tokenizer import Punctuation
from lexicon._running.workspace import Workspace, digest
from lexicon._spool.array_files import read_arrays, write_arrays
from lexicon._spool.spool import Spool
from lexicon._spool.spooled import SpooledChunk


class CharacterOffsets(NamedTuple):
    """Of each token, in its document as it was read."""

    starts: Ids
    ends: Ids


class Clauses(NamedTuple):
    """Of each token."""

    starts_sentence: Truths
    starts_clause: Truths
    # The model's, for each clause alone: in a whole sentence, "but" mutes the praise before it.
    scores: Floats


@dataclass(frozen=True)
class Annotations:
    workspace: Workspace
    model: LoadedModel
    contrasts: list[str]  # Words such as "but", which start a clause.

    @classmethod
    def of(cls, spool: Spool, model: LoadedModel) -> Self:
        languages = sorted({ENGLISH, *spool.survey.languages.shares})
        written = " ".join(CONTRASTS.get(code, "") for code in languages).split()
        spelled = map(model.tokenizer.words, written)
        return cls(
            spool.workspace, model, sorted({words[0] for words in spelled if len(words) == 1})
        )

    def chunk(self, name: str) -> SpooledChunk:
        return SpooledChunk.read(self.workspace.folder / name)

    def _kept(
        self, name: str, make: Callable[[SpooledChunk], Sequence[NDArray[Any]]], *dtypes: DTypeLike
    ) -> list[Any]:
        path = self.workspace.folder / digest(name, make.__name__, self.contrasts)
        if not path.exists():
            with self.workspace.writing(path.name) as draft:
                write_arrays(draft, make(self.chunk(name)))
        return read_arrays(path, dtypes)

    def offsets(self, name: str) -> CharacterOffsets:
        return CharacterOffsets(*self._kept(name, self._offsets, np.int32, np.int32))

    def clauses(self, name: str) -> Clauses:
        return Clauses(*self._kept(name, self._clauses, bool, bool, np.float32))

    def _offsets(self, chunk: SpooledChunk) -> CharacterOffsets:
        starts, ends, offsets = self.model.tokenizer.spans(
            chunk.texts(), self.model.file.vocabulary
        )
        if len(starts) == len(chunk.ids):
            return CharacterOffsets(starts, ends)
        rows = rows_of(chunk.offsets)
        within = chunk.origins if len(chunk.origins) else np.arange(len(rows)) - chunk.offsets[rows]
        return CharacterOffsets(starts[offsets[rows] + within], ends[offsets[rows] + within])

    def _clauses(self, chunk: SpooledChunk) -> Clauses:
        vocabulary = self.model.file.vocabulary
        batch, contrasts = chunk.batch(len(vocabulary)), _native.WordTable(self.contrasts)
        starts_sentence = chunk.punctuation >= Punctuation.STOP
        starts_sentence[chunk.offsets[:-1][chunk.lengths > 0]] = True
        starts_clause = starts_sentence | (chunk.punctuation == Punctuation.PAUSE)
        known, new = (words.numbers_of(contrasts) for words in (vocabulary, batch.new_words))
        for word in [*known[known >= 0].tolist(), *(len(vocabulary) + new[new >= 0]).tolist()]:
            starts_clause |= batch.ids == word
        scores = np.zeros(len(batch.ids), np.float32)
        if self.model.file.is_scoped:  # Other networks smear a word's score across clauses.
            scores = self.model.scores_in_parts(batch, starts_clause)
        return Clauses(starts_sentence, starts_clause, scores)
