"""A row of categories for each document of a corpus, in order, in constant memory."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import compress
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Integers, Numbers, Truths, sigmoid
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, Files, Texts, id_name
from lexicon._corpus.groups import Grouping, Sightings
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._corpus.labelling import RowLabels
from lexicon._corpus.reading import RowCount
from lexicon._corpus.weights import weight_columns, weights_of
from lexicon._dictionary.category_lists import CategoryIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.survey import ChunkSurvey
from lexicon._grouping.categories.coders import Fitted, Scheme, sample_of_texts
from lexicon._grouping.categories.shares import CategoryShare, Shares
from lexicon._grouping.categories.sheet import Sheet, checked_documents
from lexicon._running.runner import Runner
from lexicon._scoring.scoring import row_numbers
from lexicon._statements.clauses import Clauses


class _Part(NamedTuple):
    survey: ChunkSurvey
    values: Numbers  # Probabilities, or a dictionary's matches in a hundred words.
    said: Truths
    is_read: Truths
    weights: Numbers
    hashes: NDArray[np.uint64]
    texts: Sequence[str] | None
    cells: list[Sequence[str]]
    grouped: tuple[RowLabels, Sightings] | None


@dataclass(frozen=True)
class _Work:
    coder: tuple[Fitted, LoadedModel] | CategoryIndex
    grouping: Grouping | None
    keeps_texts: bool
    is_weighted: bool

    def __call__(self, chunk: Chunk) -> _Part:
        if isinstance(self.coder, CategoryIndex):
            batch, counts = self.coder.counts(chunk)
            values, said, is_read = (
                100 * counts / batch.lengths.clip(1)[:, None],
                counts > 0,
                batch.lengths > 0,
            )
        else:
            fitted, model = self.coder
            text = Clauses(batch := model.encode(chunk, finds_items=True), model)
            logits = fitted.logits(text)
            values, said, is_read = sigmoid(logits), logits >= 0, text.is_read
        return _Part(
            ChunkSurvey.of(chunk, batch, np.zeros(0, bool)),
            values.round(4),
            said,
            is_read,
            weights_of(chunk, chunk.cells[bool(self.grouping)])
            if self.is_weighted
            else np.ones(len(said)),
            _native.text_hashes(chunk.texts),
            chunk.texts[:] if self.keeps_texts else None,
            chunk.cells[bool(self.grouping) + self.is_weighted :],
            self.grouping.keys(chunk, chunk.cells[0]) if self.grouping else None,
        )


@dataclass(frozen=True)
class _Replayed(Files):
    """A pipe's chunks, for a second reading."""

    draft: IO[bytes] | None = None

    def chunks(self, wanted: Sequence[Column]) -> Iterator[Chunk]:
        assert self.draft
        end = self.draft.seek(0, 2)
        self.draft.seek(0)
        while self.draft.tell() < end:
            yield pickle.load(self.draft)


def _sampled(
    documents: Documents, wanted: Sequence[Column], stack: ExitStack
) -> tuple[list[str], Documents]:
    """A first reading, and the documents for the second."""
    if isinstance(documents, Texts):
        documents = replace(documents, texts=[*documents.texts])
    elif documents.size() is None:
        draft = stack.enter_context(TemporaryFile())  # noqa: SIM115
        for chunk in documents.chunks(wanted):
            pickle.dump(
                replace(chunk, texts=chunk.texts[:], cells=[c[:] for c in chunk.cells]), draft
            )
        documents = _Replayed(documents.corpus, documents.files, documents.remarks, draft=draft)
    own = wanted if isinstance(documents, Files) else []  # The same columns give the same rows.
    return sample_of_texts(chunk.texts for chunk in documents.chunks(own)), documents


class CodedRows(NamedTuple):
    ids: list[str]
    categories: list[tuple[str, ...]]
    values: Numbers
    is_read: Truths
    kept: list[Sequence[str]]

    def columns(self) -> list[Any]:
        values = self.values.T
        if not self.is_read.all():
            values = values.astype(object)
            values[:, ~self.is_read] = None
        return [
            self.ids,
            [*map("|".join, self.categories)],
            *values.tolist(),
            *map(list, self.kept),
        ]


@dataclass
class Coding:
    """One run. Its shares are known once its rows have been read."""

    scheme: Scheme | CategoryIndex
    grouping: Grouping | None
    sheet: Sheet
    draws_sheet: bool = False
    whole: list[CategoryShare] = field(default_factory=list)
    by_group: list[CategoryShare] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return self.scheme.frame.names if isinstance(self.scheme, Scheme) else self.scheme.names

    def rows(
        self, documents: Documents, kept: Sequence[str], runner: Runner, progress: Progress
    ) -> Iterator[CodedRows]:
        scheme, grouping, id_column = self.scheme, self.grouping, id_name(documents)
        wanted = [Column("group", grouping.column)] if grouping else []
        wanted += (weighing := weight_columns(documents))
        wanted += [
            *(Column("keep", name) for name in kept),
            *[Column("id", id_column)] * bool(id_column),
        ]
        coded = scheme.coded if isinstance(scheme, Scheme) else None
        sampled: Integers = np.array(
            [d.number for d in (coded.draws if coded else ()) if d], np.int64
        )
        count, shares, unread, fitted = RowCount(progress), Shares(self.names, grouping), 0, None
        with ExitStack() as stack:
            if isinstance(scheme, Scheme):
                sample: list[str] = []
                if scheme.needs_sample:
                    sample, documents = _sampled(documents, wanted, stack)
                fitted = scheme.fitted(sample, progress)
                work = _Work((fitted, scheme.model), grouping, self.draws_sheet, bool(weighing))
            else:
                work = _Work(scheme, grouping, self.draws_sheet, bool(weighing))
            for part in runner.read(work, documents, wanted, progress):
                numbers = row_numbers(count.read + count.skipped + 1, part.survey)
                ids = [*(part.cells.pop() if id_column else map(str, numbers.tolist()))]
                count.add(part.survey.rows, part.survey.skipped)
                unread += part.survey.worded - int(part.is_read.sum())
                shares.add(
                    numbers,
                    part.said,
                    part.is_read,
                    part.weights,
                    np.isin(numbers, sampled),
                    part.grouped,
                )
                self.sheet.add(numbers, ids, part.hashes, part.is_read, part.texts)
                names = [(*compress(self.names, own),) for own in part.said.tolist()]
                yield CodedRows(ids, names, part.values, part.is_read, part.cells)
        count.finish(documents)
        progress.note(f"Read {count.read:,} documents.")
        if unread:
            progress.warn(
                f"{unread:,} documents have no word that we can read, and are in no share"
            )
        if weighing:
            progress.note("The shares are weighted, and the counts are not.")
        checked = {}
        if coded and fitted and fitted.left_out is not None:
            checked = checked_documents(coded, fitted.left_out, self.sheet.checksum, progress)
        self.whole, self.by_group = shares.whole(checked), shares.by_group(checked, progress)
