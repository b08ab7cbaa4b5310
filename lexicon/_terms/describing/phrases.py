"""Which phrases say something that their words do not."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Integers, Numbers, Offsets, offsets_of


@dataclass(frozen=True)
class PhraseSettings:
    margin: float = 0.15  # How far a phrase must surprise,
    noise: float = 1.3  # and this more, over the root of its documents.
    stronger: int = 2  # A phrase that only strengthens its word must do so this many times.
    filler_share: float = 0.002  # A filler is a word with this share of all uses,
    filler_score: float = 0.4  # and a score below this.
    filler_margin: float = 0.5  # The further margin of a phrase that starts or ends in one.
    fixed_share: float = 0.4  # Of its commonest word's documents, that a fixed phrase stands in.
    ubiquitous: float = 0.25  # Words in this share of the commonest's documents meet by chance.
    blurring_share: float = 0.25  # Of a word's documents, past which a turning phrase blurs it.
    polar: float = 1.0  # The score of a word that needs no phrase to be polar.


PHRASES = PhraseSettings()


class Informative(NamedTuple):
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
        np.minimum(low, PHRASES.stronger * low) - score,
        score - np.maximum(high, PHRASES.stronger * high),
    )
    return distance


def rows_of_pairs(phrases: Ids, pairs: Ids) -> NDArray[np.intp]:
    """Each pair's row among the phrases, or -1 for one that was not counted, such as "waste of"."""

    def keys(two: Ids) -> Integers:
        return two[:, 0].astype(np.int64) << 32 | two[:, 1]

    rows = np.flatnonzero(phrases[:, 0] < 0)
    rows = rows[np.argsort(keys(phrases[rows, 1:]))]
    known = np.append(keys(phrases[rows, 1:]), np.iinfo(np.int64).max)
    places = np.searchsorted(known, keys(pairs))
    return np.where(known[places] == keys(pairs), np.append(rows, -1)[places], -1)


def informative(
    phrases: Ids, scores: Numbers, alone: Numbers, documents: Integers, is_whole: NDArray[np.bool_]
) -> Informative:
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
    is_fixed = is_whole & (counts >= PHRASES.fixed_share * commonest_word)
    # Words that are in most documents meet there by chance.
    is_fixed &= commonest_word < PHRASES.ubiquitous * documents.max()
    is_filler = (documents > PHRASES.filler_share * documents[:word_count].sum()) & (
        np.abs(scores) < PHRASES.filler_score
    )
    leans_on_filler = (
        is_filler[phrases[:, 2]]
        | is_filler[np.where(phrases[:, 0] < 0, phrases[:, 1], phrases[:, 0])]
    )
    margin = (
        PHRASES.margin + PHRASES.filler_margin * leans_on_filler + PHRASES.noise / np.sqrt(counts)
    )
    # "Is beautiful" only echoes a word that is polar already.
    echoed = np.max(np.sign(own) * [first, second, third], axis=0)
    echoed[triples] = np.max([echoed[triples], *np.sign(own[triples]) * [heads, tails]], axis=0)
    is_surprising = is_whole & (surprise > margin) & ~(leans_on_filler & (echoed > PHRASES.polar))

    # Where "not good" blurs "good", "is good" would seem to surprise, and rob the word of its uses.
    agreement = np.sign(own)[:, None] * np.where(phrases >= 0, alone[phrases], 0)
    turns = is_surprising[:, None] & (agreement < 0)
    blurred = phrases[turns & (counts[:, None] >= PHRASES.blurring_share * documents[phrases])]
    echoes = (np.isin(phrases, blurred) & (agreement > PHRASES.polar)).any(axis=1)
    is_surprising &= ~echoes | (agreement < -PHRASES.polar).any(axis=1)
    return Informative(is_fixed, is_surprising, phrases[turns & is_surprising[:, None]])
