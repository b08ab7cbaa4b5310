"""Telling opinions from topics and names."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Numbers, Truths
from lexicon._build.terms import Terms
from lexicon._build.word_facts import WordFacts
from lexicon._model.vectors import WordClass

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
    content = classes[:, : WordClass.LINK]
    least = content @ _LEAST_OF_CLASS[: WordClass.LINK] / content.sum(axis=1).clip(1e-6)
    # The network gives many a thing a score by itself; its meaning must lean that way too.
    agreement, leaning = alone * np.sign(scores), facts.leanings * np.sign(scores) + 0.3
    agreement = np.where(
        classes[:, WordClass.QUALITY] > 0.75, agreement, np.minimum(agreement, leaning)
    )
    is_opinion = agreement > least + np.where(is_polar, -0.25, _LEAST_OF_A_NEUTRAL_WORD)
    is_opinion |= (classes[:, WordClass.QUALITY] > 0.75) & (
        np.abs(alone) > np.where(is_polar, 0.2, 0.5)
    )
    is_opinion &= (facts.rates < _EVERYDAY) | (agreement > 1.3)
    # Of a new word, the corpus knows more than its pieces do.
    is_opinion = np.where(
        facts.is_new, np.abs(scores) > np.where(is_opinion, 0.95, 1.5), is_opinion
    )
    kinds = [
        (facts.is_small, Kind.OTHER),
        (is_opinion, Kind.OPINION),
        ((classes[:, WordClass.NAME] > 0.5) & (facts.rates < _EVERYDAY / 8), Kind.NAME),
        (classes[:, WordClass.THING] > 0.4, Kind.TOPIC),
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
    """A polar phrase is an opinion, unless it is only the fixed name of a thing."""
    words = len(terms.words)
    of_words = word_kinds(facts, alone[:words], scores[:words], is_polar[:words])
    held = of_words[terms.places]

    def holds(kind: Kind) -> Truths:
        return np.asarray(np.logical_or.reduceat(held == kind, terms.offsets[:-1]))

    ends_in_topic = held[terms.offsets[1:] - 1] == Kind.TOPIC
    reads_so = alone * np.sign(scores) > 1
    has_small = np.logical_or.reduceat(facts.is_small[terms.places], terms.offsets[:-1])
    is_thing = ends_in_topic & ~reads_so & ~has_small & (is_fixed | ~holds(Kind.OPINION))
    kinds = np.select(
        [holds(Kind.NAME) & ~reads_so, is_thing, is_polar, holds(Kind.TOPIC) & ~has_small],
        [Kind.NAME, Kind.TOPIC, Kind.OPINION, Kind.TOPIC],
        Kind.OTHER,
    )
    return np.concatenate([of_words, kinds[words:]]).astype(np.int8)
