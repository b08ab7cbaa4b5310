"""Telling opinions from topics and names, by how the tagger finds them used."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Numbers, Truths
from lexicon._model.vectors import WordClass
from lexicon._terms.counting.terms import Terms
from lexicon._terms.describing.word_facts import WordFacts

_TOPIC = 0.4  # What a word's chance of being a noun and its share of targets must add up to.


class Kind(IntEnum):
    OPINION, TOPIC, NAME, OTHER = range(4)


def term_kinds(
    terms: Terms, facts: WordFacts, is_opinion: Truths, is_name: Truths, target_shares: Numbers
) -> NDArray[np.int8]:
    """`is_name` is of the words. A phrase that is no opinion has the kind of its last word."""
    size = len(terms.words)
    is_topic = facts.classes[:, WordClass.NOUN] + 2 * target_shares[:size] > _TOPIC
    of_words = np.select(
        [facts.is_function_word, is_name, is_topic], [Kind.OTHER, Kind.NAME, Kind.TOPIC], Kind.OTHER
    )
    firsts, lasts = terms.places[terms.offsets[:-1]], terms.places[terms.offsets[1:] - 1]
    kinds = np.where(facts.is_function_word[firsts], Kind.OTHER, of_words[lasts])
    return np.where(is_opinion, Kind.OPINION, kinds).astype(np.int8)
