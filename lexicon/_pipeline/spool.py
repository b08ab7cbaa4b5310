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
from lexicon._corpus.chunk import Chunk
from lexicon._corpus.columns import label_column
from lexicon._corpus.documents import Documents, has_labels, label_name
from lexicon._corpus.labels import LabelCounts, LabelOptions, Labels
from lexicon._errors import LexiconError
from lexicon._pipeline.runner import Runner
from lexicon._pipeline.scanner import Scanner
from lexicon._pipeline.survey import ChunkSurvey, Survey
from lexicon._pipeline.workspace import Workspace, digest, random_name
from lexicon._progress import Progress
from lexicon._tokenizer import Offsets, Terms

_DTYPES = (np.int64, np.int32, np.float32, np.int16, np.uint8, np.uint8, np.uint8, np.uint8)


class SpooledChunk(NamedTuple):
    """The widest types come first, so that each array is aligned in the file."""

    offsets: Offsets
    terms: Terms
    logits: NDArray[np.float32]
    scores: NDArray[np.int16]
    starts_clause: NDArray[np.uint8]
    unknown_lines: NDArray[np.uint8]
    labels_json: NDArray[np.uint8]
    survey_json: NDArray[np.uint8]

    def unknown(self) -> _native.WordTable:
        return _native.WordTable.from_lines(self.unknown_lines.tobytes())

    def labels(self) -> list[str]:
        return list(json.loads(self.labels_json.tobytes()))

    def write(self, path: Path) -> None:
        ends = np.cumsum([8 * len(self), *(array.nbytes for array in self)])[1:]
        with path.open("wb") as file:
            file.writelines(array.data for array in (ends, *self))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            bounds = [8 * len(_DTYPES), *np.frombuffer(content, np.int64, len(_DTYPES)).tolist()]
            if bounds[-1] != len(content):
                raise ValueError("cut short")
            parts = (memoryview(content)[start:stop] for start, stop in pairwise(bounds))
            arrays: list[Any] = list(map(np.frombuffer, parts, _DTYPES))
        except (OSError, ValueError) as error:
            raise LexiconError(
                f"{path} is lost or damaged; delete its folder and run again"
            ) from error
        return cls(*arrays)


def _json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


class _Receipt(NamedTuple):
    name: str
    was_there: bool
    survey: ChunkSurvey
    labels: LabelCounts


@dataclass(frozen=True)
class _Spooling:
    scanner: Scanner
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
        labels = LabelCounts()
        if chunk.cells:
            labels = LabelCounts.of(chunk.cells[0], np.diff(spooled.offsets).tolist(), chunk.place)
        return _Receipt(name, was_there, survey._replace(skipped=chunk.skipped), labels)

    def _spool(self, chunk: Chunk, name: str) -> SpooledChunk:
        batch, inference = self.scanner.scan(chunk)
        spooled = SpooledChunk(
            batch.offsets,
            batch.terms,
            inference.logits,
            _native.to_fixed(inference.scores),
            batch.starts_clause,
            np.frombuffer(batch.unknown.to_lines(), np.uint8),
            _json(chunk.cells[0] if chunk.cells else []),
            _json(ChunkSurvey.of(chunk, batch)),
        )
        with self.workspace.writing(name) as draft:
            spooled.write(draft)
        return spooled


class Spool(NamedTuple):
    workspace: Workspace
    names: Sequence[str]
    survey: Survey
    labels: Labels | None


def fill_spool(
    documents: Documents,
    options: LabelOptions,
    scanner: Scanner,
    runner: Runner,
    workspace: Workspace,
    progress: Progress,
) -> Spool:
    wanted = [label_column(label_name(documents))] if has_labels(documents) else []
    identity = ""
    if workspace.is_kept:
        version = metadata.version("lexicon-toolkit")
        identity = digest(version, scanner.model.sha256, scanner.engine.description)
    survey, counts, names, reused = Survey(documents, progress), LabelCounts(), [], 0
    for receipt in runner.read(
        _Spooling(scanner, workspace, identity), documents, wanted, progress
    ):
        names.append(receipt.name)
        survey.add(receipt.survey)
        counts.add(receipt.labels)
        reused += receipt.was_there * receipt.survey.rows
    if reused:
        progress.note(f"Resumed: {reused:,} documents were already scored in {workspace.folder}")
    survey.finish(scanner.engine.description)
    if not survey.words:
        raise LexiconError(
            f"there are no words in {documents.name}; check the input and --text-column"
        )
    labels = counts.resolve(options) if wanted else None
    if labels:
        labels.tell(progress)
    return Spool(workspace, names, survey, labels)
