"""From token scores to ranked entries."""

import threading
from collections import defaultdict
from dataclasses import asdict
from statistics import NormalDist

import numpy as np

from lexicon import _native
from lexicon._corpus.chunks import CorpusLike, paths_of, read_chunks
from lexicon._dictionary.dictionary import Dictionary, Entry
from lexicon._errors import LexiconError
from lexicon._progress import Progress
from lexicon._scan import Scanned, Scanner

_NEUTRAL_DOCUMENTS = 5
_CONFIDENCE = 0.95


def _tally(corpus: CorpusLike, scanner: Scanner, progress: Progress) -> _native.Tally:
    known = len(scanner.model.vocabulary)
    by_thread: dict[int, _native.Tally] = defaultdict(lambda: _native.Tally(known))

    def add(scanned: Scanned) -> None:
        by_thread[threading.get_ident()].add(scanned.batch, scanned.inference.scores)

    for _ in scanner.scan(read_chunks(corpus, progress), add):
        pass
    total = _native.Tally(known)
    for tally in by_thread.values():
        total.merge(tally)
    return total


def build_dictionary(
    corpus: CorpusLike, scanner: Scanner, min_docs: int, progress: Progress
) -> Dictionary:
    terms, sums = _tally(corpus, scanner, progress).common_terms(scanner.model.vocabulary, min_docs)
    summary = scanner.summary
    if not summary.words:
        raise LexiconError("the corpus has no words; check the files and --text-column")
    if not terms:
        raise LexiconError(
            f"no term stands in {min_docs} of the {summary.documents:,} documents; lower "
            "--min-docs, or give more documents (a text file holds one on each line)"
        )
    scanner.warn_of_low_coverage(progress)
    order = sorted(range(len(terms)), key=terms.__getitem__)
    documents, occurrences, totals, squares = sums[order].T
    deviations = squares - totals**2 / documents
    pooled = deviations.sum() / max((documents - 1).sum(), 1) or (squares / documents).mean()
    counted = documents + _NEUTRAL_DOCUMENTS
    scores = totals / counted
    variances = (deviations + _NEUTRAL_DOCUMENTS * pooled) / (counted - 1)
    margins = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2) * np.sqrt(variances / counted)
    scores, lows, highs = (np.round(x, 4) + 0.0 for x in (scores, scores - margins, scores + margins))
    entries = (
        Entry(
            rank,
            terms[order[i]],
            float(scores[i]),
            "positive" if lows[i] > 0 else "negative" if highs[i] < 0 else "neutral",
            float(lows[i]),
            float(highs[i]),
            int(documents[i]),
            int(occurrences[i]),
        )
        for rank, i in enumerate(np.argsort(-scores, kind="stable").tolist(), 1)
    )
    record = {
        "model": {"name": scanner.model.name, "sha256": scanner.model.sha256},
        "tokenizer": asdict(scanner.model.card.tokenizer),
        "corpus": {"files": [path.name for path in paths_of(corpus)], **asdict(summary)},
        "settings": {"min_docs": min_docs},
    }
    dictionary = Dictionary(entries, record)
    dictionary._inputs = paths_of(corpus)
    return dictionary
