"""Judging a model or a dictionary on labelled documents and on gold lists."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexicon._corpus.chunk import Chunk
from lexicon._corpus.columns import label_column
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.documents import Texts, documents_of
from lexicon._corpus.labels import LEFT_OUT, POSITIVE, LabelCounts, LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._evaluation.metrics import Figures, auc, classification, kendall_tau
from lexicon._pipeline.runner import Runner
from lexicon._pipeline.survey import Survey
from lexicon._progress import Progress
from lexicon._scoring.scorers import DictionaryScorer, Scored, Scorer


@dataclass(frozen=True)
class _WithLabels:
    scorer: Scorer

    def __call__(self, chunk: Chunk) -> tuple[Scored, list[str], LabelCounts]:
        scored, labels = self.scorer(chunk), chunk.cells[0]
        return scored, labels, LabelCounts.of(labels, scored.lengths.tolist(), chunk.place)


def _on_documents(
    scorer: Scorer, corpus: Corpus, options: LabelOptions, runner: Runner, progress: Progress
) -> Figures:
    documents = documents_of(corpus, progress)
    survey, counts, parts, given = Survey(documents, progress), LabelCounts(), [], []
    wanted = [label_column(corpus.label_column)]
    for scored, names, met in runner.read(_WithLabels(scorer), documents, wanted, progress):
        survey.add(scored.survey)
        counts.add(met)
        parts.append((scored.scores, scored.is_scored, scored.lengths))
        given += [sys.intern(name) for name in names]
    survey.finish(scorer.engine)
    labels = counts.resolve(options)
    labels.tell(progress)
    scores, is_scored, lengths = map(np.concatenate, zip(*parts, strict=True))
    classes = labels.classes(given)
    used = (classes != LEFT_OUT) & (lengths > 0)
    figures = classification(scores[used], classes[used] == POSITIVE, scores[used] != 0)
    if isinstance(scorer, DictionaryScorer):
        figures["coverage"] = float(is_scored[used].mean())
    return figures | {"word_coverage": survey.coverage, "left_out": labels.left_out}


def _on_gold(scorer: Scorer, path: Path, progress: Progress) -> Figures:
    """Over the list's polar terms whose words are all known, each scored as a document."""
    gold = [entry for entry in Dictionary._load(path, progress).values() if entry.score]
    texts = [entry.term for entry in gold]
    if isinstance(scorer, DictionaryScorer):
        batch = scorer.index.tokenizer.encode(texts, scorer.index.vocabulary)
    else:
        batch = scorer.scanner.tokenizer.encode(texts, scorer.scanner.model.vocabulary)
    unknown_before = np.concatenate([[0], np.cumsum(batch.terms >= batch.known)])
    shared = (np.diff(unknown_before[batch.offsets]) == 0) & (batch.lengths > 0)
    ours = np.concatenate([[], *(scorer(chunk).scores for chunk in Texts(texts).chunks([]))])[
        shared
    ]
    theirs = np.array([entry.score for entry in gold])[shared]
    return {
        "terms": len(gold),
        "shared": len(ours),
        "auc": auc(ours, theirs > 0),
        "sign": float(np.mean(ours * theirs > 0)) if len(ours) else None,
        "tau": kendall_tau(ours, theirs) if len(set(theirs.tolist())) > 2 else None,
    }


def judge(
    scorer: Scorer,
    corpus: Corpus | None,
    options: LabelOptions,
    golds: Sequence[Path],
    runner: Runner,
    progress: Progress,
) -> Figures:
    figures = _on_documents(scorer, corpus, options, runner, progress) if corpus else {}
    if golds:
        figures["gold"] = {str(path): _on_gold(scorer, path, progress) for path in golds}
    return figures
