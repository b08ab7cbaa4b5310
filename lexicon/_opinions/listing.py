"""A row for each opinion of a corpus, in order, in constant memory."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexicon._base.arrays import Integers
from lexicon._base.personal_data import masked
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, id_name
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._corpus.sided_columns import sided_columns, sided_texts
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.survey import ChunkSurvey, Survey
from lexicon._opinions.sides import with_column_sides
from lexicon._opinions.spans import opinions_in
from lexicon._output.tables import Columns
from lexicon._running.runner import Runner
from lexicon._scoring.scoring import row_numbers


class Listed(NamedTuple):
    survey: ChunkSurvey
    rows: Integers
    columns: list[list[Any]]  # All but the ids.
    ids: Sequence[str] | None


@dataclass(frozen=True)
class Listing:
    model: LoadedModel
    sided: Sequence[Column] = ()
    shows_personal_data: bool = False

    def __call__(self, chunk: Chunk) -> Listed:
        batch, verdicts = self.model.read(chunk)
        found = opinions_in(batch, verdicts.scores, self.model)
        starts, ends, _ = self.model.tokenizer.spans(chunk.texts, self.model.file.vocabulary)
        if sided := [*sided_texts(chunk.texts, self.sided, chunk.cells[: len(self.sided)])]:
            found = with_column_sides(found, batch, sided, starts)
        found = found.where(verdicts.is_read[found.rows(batch.offsets)])
        rows, has_target = found.rows(batch.offsets), found.target_starts >= 0
        shown = chunk.texts[:] if self.shows_personal_data else [*map(masked, chunk.texts[:])]
        texts = np.array(shown, object)[rows].tolist()
        own = starts[found.starts].tolist(), ends[found.ends - 1].tolist()
        theirs = [
            np.where(has_target, places.astype(object), None).tolist()  # type: ignore[call-overload]
            for places in (starts[found.target_starts], ends[found.target_ends * has_target - 1])
        ]
        columns = [
            [b and text[a:b] for text, a, b in zip(texts, *theirs, strict=True)],
            [text[a:b] for text, a, b in zip(texts, *own, strict=True)],
            np.where(found.scores > 0, "positive", "negative").tolist(),
            (
                np.sign(found.scores) * np.abs(found.scores).astype(float).round(2).clip(0.01)
            ).tolist(),
            *theirs,
            *own,
        ]
        ids = chunk.cells[-1] if len(chunk.cells) > len(self.sided) else None
        return Listed(ChunkSurvey.judged(chunk, batch, verdicts), rows, columns, ids)


def opinion_rows(
    documents: Documents,
    model: LoadedModel,
    runner: Runner,
    progress: Progress,
    shows_personal_data: bool,
) -> Generator[Columns, None, None]:
    sided, survey = sided_columns(documents), Survey(documents, progress)
    wanted = sided + [Column("id", id_name(documents))] * bool(id_name(documents))
    for listed in runner.read(
        Listing(model, sided, shows_personal_data), documents, wanted, progress
    ):
        numbers = row_numbers(survey.rows.read + survey.rows.skipped + 1, listed.survey)
        ids = np.array(listed.ids[:] if listed.ids else [*map(str, numbers.tolist())], object)
        survey.add(listed.survey)
        yield [ids[listed.rows].tolist(), *listed.columns]
    survey.finish(model)
