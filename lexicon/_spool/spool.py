"""The first pass: each chunk is tokenized and inferred once, and kept on disk as numbers."""

import hashlib
import json
import marshal
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.choices import Ask
from lexicon._base.errors import LexiconError, refusing_surrogates
from lexicon._base.progress import Progress
from lexicon._base.release import release
from lexicon._corpus.documents import Documents, has_labels, id_name
from lexicon._corpus.groups import Grouping, Groups, Sightings
from lexicon._corpus.input.chunk import Chunk, hashes_of
from lexicon._corpus.input.columns import RECORD, Column
from lexicon._corpus.labelling import LabelReader, RowLabels, count_labels
from lexicon._corpus.values.labels import LabelCounts, LabelOptions, Labels
from lexicon._corpus.weights import weight_columns, weights_of
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import leanings
from lexicon._engines.survey import ChunkSurvey, Survey
from lexicon._running.runner import Runner
from lexicon._running.workspace import Workspace, digest, random_name
from lexicon._spool.account import Account
from lexicon._spool.quoted_replies import without_quoted_replies
from lexicon._spool.spooled import DTYPES, SpooledChunk, Written, as_json, judged
from lexicon._statements.questions import overrides_of, taken, tell_questions

_NO_CELLS = RowLabels([], np.zeros(0, np.int32))


@dataclass(frozen=True)
class Reading:
    """What to read, and what to keep of it."""

    documents: Documents
    labels: LabelOptions = field(default_factory=LabelOptions)
    grouping: Grouping | None = None
    keep_duplicates: bool = False
    keeps_text: bool = False
    shows_personal_data: bool = False
    learns_from_labels: bool = True  # Or else they serve only as ratings.
    kept_columns: Sequence[str] = ()


class Resources(NamedTuple):
    """What the stages work with."""

    model: LoadedModel
    runner: Runner
    workspace: Workspace
    memory: int
    progress: Progress


class Spool(NamedTuple):
    workspace: Workspace
    names: Sequence[str]  # Of the chunks that scores come from: copies are empty rows in these.
    counted_names: Sequence[
        str
    ]  # Of those that counts come from, which lack only repeated records.
    rows: Sequence[int]  # Of each chunk.
    survey: Survey
    labels: Labels | None
    groups: Groups | None
    sha256: str  # Of the hashes of all texts, in order.
    set_aside: dict[str, Any]
    shows_personal_data: bool
    ratings: dict[str, float] | None  # Of each label.
    keeps_text: bool  # Then all its statements are going to be needed.
    has_questions: bool

    def account(self) -> Account:
        worded = counted = 0
        for name in self.counted_names:
            chunk = SpooledChunk.read(self.workspace.folder / name)
            worded += int(np.count_nonzero(chunk.lengths))
            counted += int(np.count_nonzero(chunk.groups(self.groups) >= 0))
        rows, before = self.survey.rows, self.survey.worded
        lost = rows.skipped, rows.read - before, before - worded, worded - counted
        return Account(rows.read + rows.skipped, *lost, counted)

    def first_numbers(self) -> list[int]:
        """The number of each chunk's first row, as `score` counts them."""
        surveys = (chunk.survey() for chunk in self.chunks())
        return [*accumulate((met.rows + len(met.skipped) for met in surveys), initial=1)][:-1]

    def chunks(self) -> Iterator[SpooledChunk]:
        return (SpooledChunk.read(self.workspace.folder / name) for name in self.names)


class _Receipt(NamedTuple):
    name: str
    was_there: bool
    survey: ChunkSurvey
    labels: LabelCounts
    sightings: Sightings
    hashes: bytes
    replies: int
    questions: list[str]


