"""Finding what a corpus is about: its sentences are clustered, and each word joins a cluster.

Vectors hold small whole numbers, so that every machine finds the same themes.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Numbers, Offsets, firsts_of, rows_of
from lexicon._model.vectors import WordClass
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.kinds import Kind

_LENGTH = 127
_MOST_WORDS, _MOST_SENTENCES = 4000, 10_000
_COMPANY, _OPINION_WEIGHT, _OTHER_WEIGHT = 1.0, 0.18, 0.3
_UBIQUITOUS = 0.6
_OF_TARGETS, _USUAL_TARGET = 0.3, 0.3
_TRIES, _STEPS, _SEEDS_AMONG = 2, 10, 2500
_CLUSTERS, _SENTENCES_OF_A_CLUSTER = 28, 20
_MOST_FOUND, _TOO_ALIKE, _SMALL = 15, 0.45, 0.014
_LEAST_WEIGHT, _LEAST_LIKENESS, _LEAST_SHARE = 0.3, 0.35, 0.55


class FoundThemes(NamedTuple):
    of_words: Ids  # Each word's theme, or -1.
    typicality: Numbers  # How well each word stands for its theme.


def _whole(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.square(vectors).sum(axis=1, keepdims=True)).clip(1e-9)
    return np.asarray(np.rint(vectors * (_LENGTH / lengths)), np.float32)


def _settled(vectors: Floats, centres: Floats) -> tuple[Floats, float]:
    """Spherical k-means, and how well it fits."""
    every = np.arange(len(vectors), dtype=np.int32)
    for _ in range(_STEPS):
        likeness = vectors @ centres.T
        nearest = likeness.argmax(axis=1).astype(np.int32)
        centres = _whole(_native.summed_vectors(vectors, every, nearest, len(centres)))
    return centres, float(likeness[every, nearest].sum(dtype=np.float64))


def _clusters(vectors: Floats, count: int) -> Floats:
    rng, tries = np.random.default_rng(0), []
    for _ in range(_TRIES):
        some = vectors[:: -(-len(vectors) // _SEEDS_AMONG)]
        centres, likeness = [], np.zeros(len(some), np.float32)
        for _ in range(count):
            # Of some sentences far from the centres so far, the one that draws most to it.
            far = np.square(_LENGTH**2 - likeness.astype(np.float64)).cumsum()
            tried = some[np.searchsorted(far, rng.random(6) * far[-1])]
            after = np.maximum(tried @ some.T, likeness)
            best = after.sum(axis=1, dtype=np.float64).argmax()
            centres.append(tried[best])
            likeness = after[best]
        tries.append(_settled(vectors, np.array(centres)))
    return max(tries, key=lambda found: found[1])[0]


def _joined(centres: Floats, shares: Numbers, count: int | None) -> Ids:
    """Each cluster's theme. The two most alike on average are joined, until `count` are left or
    all differ: so "food" stays one theme, where k-means alone would cut up what is large."""
    sums, members = centres.astype(np.float64), np.ones(len(centres))
    themes = np.arange(len(centres), dtype=np.int32)
    while len(sums) > (count or 2):
        likeness = sums @ sums.T / np.outer(members, members) / _LENGTH**2
        # A small cluster is joined sooner: it would be no theme worth a row.
        likeness += (1 - np.minimum.outer(shares, shares) / _SMALL).clip(0)
        likeness[np.tril_indices(len(sums))] = -np.inf
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        if not count and likeness[one, other] < _TOO_ALIKE and len(sums) <= _MOST_FOUND:
            break
        for totals in (sums, members, shares):
            totals[one] += totals[other]
        sums, members, shares = (np.delete(x, other, axis=0) for x in (sums, members, shares))
        themes[themes == other] = one
        themes -= themes > other
    return themes


def _weights(
    facts: WordFacts, kinds: NDArray[np.int8], target_shares: Numbers, size: int
) -> Numbers:
    """Words tell a theme as far as they name targets, and are at home in this corpus."""
    by_kind = np.array([_OPINION_WEIGHT, 1, _OTHER_WEIGHT, _OTHER_WEIGHT])[kinds[:size]]
    by_kind = np.maximum(
        by_kind, 0.7 * facts.classes[:size, WordClass.NOUN] * (kinds[:size] != Kind.OPINION)
    )
    by_kind *= 1 - _OF_TARGETS + _OF_TARGETS * (target_shares[:size] / _USUAL_TARGET).clip(0, 1)
    weights = by_kind * facts.rarity[:size].clip(0, 4) * ~facts.is_function_word[:size]
    return np.asarray(np.round(weights * facts.meanings[:size].any(axis=1) * 16) / 16)


def find_themes(
    words: Ids,
    sentences: Offsets,
    facts: WordFacts,
    kinds: NDArray[np.int8],
    target_shares: Numbers,
    count: int | None,
) -> FoundThemes:
    """`words` are a sample's tokens, as places among the corpus's words or -1."""
    size = min(len(facts.meanings), _MOST_WORDS)
    found = FoundThemes(np.full(len(kinds), -1, np.int32), np.zeros(len(kinds)))
    weights, rows = _weights(facts, kinds, target_shares, size), rows_of(sentences)
    used = (words >= 0) & (words < size) & (rows % -(-len(sentences) // _MOST_SENTENCES) == 0)
    used[used] = weights[words[used]] > 0
    rows, words = np.divmod(np.unique(rows[used] * size + words[used]), size)
    rows = np.unique(rows, return_inverse=True)[1]
    if rows.max(initial=0) < 1:
        return found

    def of_sentences(add: Callable[..., Floats], of_words: Floats) -> Floats:
        return add(of_words * weights[:, None].astype(np.float32), words, rows, rows[-1] + 1)

    uses = np.bincount(words, minlength=size)
    # "Hotel" is in every theme of hotel reviews.
    weights = np.ceil(16 * weights / (1 + uses / (_UBIQUITOUS * (rows[-1] + 1)))) / 16
    mass = uses * weights
    uncentred = _whole(facts.meanings[:size])
    meanings = _whole(uncentred - np.rint(mass @ uncentred / mass.sum()).astype(np.float32))
    shares_of_company = (2 * _COMPANY * _LENGTH / (uses[:, None] + 5)).astype(np.float32)
    vectors = _whole(meanings + shares_of_company * of_sentences(_native.company, meanings))

    is_informative = np.add.reduceat(weights[words], firsts_of(rows)) >= 1
    everything = _whole(of_sentences(_native.summed_vectors, vectors))
    clustered = everything[is_informative] if is_informative.sum() > 1 else everything
    tried = min(max(len(clustered) // _SENTENCES_OF_A_CLUSTER, 2), _CLUSTERS)
    centres = _clusters(clustered, max(tried, 3 * (count or 0) // 2))
    sizes = np.bincount((clustered @ centres.T).argmax(axis=1), minlength=len(centres))
    themes = _joined(centres, sizes / len(clustered), count)

    near, total = vectors @ centres.T / _LENGTH**2, themes.max() + 1
    likeness = np.column_stack([near[:, themes == theme].max(axis=1) for theme in range(total)])
    of_sentence = themes[(everything @ centres.T).argmax(axis=1)][rows]
    met = np.bincount(words * total + of_sentence, minlength=likeness.size)
    shares = (met.reshape(likeness.shape) + 2 * likeness.clip(0)) / (uses[:, None] + 2)
    best = (likeness + shares).argmax(axis=1)
    likeness, shares = likeness[np.arange(size), best], shares[np.arange(size), best]
    belongs = (weights >= _LEAST_WEIGHT) & (likeness >= _LEAST_LIKENESS) & (shares >= _LEAST_SHARE)
    found.of_words[:size] = np.where(belongs, best, -1)
    found.typicality[:size] = belongs * likeness * shares
    return found
