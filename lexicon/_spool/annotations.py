"""What is worked out for a spooled chunk when it is needed. Its statements are then kept beside
it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Ids, Truths, places_in
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import PackagedModels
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

    def is_foreign(self, chunk: SpooledChunk) -> Truths:
        """Which of its documents the multilingual tagger reads."""
        if isinstance(self.model, PackagedModels):
            return chunk.is_foreign
        return foreign_documents(chunk.batch(len(self.model.file.vocabulary)), self.model)

    def statements(self, name: str) -> Statements:
        """A chunk's statements as its text alone gives them, without its column's heading."""
        path = self.workspace.folder / digest(name, "statements")
        if not path.exists():
            chunk = self.chunk(name)
            batch = chunk.batch(len(self.model.file.vocabulary)).with_items()
            scores, is_read = Scores(chunk.scores, chunk.logits), chunk.opinions > 0
            found = statements_in(batch, scores, self.model, self.is_foreign(chunk))
            with self.workspace.writing(path.name) as draft:
                write_arrays(draft, found.where(is_read[found.rows(chunk.offsets)]))
        return Statements._make(read_arrays(path, DTYPES))

    def offsets(self, chunk: SpooledChunk, is_needed: Truths) -> CharacterOffsets:
        """The tokens of the documents that are not needed have zeros."""
        rows, found = np.flatnonzero(is_needed), np.zeros((2, len(chunk.ids)), np.int32)
        texts = chunk.texts() if is_needed.all() else _native.texts_at(chunk.texts(), rows)
        starts, ends, offsets = self.model.tokenizer.spans(texts, self.model.file.vocabulary)
        lengths = chunk.lengths[rows]
        tokens, theirs = places_in(chunk.offsets[rows], lengths), places_in(offsets[:-1], lengths)
        if len(chunk.origins):
            theirs = np.repeat(offsets[:-1], lengths) + chunk.origins[tokens]
        found[:, tokens] = starts[theirs], ends[theirs]
        return CharacterOffsets(*found)
