"""What is worked out for a spooled chunk when it is first needed, and then kept beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lexicon._base.arrays import Ids, rows_of
from lexicon._corpus.sided_columns import SidedText
from lexicon._engines.loaded import LoadedModel
from lexicon._opinions.sides import with_column_sides
from lexicon._opinions.spans import Opinions, opinions_in
from lexicon._running.workspace import Workspace, digest
from lexicon._spool.array_files import read_arrays, write_arrays
from lexicon._spool.spooled import SpooledChunk


class CharacterOffsets(NamedTuple):
    """Of each token, in its document as it was read."""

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

    def opinions(self, name: str) -> Opinions:
        def opinions(chunk: SpooledChunk) -> Opinions:
            batch = chunk.batch(len(self.model.file.vocabulary))
            found = opinions_in(batch, chunk.token_scores, self.model)
            if len(batch.ids) and (sided := [*map(SidedText._make, chunk.written().sided)]):
                found = with_column_sides(found, batch, sided, self.offsets(name).starts)
            is_read = chunk.opinions > 0
            return found.where(is_read[found.rows(chunk.offsets)])

        return Opinions(*self._kept(name, opinions, *[np.int32] * 4, *[np.float32] * 2))

    def _offsets(self, chunk: SpooledChunk) -> CharacterOffsets:
        starts, ends, offsets = self.model.tokenizer.spans(
            chunk.texts(), self.model.file.vocabulary
        )
        if len(starts) == len(chunk.ids):
            return CharacterOffsets(starts, ends)
        rows = rows_of(chunk.offsets)
        within = chunk.origins if len(chunk.origins) else np.arange(len(rows)) - chunk.offsets[rows]
        return CharacterOffsets(starts[offsets[rows] + within], ends[offsets[rows] + within])
