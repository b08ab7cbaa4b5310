"""Telling opinions from topics and names."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Numbers, Truths
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.terms import Terms
from lexicon._terms.word_facts import WordFacts

# How strongly the model must read a word of each class, out of context, for it to be an opinion.
_LEAST_OF_CLASS = np.array([0.0, 1.5, 0.8, 3.0, 9, 9])
_LEAST_OF_A_NEUTRAL_WORD = 0.6
_EVERYDAY = 3e-4  # Words that take such a share of general text have many senses.


class Kind(IntEnum):
    OPINION, TOPIC, NAME, OTHER = range(4)


def word_kinds(
    facts: WordFacts, alone: Numbers, scores: Numbers, is_polar: Truths
) -> NDArray[np.int8]:
    """A topic can go with one side too, but means nothing of the kind by itself."""
    classes = facts.classes
    content = classes[:, : WordClass.PREPOSITION]
    least = content @ _LEAST_OF_CLASS[: WordClass.PREPOSITION] / content.sum(axis=1).clip(1e-6)
    # The network gives many a noun a score by itself; its meaning must lean that way too.
    agreement, seed_prior = alone * np.sign(scores), facts.seed_priors * np.sign(scores) + 0.3
    agreement = np.where(
        classes[:, WordClass.ADJECTIVE] > 0.75, agreement, np.minimum(agreement, seed_prior)
    )
    is_opinion = agreement > least + np.where(is_polar, -0.25, _LEAST_OF_A_NEUTRAL_WORD)
    is_opinion |= (classes[:, WordClass.ADJECTIVE] > 0.75) & (
        np.abs(alone) > np.where(is_polar, 0.2, 0.5)
    )
    is_opinion &= (facts.rates < _EVERYDAY) | (agreement > 1.3)
    # Of a new word, the corpus knows more than its subwords do.
    is_opinion = np.where(
        facts.is_new, np.abs(scores) > np.where(is_opinion, 0.95, 1.5), is_opinion
    )
    kinds = [
        (facts.is_function_word, Kind.OTHER),
        (is_opinion, Kind.OPINION),
        ((classes[:, WordClass.NAME] > 0.5) & (facts.rates < _EVERYDAY / 8), Kind.NAME),
        (classes[:, WordClass.NOUN] > 0.4, Kind.TOPIC),
    ]
    return np.select([fits for fits, _ in kinds], [kind for _, kind in kinds], Kind.OTHER).astype(
        np.int8
    )


def term_kinds(
    terms: Terms,
    facts: WordFacts,
    alone: Numbers,
    scores: Numbers,
    is_polar: Truths,
    is_fixed: Truths,
) -> NDArray[np.int8]:
    """A polar phrase is an opinion, unless it is only the fixed name of a noun."""
    words = len(terms.words)
    of_words = word_kinds(facts, alone[:words], scores[:words], is_polar[:words])
    held = of_words[terms.places]

    def holds(kind: Kind) -> Truths:
        return np.asarray(np.logical_or.reduceat(held == kind, terms.offsets[:-1]))

    ends_in_topic = held[terms.offsets[1:] - 1] == Kind.TOPIC
    reads_so = alone * np.sign(scores) > 1
    has_function_word = np.logical_or.reduceat(
        facts.is_function_word[terms.places], terms.offsets[:-1]
    )
    is_noun = ends_in_topic & ~reads_so & ~has_function_word & (is_fixed | ~holds(Kind.OPINION))
    kinds = np.select(
        [holds(Kind.NAME) & ~reads_so, is_noun, is_polar, holds(Kind.TOPIC) & ~has_function_word],
        [Kind.NAME, Kind.TOPIC, Kind.OPINION, Kind.TOPIC],
        Kind.OTHER,
    )
    return np.concatenate([of_words, kinds[words:]]).astype(np.int8)
