"""The first pass: each chunk is tokenized and inferred once, and kept on disk as numbers."""

import json
import marshal
import mmap
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._arrays import Ids, Integers, Offsets
from lexicon._corpus.chunk import Chunk
from lexicon._corpus.documents import Documents, has_labels
from lexicon._corpus.labelling import LabelReader, RowLabels, count_labels
from lexicon._corpus.labels import LabelCounts, LabelOptions, Labels
from lexicon._engines.loaded import LoadedModel
from lexicon._errors import LexiconError
from lexicon._progress import Progress
from lexicon._running.runner import Runner
from lexicon._running.survey import ChunkSurvey, Survey
from lexicon._running.workspace import Workspace, digest, random_name

_DTYPES = {
    # The widest come first, so that each is aligned in the file.
    "offsets": np.int64,
    "variant_counts": np.int64,
    "ids": np.int32,
    "label_places": np.int32,
    "logits": np.float32,
    "opinions": np.float32,
    "scores": np.int16,
    "marks": np.uint8,
    "new_word_lines": np.uint8,
    "variant_lines": np.uint8,
    "labels_json": np.uint8,
    "survey_json": np.uint8,
}


class SpooledChunk(NamedTuple):
    offsets: Offsets
    variant_counts: Integers
    ids: Ids
    label_places: Ids
    logits: NDArray[np.float32]
    opinions: NDArray[np.float32]  # The chance that each document has one.
    scores: NDArray[np.int16]
    marks: NDArray[np.uint8]
    new_word_lines: NDArray[np.uint8]
    variant_lines: NDArray[np.uint8]
    labels_json: NDArray[np.uint8]
    survey_json: NDArray[np.uint8]

    def new_words(self) -> _native.WordTable:
        return _native.WordTable.from_lines(self.new_word_lines.tobytes())

    def labels(self) -> RowLabels:
        return RowLabels(json.loads(self.labels_json.tobytes()), self.label_places)

    def write(self, path: Path) -> None:
        columns = [getattr(self, name) for name in _DTYPES]
        ends = np.cumsum([8 * len(columns), *(column.nbytes for column in columns)])[1:]
        with path.open("wb") as file:
            file.writelines(array.data for array in (ends, *columns))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            bounds = [8 * len(_DTYPES), *np.frombuffer(content, np.int64, len(_DTYPES)).tolist()]
            if bounds[-1] != len(content):
                raise ValueError("cut short")
            parts = (memoryview(content)[start:stop] for start, stop in pairwise(bounds))
            arrays: list[Any] = list(map(np.frombuffer, parts, _DTYPES.values()))
        except (OSError, ValueError) as error:
            raise LexiconError(
                f"{path} is lost or damaged; delete its folder and run again"
            ) from error
        return cls(**dict(zip(_DTYPES, arrays, strict=True)))


def _json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(
        json.dumps(value, ensure_ascii=False).encode(errors="surrogatepass"), np.uint8
    )


class _Receipt(NamedTuple):
    name: str
    was_there: bool
    survey: ChunkSurvey
    labels: LabelCounts


@dataclass(frozen=True)
class _Spooling:
    model: LoadedModel
    threads: int
    workspace: Workspace
    identity: str  # Of all but the text that decides the scores.

    def __call__(self, chunk: Chunk) -> _Receipt:
        name = random_name()
        if self.workspace.is_kept:
            # Version 2 of marshal writes equal strings alike, whatever else refers to them.
            name = digest(self.identity, marshal.dumps([chunk.texts, chunk.cells], 2))
        was_there = (self.workspace.folder / name).exists()
        spooled = (
            SpooledChunk.read(self.workspace.folder / name)
            if was_there
            else self._spool(chunk, name)
        )
        survey = ChunkSurvey(*json.loads(spooled.survey_json.tobytes()))
        labels = count_labels(chunk, np.diff(spooled.offsets)) if chunk.cells else LabelCounts()
        return _Receipt(name, was_there, survey._replace(skipped=chunk.skipped), labels)

    def _spool(self, chunk: Chunk, name: str) -> SpooledChunk:
        batch, verdicts = self.model.read(chunk, self.threads)
        labels = RowLabels.of(chunk) if chunk.cells else RowLabels([], np.zeros(0, np.int32))
        spooled = SpooledChunk(
            offsets=batch.offsets,
            ids=batch.ids,
            label_places=labels.places,
            logits=verdicts.logits,
            opinions=verdicts.opinions.astype(np.float32),
            scores=_native.to_fixed(verdicts.scores),
            marks=batch.marks,
            new_word_lines=np.frombuffer(batch.new_words.to_lines(), np.uint8),
            variant_lines=np.frombuffer(batch.variants[0], np.uint8),
            variant_counts=batch.variants[1],
            labels_json=_json(labels.distinct),
            survey_json=_json(ChunkSurvey.judged(chunk, batch, verdicts)),
        )
        with self.workspace.writing(name) as draft:
            spooled.write(draft)
        return spooled


class Spool(NamedTuple):
    workspace: Workspace
    names: Sequence[str]
    rows: Sequence[int]  # Of each chunk.
    survey: Survey
    labels: Labels | None


def fill_spool(
    documents: Documents,
    options: LabelOptions,
    model: LoadedModel,
    runner: Runner,
    workspace: Workspace,
    progress: Progress,
) -> Spool:
    reader = LabelReader(documents, options, progress)
    wanted = reader.columns if has_labels(documents) else []
    identity = ""
    if workspace.is_kept:
        version = metadata.version("lexicon-toolkit")
        reader_of = type(model).__name__, model.file.sha256, model.engine.description
        identity = digest(version, _DTYPES, *reader_of)
    survey, names, rows, reused = Survey(documents, progress), [], [], 0
    for receipt in runner.read(
        _Spooling(model, runner.threads, workspace, identity), documents, wanted, progress
    ):
        names.append(receipt.name)
        rows.append(receipt.survey.rows)
        survey.add(receipt.survey)
        reader.add(receipt.labels)
        reused += receipt.was_there * receipt.survey.rows
    if reused:
        progress.note(f"Resumed: {reused:,} documents were already scored in {workspace.folder}")
    survey.finish(model)
    if not survey.tokens:
        raise LexiconError(
            f"there are no words in {documents.name}; check the input and `text_column`"
        )
    return Spool(workspace, names, rows, survey, reader.finish()[0] if wanted else None)
