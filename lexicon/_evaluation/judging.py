"""Judging a model or a dictionary on labelled documents and on gold lists."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexicon._base.progress import Progress
from lexicon._base.significance import auc
from lexicon._corpus.documents import Documents, Texts
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.labelling import LabelReader, RowLabels, count_labels
from lexicon._corpus.values.labels import LEFT_OUT, NEUTRAL, POSITIVE, LabelCounts, LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._engines.packaged import leanings
from lexicon._engines.survey import Survey
from lexicon._evaluation.metrics import classification, kendall_tau, paired_test, three_way
from lexicon._evaluation.results import Agreement, Evaluation, PairedTest, ThreeWay
from lexicon._running.runner import Runner
from lexicon._scoring.scorers import DictionaryScorer, Scored, Scorer


@dataclass(frozen=True)
class _WithLabels:
    scorer: Scorer
    rival: Scorer | None

    def __call__(self, chunk: Chunk) -> tuple[Scored, Scored, LabelCounts, RowLabels]:
        scored = self.scorer(chunk)
        return (
            scored,
            self.rival(chunk) if self.rival else scored,
            count_labels(chunk, scored.lengths),
            RowLabels.of(chunk.cells[0]),
        )


def on_documents(
    scorer: Scorer,
    documents: Documents,
    options: LabelOptions,
    runner: Runner,
    progress: Progress,
    rival: Scorer | None = None,
) -> Evaluation:
    survey, reader = (
        Survey(documents, progress),
        LabelReader(documents, options, progress, partial(leanings, model=scorer.model)),
    )
    parts = []
    for scored, theirs, counts, rows in runner.read(
        _WithLabels(scorer, rival), documents, reader.columns, progress
    ):
        survey.add(scored.survey)
        reader.add(counts, rows)
        parts.append((scored.scores, scored.is_scored, scored.lengths, scored.sides, theirs.scores))
    survey.finish(scorer.model)
    labels, classes = reader.finish()
    scores, is_scored, lengths, sides, rivals = map(np.concatenate, zip(*parts, strict=True))
    labelled = (classes != LEFT_OUT) & (lengths > 0)
    used, truth = labelled & (classes != NEUTRAL), np.where(classes == NEUTRAL, np.int8(0), classes)
    return Evaluation(
        **classification(scores[used], classes[used] == POSITIVE, scores[used] != 0),
        coverage=float(is_scored[used].mean()) if isinstance(scorer, DictionaryScorer) else None,
        word_coverage=survey.coverage,
        left_out=labels.left_out | ({"neutral": labels.neutrals} if labels.neutrals else {}),
        three_way=ThreeWay(**three_way(sides[labelled], truth[labelled]))
        if labels.neutrals
        else None,
        against=PairedTest(**paired_test(scores[used], rivals[used], classes[used] == POSITIVE))
        if rival
        else None,
    )


def on_gold(scorer: Scorer, gold: Dictionary) -> Agreement:
    """Over the list's polar terms whose words are all known, each scored as a document."""
    polar = [entry for entry in gold.values() if entry.score]
    scores, shared = [np.zeros(0)], [np.zeros(0, bool)]
    for chunk in Texts([entry.term for entry in polar]).chunks([]):
        batch, is_known = scorer.known(chunk)
        unknown_before = np.concatenate([[0], np.cumsum(~is_known)])
        shared.append((np.diff(unknown_before[batch.offsets]) == 0) & (batch.lengths > 0))
        scores.append(scorer(chunk).scores)
    is_shared = np.concatenate(shared)
    ours, theirs = np.concatenate(scores)[is_shared], np.array([e.score for e in polar])[is_shared]
    return Agreement(
        terms=len(polar),
        shared=len(ours),
        auc=auc(ours, theirs > 0),
        sign=float(np.mean(ours * theirs > 0)) if len(ours) else None,
        tau=kendall_tau(ours, theirs) if len(set(theirs.tolist())) > 2 else None,
    )