@dataclass(frozen=True)
class _Spooling:
    model: LoadedModel
    threads: int
    workspace: Workspace
    identity: str  # Of all but the text that decides the scores.
    columns: list[Column]  # Of the chunks' cells.
    grouping: Grouping | None
    keeps_replies: bool
    keeps_text: bool
    overrides: Mapping[str, Ask]

    def __call__(self, chunk: Chunk) -> _Receipt:
        with refusing_surrogates():
            hashes, name = _native.text_hashes(chunk.texts), random_name()
        cells = defaultdict[str, list[Sequence[str]]](list)
        for column, own in zip(self.columns, chunk.cells, strict=True):
            cells[column.role].append(own)
        identifying = cells["label"] + cells["group"] + cells["id"]
        records = chunk.record_hashes() + hashes_of(identifying, len(hashes))
        if self.workspace.is_kept:
            # Version 2 of marshal writes equal strings alike, whatever else refers to them.
            places = (
                [chunk.files, [*chunk.lines], chunk.names, [*map(list, chunk.answers)]]
                if self.keeps_text
                else []
            )
            name = digest(
                self.identity,
                hashes.tobytes(),
                records.tobytes(),
                marshal.dumps([[*map(list, chunk.cells)], places], 2),
            )
        keys, sightings = _NO_CELLS, Sightings()
        if self.grouping:
            keys, sightings = self.grouping.keys(chunk, cells["group"][0])
        if was_there := (self.workspace.folder / name).exists():
            spooled = SpooledChunk.read(self.workspace.folder / name)
        else:
            spooled = self._spooled(chunk, cells, keys)
            spooled = spooled._replace(hashes=hashes, records=records)
            with self.workspace.writing(name) as draft:
                spooled.write(draft)
        replies, met = json.loads(spooled.survey_json.tobytes())
        survey = ChunkSurvey(*met)._replace(skipped=chunk.skipped)
        labels = count_labels(chunk, spooled.lengths) if cells["label"] else LabelCounts()
        questions = [*dict.fromkeys(answer.question for answer in chunk.answers)]
        return _Receipt(
            name, was_there, survey, labels, sightings, hashes.tobytes(), replies, questions
        )

    def _spooled(
        self, chunk: Chunk, cells: dict[str, list[Sequence[str]]], keys: RowLabels
    ) -> SpooledChunk:
        replies = 0
        if not self.keeps_replies:
            own, replies = without_quoted_replies(chunk.texts)
            chunk = replace(chunk, texts=own)
        batch, verdicts = self.model.read(chunk, self.threads, finds_items=True)
        labels = RowLabels.of(cells["label"][0]) if cells["label"] else _NO_CELLS
        written, texts = None, chunk.texts if self.keeps_text else []
        if self.keeps_text:
            answers = [(*each, taken(each.question, self.overrides)) for each in chunk.answers]
            ids, kept = next(map(list, cells["id"]), chunk.names), [*map(list, cells["keep"])]
            written = Written([*chunk.files], [*chunk.lines], ids, kept, answers)
        text_bytes, text_offsets = _native.packed_texts(texts)
        return SpooledChunk(
            **judged(verdicts),
            offsets=batch.offsets,
            hashes=np.zeros(0, np.uint64),
            records=np.zeros(0, np.uint64),
            ids=batch.ids,
            origins=np.zeros(0, np.int32),
            label_places=labels.places,
            group_places=keys.places,
            weights=weights_of(chunk, cells["weight"][0] if cells["weight"] else []),
            punctuation=batch.punctuation,
            item_starts=batch.item_starts,
            endings=batch.endings,
            new_word_lines=np.frombuffer(batch.new_words.to_lines(), np.uint8),
            variant_lines=np.frombuffer(batch.variants[0], np.uint8),
            variant_counts=batch.variants[1],
            cells_json=as_json([labels.distinct, keys.distinct]),
            survey_json=as_json([replies, ChunkSurvey.judged(chunk, batch, verdicts)]),
            written_json=as_json(written),
            text_bytes=np.frombuffer(text_bytes, np.uint8),
            text_offsets=text_offsets,
        )


def fill_spool(reading: Reading, resources: Resources) -> Spool:
    model, runner, workspace, _, progress = resources
    documents, grouping = reading.documents, reading.grouping
    reader = LabelReader(documents, reading.labels, progress, partial(leanings, model=model))
    wanted = reader.columns * has_labels(documents)
    wanted += [Column("group", grouping.column)] if grouping else []
    wanted += [Column("id", id_name(documents))] if id_name(documents) else []
    wanted += weight_columns(documents)
    wanted += [Column("keep", name) for name in reading.kept_columns]
    wanted += [RECORD] * (not reading.keep_duplicates and not id_name(documents))
    how = (
        [column for column in wanted if column != RECORD],
        grouping,
        reading.keep_duplicates,
        reading.keeps_text,
        overrides_of(documents),
    )
    identity = ""
    if workspace.is_kept:
        reader_of = type(model).__name__, model.file.sha256, model.engine.description
        identity = digest(release(), DTYPES, *reader_of, *how)
    spooling = _Spooling(model, runner.threads, workspace, identity, *how)

    survey, sightings, hashed = Survey(documents, progress), Sightings(), hashlib.sha256()
    names, rows, reused, replies, questions = [], [], 0, 0, dict[str, None]()
    for receipt in runner.read(spooling, documents, wanted, progress):
        names.append(receipt.name)
        rows.append(receipt.survey.rows)
        survey.add(receipt.survey)
        reader.add(receipt.labels)
        hashed.update(receipt.hashes)
        reused += receipt.was_there * receipt.survey.rows
        replies += receipt.replies
        questions |= dict.fromkeys(receipt.questions)
        if grouping:
            grouping.add(sightings, receipt.sightings)
    if reused:
        progress.note(f"Resumed: {reused:,} documents were already scored in {workspace.folder}")
    survey.finish(model)
    tell_questions(questions, documents, progress)
    if not survey.tokens:
        raise LexiconError(
            f"there are no words in {documents.name}; check the input, "
            "`text_column` and any `speaker`"
        )
    labels, ratings = None, None
    if has_labels(documents) and reading.learns_from_labels:
        labels = reader.finish()[0]
    if has_labels(documents) and reading.keeps_text:
        ratings = reader.ratings(tells=not labels)
    groups = grouping.resolve(sightings, progress) if grouping else None
    set_aside: dict[str, Any] = {"quoted_replies": replies} if replies else {}
    sha256 = hashed.hexdigest()
    found = survey, labels, groups, sha256, set_aside, reading.shows_personal_data, ratings
    return Spool(workspace, names, names, rows, *found, reading.keeps_text, bool(questions))
