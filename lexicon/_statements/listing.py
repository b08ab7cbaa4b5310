"""A row for each opinion of a corpus, in order, in constant memory."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Integers
from lexicon._base.choices import Ask
from lexicon._base.personal_data import masked
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, id_name
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.survey import ChunkSurvey, Survey
from lexicon._output.tables import Columns
from lexicon._running.runner import Runner
from lexicon._scoring.scoring import row_numbers
from lexicon._statements.headings import Headed, under_headings
from lexicon._statements.opinions import Scores
from lexicon._statements.questions import overrides_of, taken, tell_questions
from lexicon._statements.table import statements_in
from lexicon._statements.tagging import foreign_documents


class Listed(NamedTuple):
    survey: ChunkSurvey
    rows: Integers
    columns: list[list[Any]]  # All but the ids.
    ids: Sequence[str] | None
    questions: list[str]


@dataclass(frozen=True)
class Listing:
    model: LoadedModel
    overrides: Mapping[str, Ask]
    shows_personal_data: bool = False

    def __call__(self, chunk: Chunk) -> Listed:
        model, (batch, verdicts) = self.model, self.model.read(chunk, finds_items=True)
        scores = Scores(_native.to_fixed(verdicts.scores), verdicts.logits)
        said = statements_in(batch.with_items(), scores, model, foreign_documents(batch, model))
        starts, ends, _ = model.tokenizer.spans(chunk.texts, model.file.vocabulary)
        if answers := [Headed(*a, taken(a.question, self.overrides)) for a in chunk.answers]:
            said = under_headings(said, answers, chunk.texts, batch.offsets, (starts, ends))
        said = said.where(verdicts.is_read[said.rows(batch.offsets)] & (said.opinion_starts >= 0))
        found, rows, has_target = said.opinions(), said.rows(batch.offsets), said.target_starts >= 0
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
        ids = chunk.cells[0] if chunk.cells else chunk.names
        return Listed(
            ChunkSurvey.judged(chunk, batch, verdicts),
            rows,
            columns,
            ids,
            [a.question for a in answers],
        )


def opinion_rows(
    documents: Documents,
    model: LoadedModel,
    runner: Runner,
    progress: Progress,
    shows_personal_data: bool,
) -> Generator[Columns, None, None]:
    questions, survey = dict[str, None](), Survey(documents, progress)
    wanted = [Column("id", id_name(documents))] * bool(id_name(documents))
    for listed in runner.read(
        Listing(model, overrides_of(documents), shows_personal_data), documents, wanted, progress
    ):
        numbers = row_numbers(survey.rows.read + survey.rows.skipped + 1, listed.survey)
        ids = np.array(listed.ids[:] if listed.ids else [*map(str, numbers.tolist())], object)
        survey.add(listed.survey)
        questions |= dict.fromkeys(listed.questions)
        yield [ids[listed.rows].tolist(), *listed.columns]
    survey.finish(model)
    tell_questions(questions, documents, progress)
