"""Counting the uses that scores leave out: a copy is still somebody's document."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Ids, Integers, rows_of
from lexicon._running.workspace import Workspace
from lexicon._spool.spool import Resources, Spool
from lexicon._spool.spooled import SpooledChunk
from lexicon._terms.counting.runs import uses_of
from lexicon._terms.counting.terms import Terms

Pair = tuple[str, str]  # A chunk as it is counted, and as it is scored.


def _differing(spool: Spool) -> list[Pair]:
    return [(a, b) for a, b in zip(spool.counted_names, spool.names, strict=True) if a != b]


def _changed_rows(workspace: Workspace, pair: Pair) -> list[SpooledChunk]:
    counted, scored = (SpooledChunk.read(workspace.folder / name) for name in pair)
    return [chunk.emptied(counted.lengths == scored.lengths) for chunk in (counted, scored)]


@dataclass(frozen=True)
class _Recount:
    workspace: Workspace
    terms: Terms
    of_vocabulary: Ids

    def __call__(self, pair: Pair) -> Integers:
        table, size = _native.WordTable(self.terms.words), len(self.terms.names)
        uses = np.zeros((2, size), np.int64)
        for sign, chunk in zip((1, -1), _changed_rows(self.workspace, pair), strict=True):
            words = np.append(self.of_vocabulary, table.numbers_of(chunk.new_words()))[chunk.ids]
            rows, known = rows_of(chunk.offsets), (self.terms.places, self.terms.offsets)
            for _, terms, lasts in uses_of(*known, words, chunk.punctuation == 0):
                documents = np.unique(rows[lasts] * size + terms) % size
                uses += sign * np.array(
                    [np.bincount(x, minlength=size) for x in (documents, terms)]
                )
        return uses


def unscored_uses(terms: Terms, spool: Spool, resources: Resources) -> Integers:
    """Each term's documents and occurrences in the text that was not scored."""
    none = np.zeros((2, len(terms.names)), np.int64)
    if not (pairs := _differing(spool)):
        return none
    numbers = _native.WordTable(terms.words).numbers_of(resources.model.file.vocabulary)
    return sum(resources.runner.map(_Recount(spool.workspace, terms, numbers), pairs), none)


def words_of_many_copies(spool: Spool, vocabulary: list[str], min_docs: int) -> list[str]:
    """Eighty people who say the same make a term. A corpus that stands five times over makes
    none."""
    documents: Counter[str] = Counter()
    copies = 0
    for pair in _differing(spool):
        chunk = _changed_rows(spool.workspace, pair)[0]
        words = [*vocabulary, *chunk.new_words().words()]
        held = np.unique(rows_of(chunk.offsets) * len(words) + chunk.ids) % len(words)
        ids, counts = (each.tolist() for each in np.unique(held, return_counts=True))
        documents.update({words[i]: count for i, count in zip(ids, counts, strict=True)})
        copies += int(np.count_nonzero(chunk.lengths))
    least = 2 * min_docs * spool.survey.worded / max(spool.survey.worded - copies, 1)
    return sorted(word for word, count in documents.items() if count >= least)
