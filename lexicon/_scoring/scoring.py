"""A row of results for each document of a corpus, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arguments import ArgumentError
from lexicon._base.arrays import Integers, Numbers
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, id_name
from lexicon._corpus.groups import Grouping, Sightings
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._corpus.labelling import RowLabels
from lexicon._corpus.weights import weight_columns, weights_of
from lexicon._engines.survey import ChunkSurvey, Survey
from lexicon._running.runner import Runner
from lexicon._scoring.scorers import Scored, Scorer
from lexicon._scoring.summary import Summary

Label = Literal["positive", "negative"]


class ScoredRows(NamedTuple):
    numbers: Integers
    scored: Scored
    cells: list[Sequence[str]]  # The columns that were asked for.
    given_ids: Sequence[str] | None = None

    @property
    def ids(self) -> list[str]:
        return list(self.given_ids or map(str, self.numbers.tolist()))

    def _signs(self) -> NDArray[np.intp]:
        """A score of exactly zero says nothing."""
        return np.asarray(np.sign(self.scored.scores).astype(np.intp) * self.scored.is_scored)

    def labels(self, blank: Any = None) -> list[Any]:
        return list(np.array([blank, "positive", "negative"], object)[self._signs()])

    def polarities(self, blank: Any = None) -> list[Any]:
        names = np.array(["neutral", "positive", blank, "negative"], object)
        return list(names[np.where(self._signs(), self.scored.sides, 2)])


@dataclass(frozen=True)
class _WithCells:
    scorer: Scorer
    grouping: Grouping | None
    is_weighted: bool

    def __call__(
        self, chunk: Chunk
    ) -> tuple[Scored, list[Sequence[str]], tuple[RowLabels, Sightings, Numbers | None] | None]:
        if not self.grouping:
            return self.scorer(chunk), chunk.cells, None
        weights = weights_of(chunk, chunk.cells[1]) if self.is_weighted else None
        keys = self.grouping.keys(chunk, chunk.cells[0])
        return self.scorer(chunk), chunk.cells[1 + self.is_weighted :], (*keys, weights)


def row_numbers(first: int, survey: ChunkSurvey) -> Integers:
    """A skipped row keeps its number, so that the others' do not shift."""
    rows = np.arange(survey.rows)
    if not survey.skipped:
        return first + rows
    skipped_before = np.searchsorted([row for row, _ in survey.skipped], rows, "right")
    return np.asarray(first + rows + skipped_before)


def score_rows(
    documents: Documents,
    scorer: Scorer,
    carried: Sequence[Column],
    runner: Runner,
    progress: Progress,
    summary: Summary | None = None,
) -> Iterator[ScoredRows]:
    id_column = id_name(documents)
    wanted = [*carried, Column("id", id_column)] if id_column else carried
    survey, grouping = Survey(documents, progress), summary.grouping if summary else None
    if (weighing := weight_columns(documents)) and not grouping:
        raise ArgumentError("weights bear only on the index; add `by` and `summary`")
    wanted = [Column("group", grouping.column), *weighing, *wanted] if grouping else wanted
    for scored, cells, keys in runner.read(
        _WithCells(scorer, grouping, bool(weighing)), documents, wanted, progress
    ):
        if summary and keys:
            summary.add(scored, *keys)
        numbers = row_numbers(survey.rows.read + survey.rows.skipped + 1, scored.survey)
        ids = cells.pop() if id_column else None
        survey.add(scored.survey)
        yield ScoredRows(numbers, scored, cells, ids)
    survey.finish(scorer.model)
