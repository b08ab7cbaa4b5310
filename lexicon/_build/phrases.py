"""Which phrases say something that their words do not."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Ids, Integers, Numbers, Offsets, offsets_of

_MARGIN, _NOISE = 0.15, 1.3
_STRONGER = 2
_FILLER_SHARE, _FILLER_SCORE, _FILLER_MARGIN = 0.002, 0.4, 0.5
_FIXED_SHARE, _BLURRING_SHARE = 0.4, 0.25
_POLAR = 1.0


class Telling(NamedTuple):
    is_fixed: NDArray[np.bool_]  # Its words seldom stand apart: "customer service".
    is_surprising: NDArray[np.bool_]  # It says what its words do not: "not bad".
    turned: Ids  # The words that a surprising phrase takes to the other side: "bad".


def flattened(word_count: int, phrases: Ids) -> tuple[Ids, Offsets]:
    """All words, then the phrases, as one run of word numbers."""
    lengths = np.concatenate([np.ones(word_count, np.int64), (phrases >= 0).sum(axis=1)])
    return np.concatenate(
        [np.arange(word_count, dtype=np.int32), phrases[phrases >= 0]]
    ), offsets_of(lengths)


def _surprise(score: Numbers, *parts: Numbers) -> Numbers:
    """How far a score lies outside the range from its strongest part to the parts' sum."""
    stacked = np.stack(parts)
    strongest = np.take_along_axis(stacked, np.abs(stacked).argmax(axis=0)[None], 0)[0]
    total = stacked.sum(axis=0)
    low, high = np.minimum(total, strongest), np.maximum(total, strongest)
    # "Is terrible" is a little worse than "terrible", which is not worth a term.
    distance: Numbers = np.maximum(
        np.minimum(low, _STRONGER * low) - score, score - np.maximum(high, _STRONGER * high)
    )
    return distance


def rows_of_pairs(phrases: Ids, pairs: Ids) -> NDArray[np.intp]:
    """It is -1 for a pair that was not counted, such as "waste of"."""

    def keys(two: Ids) -> Integers:
        return two[:, 0].astype(np.int64) << 32 | two[:, 1]

    rows = np.flatnonzero(phrases[:, 0] < 0)
    rows = rows[np.argsort(keys(phrases[rows, 1:]))]
    known = np.append(keys(phrases[rows, 1:]), np.iinfo(np.int64).max)
    places = np.searchsorted(known, keys(pairs))
    return np.where(known[places] == keys(pairs), np.append(rows, -1)[places], -1)


def telling(
    phrases: Ids, scores: Numbers, alone: Numbers, documents: Integers, is_whole: NDArray[np.bool_]
) -> Telling:
    """The scores in the corpus and alone, and the documents, are the words', then the phrases'."""
    word_count = len(scores) - len(phrases)
    own, counts = scores[word_count:], documents[word_count:]
    first, second, third = np.where(phrases >= 0, scores[phrases], 0).T
    surprise = _surprise(own, first, second, third)

    triples = np.flatnonzero(phrases[:, 0] >= 0)
    pairs = [phrases[triples, i : i + 2] for i in (0, 1)]
    heads, tails = (
        np.where((rows := rows_of_pairs(phrases, pair)) >= 0, own[rows], scores[pair].sum(axis=1))
        for pair in pairs
    )
    for parts in ((heads, third[triples]), (first[triples], tails)):
        surprise[triples] = np.minimum(surprise[triples], _surprise(own[triples], *parts))

    commonest_word = np.where(phrases >= 0, documents[phrases], 0).max(axis=1, initial=0)
    is_fixed = is_whole & (counts >= _FIXED_SHARE * commonest_word)
    # Words that are in most documents meet there by chance.
    is_fixed &= commonest_word < 0.25 * documents.max()
    is_filler = (documents > _FILLER_SHARE * documents[:word_count].sum()) & (
        np.abs(scores) < _FILLER_SCORE
    )
    leans_on_filler = (
        is_filler[phrases[:, 2]]
        | is_filler[np.where(phrases[:, 0] < 0, phrases[:, 1], phrases[:, 0])]
    )
    margin = _MARGIN + _FILLER_MARGIN * leans_on_filler + _NOISE / np.sqrt(counts)
    # "Is beautiful" only echoes a word that is polar already.
    echoed = np.max(np.sign(own) * [first, second, third], axis=0)
    echoed[triples] = np.max([echoed[triples], *np.sign(own[triples]) * [heads, tails]], axis=0)
    is_surprising = is_whole & (surprise > margin) & ~(leans_on_filler & (echoed > _POLAR))

    # Where "not good" blurs "good", "is good" would seem to surprise, and rob the word of its uses.
    agreement = np.sign(own)[:, None] * np.where(phrases >= 0, alone[phrases], 0)
    turns = is_surprising[:, None] & (agreement < 0)
    blurred = phrases[turns & (counts[:, None] >= _BLURRING_SHARE * documents[phrases])]
    echoes = (np.isin(phrases, blurred) & (agreement > _POLAR)).any(axis=1)
    is_surprising &= ~echoes | (agreement < -_POLAR).any(axis=1)
    return Telling(is_fixed, is_surprising, phrases[turns & is_surprising[:, None]])
