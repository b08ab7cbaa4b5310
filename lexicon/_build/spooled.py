"""A chunk on disk: its tokens and scores, and what else was asked for, column by column."""

import json
import mmap
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._arrays import Floats, Ids, Integers, Offsets, Truths, offsets_of, places_in
from lexicon._corpus.groups import Groups
from lexicon._corpus.labelling import RowLabels
from lexicon._corpus.labels import LEFT_OUT, Labels
from lexicon._engines.loaded import Verdicts
from lexicon._errors import LexiconError
from lexicon._model.tokenizer import Batch

Bytes = NDArray[np.uint8]
DTYPES = {
    # The widest come first, so that each is aligned in the file.
    "offsets": np.int64,
    "hashes": np.uint64,
    "records": np.uint64,
    "variant_counts": np.int64,
    "ids": np.int32,
    "origins": np.int32,
    "label_places": np.int32,
    "group_places": np.int32,
    "logits": np.float32,
    "opinions": np.float32,
    "scores": np.int16,
    "marks": np.uint8,
    "endings": np.uint8,
    "new_word_lines": np.uint8,
    "variant_lines": np.uint8,
    "cells_json": np.uint8,
    "survey_json": np.uint8,
    "written_json": np.uint8,
}


class Written(NamedTuple):
    """The rows as they stand in the corpus, for quoting."""

    texts: list[str]
    files: list[str]
    lines: list[int]
    ids: list[str] | None


def as_json(value: object) -> Bytes:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def judged(verdicts: Verdicts) -> dict[str, Any]:
    """The columns that the model fills."""
    return {
        "logits": verdicts.logits,
        "opinions": verdicts.opinions.astype(np.float32),
        "scores": _native.to_fixed(verdicts.scores),
    }


class SpooledChunk(NamedTuple):
    offsets: Offsets
    hashes: NDArray[np.uint64]  # Of each document's text.
    records: NDArray[np.uint64]  # Of its id, date, group and label.
    variant_counts: Integers
    ids: Ids
    origins: Ids  # Each token's place in its text; empty unless boilerplate was cut out.
    label_places: Ids
    group_places: Ids
    logits: Floats
    opinions: Floats  # The chance that each document has one.
    scores: NDArray[np.int16]
    marks: Bytes
    endings: Bytes
    new_word_lines: Bytes
    variant_lines: Bytes
    cells_json: Bytes  # The distinct labels, and the distinct keys of groups.
    survey_json: Bytes
    written_json: Bytes

    @property
    def lengths(self) -> Integers:
        return np.diff(self.offsets)

    def new_words(self) -> _native.WordTable:
        return _native.WordTable.from_lines(self.new_word_lines.tobytes())

    def batch(self, vocabulary_size: int) -> Batch:
        tokens = self.ids, self.marks, self.endings, self.offsets
        return Batch(*tokens, self.new_words(), vocabulary_size)

    def labels(self) -> RowLabels:
        return RowLabels(json.loads(self.cells_json.tobytes())[0], self.label_places)

    def classes(self, labels: Labels | None) -> NDArray[np.int8]:
        if labels:
            return np.where(self.lengths > 0, self.labels().classes(labels), np.int8(LEFT_OUT))
        return np.full(len(self.logits), LEFT_OUT, np.int8)

    def groups(self, groups: Groups | None) -> Ids:
        """Each row's group, or -1 where it is not counted. Without groups, all are in one."""
        keys = RowLabels(json.loads(self.cells_json.tobytes())[1], self.group_places)
        return np.where(self.lengths > 0, groups.of(keys) if groups else 0, -1).astype(np.int32)

    def written(self) -> Written:
        return Written(*json.loads(self.written_json.tobytes()))

    def places_in_text(self, row: int) -> Ids:
        """Which tokens of its text a document still has."""
        start, stop = self.offsets[row : row + 2]
        whole = np.arange(stop - start, dtype=np.int32)
        return self.origins[start:stop] if len(self.origins) else whole

    def with_tokens(self, places: Integers | Truths, lengths: Integers) -> Self:
        """All rows stay, so that their numbers do."""
        return self._replace(
            offsets=offsets_of(lengths),
            ids=self.ids[places],
            scores=self.scores[places],
            marks=self.marks[places],
            origins=self.origins[places] if len(self.origins) else self.origins,
            variant_counts=self.variant_counts * lengths.sum() // max(len(self.ids), 1),
        )

    def emptied(self, rows: Truths) -> Self:
        lengths = self.lengths * ~rows
        if 4 * lengths.sum() < len(self.ids):
            return self.with_tokens(places_in(self.offsets[:-1], lengths), lengths)
        return self.with_tokens(np.repeat(~rows, self.lengths), lengths)

    def write(self, path: Path) -> None:
        columns = [getattr(self, name) for name in DTYPES]
        ends = np.cumsum([8 * len(columns), *(column.nbytes for column in columns)])[1:]
        with path.open("wb") as file:
            file.writelines(array.data for array in (ends, *columns))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            bounds = [8 * len(DTYPES), *np.frombuffer(content, np.int64, len(DTYPES)).tolist()]
            if bounds[-1] != len(content):
                raise ValueError("cut short")
            parts = (memoryview(content)[start:stop] for start, stop in pairwise(bounds))
            arrays: list[Any] = list(map(np.frombuffer, parts, DTYPES.values()))
        except (OSError, ValueError) as error:
            raise LexiconError(
                f"{path} is lost or damaged; delete its folder and run again"
            ) from error
        return cls(**dict(zip(DTYPES, arrays, strict=True)))
