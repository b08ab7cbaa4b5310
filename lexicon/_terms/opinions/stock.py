"""Runs of words that are often a whole opinion, such as "no side effects" or "runs small"."""

from collections import Counter

import numpy as np

from lexicon._base.arrays import Truths, offsets_of
from lexicon._base.build_settings import BuildSettings
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.runs import uses_of
from lexicon._terms.describing.shapes import Negating
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.estimating.general import GeneralKnowledge
from lexicon._terms.opinions.excerpts import TaggedExcerpts

_SAYS_IT_ALONE = 1.0  # The model's score of a word that needs no phrase, as in "very good".
_LEAST_SHARE = 0.4  # Of the run's uses.


def _runs(
    tagged: TaggedExcerpts, may_edge: Truths, is_negator: Truths, longest: int
) -> Counter[tuple[int, ...]]:
    """The side, and then the words."""
    batch, found = tagged.batch, tagged.opinions
    # "No" and its target "side effects" make one opinion.
    is_bare = is_negator[batch.ids[found.ends - 1]] & (found.target_starts == found.ends)
    ends = np.where(is_bare, found.target_ends, found.ends)
    edges = np.flatnonzero(may_edge[batch.ids])
    firsts, lasts = np.searchsorted(edges, found.starts), np.searchsorted(edges, ends) - 1
    rows = np.flatnonzero(found.is_first & (firsts < lasts))
    firsts, lasts, clauses = (
        edges[firsts[rows]],
        edges[lasts[rows]],
        (batch.punctuation > 0).cumsum(),
    )
    fits = (lasts - firsts < longest) & (clauses[firsts] == clauses[lasts])
    spans = (
        each[fits].tolist() for each in (np.sign(found.scores[rows]).astype(int), firsts, lasts)
    )
    return Counter(
        (side, *batch.ids[a : b + 1].tolist()) for side, a, b in zip(*spans, strict=True)
    )


def stock_opinions(
    tagged: TaggedExcerpts,
    facts: WordFacts,
    negating: Negating,
    settings: BuildSettings,
    general: GeneralKnowledge,
    is_barred: Truths,
) -> list[list[int]]:
    """Only those that no word of theirs accounts for. The last of `is_barred` is for rare words."""
    is_negator, is_content = (
        np.append(negating.before | negating.after, False),
        ~facts.is_function_word,
    )
    alone, is_noun = general.of_words, facts.classes[:, WordClass.NOUN] > 0.6
    counts = _runs(
        tagged, np.append(is_content, True) | is_negator, is_negator, settings.phrase_words
    )

    def is_news(side: int, words: list[int]) -> bool:
        if min(words) < 0 or is_barred[words].any() or not is_content[words].any():
            return False
        if is_negator[words].any():  # The matcher turns "not good" by itself.
            return bool(
                np.abs(alone[words])[is_content[words]].max() < _SAYS_IT_ALONE or is_noun[words[-1]]
            )
        return bool((side * alone[words]).max() < _SAYS_IT_ALONE)

    found = [
        (words, count)
        for (side, *words), count in sorted(counts.items())
        if count >= settings.min_docs and is_news(side, words)
    ]
    if not found:
        return []
    size, batch = len(is_content), tagged.batch
    places = np.array([*range(size), *(word for words, _ in found for word in words)], np.int32)
    offsets = offsets_of([1] * size + [len(words) for words, _ in found])
    every = uses_of(places, offsets, batch.ids, batch.punctuation == 0)
    uses = np.bincount(np.concatenate([terms for _, terms, _ in every]), minlength=len(offsets))
    return [
        words for i, (words, count) in enumerate(found, size) if count >= _LEAST_SHARE * uses[i]
    ]
