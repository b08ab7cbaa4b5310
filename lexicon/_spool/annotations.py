"""What is worked out for a spooled chunk when it is first needed, and then kept beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lexicon._base.arrays import Ids, Truths, rows_of
from lexicon._engines.loaded import LoadedModel
from lexicon._running.workspace import Workspace, digest
from lexicon._spool.array_files import read_arrays, write_arrays
from lexicon._spool.spooled import SpooledChunk
from lexicon._statements.opinions import Scores
from lexicon._statements.table import DTYPES, Statements, statements_in
from lexicon._statements.tagging import foreign_documents


class CharacterOffsets(NamedTuple):
    """Where each token starts and ends in its document, as that was read."""

    starts: Ids
    ends: Ids


@dataclass(frozen=True)
class Annotations:
    workspace: Workspace
    model: LoadedModel

    def chunk(self, name: str) -> SpooledChunk:
        return SpooledChunk.read(self.workspace.folder / name)

    def _kept(
        self, name: str, make: Callable[[SpooledChunk], Sequence[NDArray[Any]]], *dtypes: DTypeLike
    ) -> list[Any]:
        path = self.workspace.folder / digest(name, make.__name__)
        if not path.exists():
            with self.workspace.writing(path.name) as draft:
                write_arrays(draft, make(self.chunk(name)))
        return read_arrays(path, dtypes)

    def offsets(self, name: str) -> CharacterOffsets:
        return CharacterOffsets(*self._kept(name, self._offsets, np.int32, np.int32))

    def is_foreign(self, name: str) -> Truths:
        def is_foreign(chunk: SpooledChunk) -> list[Truths]:
            return [foreign_documents(chunk.batch(len(self.model.file.vocabulary)), self.model)]

        found: Truths = self._kept(name, is_foreign, np.bool_)[0]
        return found

    def statements(self, name: str) -> Statements:
        """A chunk's statements as its text alone gives them, without its column's heading."""

        def statements(chunk: SpooledChunk) -> Statements:
            batch = chunk.batch(len(self.model.file.vocabulary)).with_items()
            scores = Scores(chunk.scores, chunk.logits)
            found = statements_in(batch, scores, self.model, self.is_foreign(name))
            is_read = chunk.opinions > 0
            return found.where(is_read[found.rows(chunk.offsets)])

        return Statements._make(self._kept(name, statements, *DTYPES))

    def _offsets(self, chunk: SpooledChunk) -> CharacterOffsets:
        starts, ends, offsets = self.model.tokenizer.spans(
            chunk.texts(), self.model.file.vocabulary
        )
        if len(starts) == len(chunk.ids):
            return CharacterOffsets(starts, ends)
        rows = rows_of(chunk.offsets)
        within = chunk.origins if len(chunk.origins) else np.arange(len(rows)) - chunk.offsets[rows]
        return CharacterOffsets(starts[offsets[rows] + within], ends[offsets[rows] + within])
