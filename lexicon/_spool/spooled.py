"""A chunk on disk: its tokens and scores, and what else was asked for, column by column."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePath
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
    items_in,
    offsets_of,
)
from lexicon._corpus.groups import Groups
from lexicon._corpus.labelling import RowLabels
from lexicon._corpus.values.labels import LEFT_OUT, Labels
from lexicon._engines.loaded import Verdicts
from lexicon._engines.survey import ChunkSurvey
from lexicon._model.tokenizer import Batch
from lexicon._spool.array_files import read_arrays, write_arrays

Bytes = NDArray[np.uint8]
DTYPES = {
    "offsets": np.int64,
    "hashes": np.uint64,
    "records": np.uint64,
    "variant_counts": np.int64,
    "text_offsets": np.int64,
    "ids": np.int32,
    "origins": np.int32,
    "label_places": np.int32,
    "group_places": np.int32,
    "weights": np.float64,
    "logits": np.float32,
    "opinions": np.float32,
    "scores": np.int16,
    "item_starts": np.int64,
    "is_foreign": np.bool_,
    **dict.fromkeys(["punctuation", "endings", "new_word_lines", "variant_lines"], np.uint8),
    **dict.fromkeys(["cells_json", "survey_json", "written_json", "text_bytes"], np.uint8),
}


@lru_cache(64)
def _name_of(file: str) -> str:
    return PurePath(file).name


class Written(NamedTuple):
    """Where the rows stand in the corpus, for quoting."""

    files: list[str]
    lines: list[int]
    ids: list[str] | None
    kept: list[list[str]]  # The columns that the user wants carried along.
    answers: list[Any]  # Each is a `Headed`.

    def place(self, row: int) -> str:
        return f"{_name_of(self.files[row])}, line {self.lines[row]}"


def as_json(value: object) -> Bytes:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def judged(verdicts: Verdicts) -> dict[str, Any]:
    """The columns that the model fills."""
    return {
        "logits": verdicts.logits,
        "opinions": verdicts.opinions.astype(np.float32),
        "scores": _native.to_fixed(verdicts.scores),
        "is_foreign": verdicts.is_foreign,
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
    weights: Numbers  # Empty without any.
    logits: Floats
    opinions: Floats  # The chance that each document has one.
    is_foreign: Truths  # Whether the English model handed each to the multilingual one.
    scores: NDArray[np.int16]
    punctuation: Bytes
    item_starts: Integers  # The tokens that start a line or an item of a list.
    endings: Bytes
    new_word_lines: Bytes
    variant_lines: Bytes
    cells_json: Bytes  # The distinct labels, and the distinct keys of groups.
    survey_json: Bytes
    written_json: Bytes
    text_bytes: Bytes  # Empty, unless the text was asked for.
    text_offsets: Offsets

    @property
    def lengths(self) -> Integers:
        return np.diff(self.offsets)

    @property
    def token_scores(self) -> Floats:
        return np.asarray(self.scores / np.float32(_native.SCORE_SCALE), np.float32)

    def new_words(self) -> _native.WordTable:
        return _native.WordTable.from_lines(self.new_word_lines.tobytes())

    def batch(self, vocabulary_size: int) -> Batch:
        tokens = self.ids, self.punctuation, self.endings, self.offsets
        return Batch(*tokens, self.new_words(), vocabulary_size, item_starts=self.item_starts)

    def labels(self) -> RowLabels:
        return RowLabels(json.loads(self.cells_json.tobytes())[0], self.label_places)

    def classes(self, labels: Labels | None) -> NDArray[np.int8]:
        if labels:
            return np.where(self.lengths > 0, self.labels().classes(labels), np.int8(LEFT_OUT))
        return np.full(len(self.logits), LEFT_OUT, np.int8)

    def ratings(self, ratings: Mapping[str, float]) -> Numbers:
        """NaN where there is none."""
        distinct, places = self.labels()
        return np.array([ratings.get(label, np.nan) for label in distinct], np.float64)[places]

    def survey(self) -> ChunkSurvey:
        return ChunkSurvey(*json.loads(self.survey_json.tobytes())[1])

    def groups(self, groups: Groups | None) -> Ids:
        """Each row's group, or -1 where it is not counted. Without groups, all are in one."""
        keys = RowLabels(json.loads(self.cells_json.tobytes())[1], self.group_places)
        return np.where(self.lengths > 0, groups.of(keys) if groups else 0, -1).astype(np.int32)

    def written(self) -> Written:
        return Written(*json.loads(self.written_json.tobytes()))

    def texts(self) -> Sequence[str]:
        return _native.Lines(self.text_bytes.tobytes(), self.text_offsets)

    def with_tokens(self, places: Integers | Truths, lengths: Integers) -> Self:
        """All rows stay, so that their numbers do."""
        starts_item = np.zeros(len(self.ids), bool)
        starts_item[self.item_starts] = True
        return self._replace(
            offsets=offsets_of(lengths),
            ids=self.ids[places],
            scores=self.scores[places],
            punctuation=self.punctuation[places],
            item_starts=np.flatnonzero(starts_item[places]),
            origins=self.origins[places] if len(self.origins) else self.origins,
            variant_counts=self.variant_counts * lengths.sum() // max(len(self.ids), 1),
        )

    def emptied(self, rows: Truths) -> Self:
        return self.with_tokens(items_in(self.offsets, ~rows), self.lengths * ~rows)

    def write(self, path: Path) -> None:
        write_arrays(path, [getattr(self, name) for name in DTYPES])

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**dict(zip(DTYPES, read_arrays(path, DTYPES.values()), strict=True)))
