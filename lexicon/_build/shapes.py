"""Which phrases are units of meaning, as a person would write them down, and no scraps."""

from typing import NamedTuple

import numpy as np

from lexicon._arrays import Ids, Integers, Numbers, Truths
from lexicon._build.word_facts import WordFacts
from lexicon._model.vectors import WordClass

_TURN, _STRONG = 0.7, 1.0
_IDIOM_SHARE, _IDIOM_SCORE = 0.3, 0.8
_COMPANY, _FEWEST_FOR_COMPANY, _POLAR = 8.0, 8, 0.8


class Shapes(NamedTuple):
    is_whole: Truths
    is_idiom: Truths  # "On hold": its word is polar here mostly as a part of it.
    is_pair: Truths  # "Rude staff", or "battery life".


class Negating(NamedTuple):
    before: Truths
    after: Truths


def shapes_of(
    phrases: Ids,
    scores: Numbers,
    alone: Numbers,
    documents: Integers,
    corpus_tokens: int,
    facts: WordFacts,
    negating: Negating,
) -> Shapes:
    """The scores in the corpus and alone, and the documents, are the words', then the phrases'."""
    words = len(scores) - len(phrases)
    own, own_alone, counts = scores[words:], alone[words:], documents[words:]
    is_two, middle, last = phrases[:, 0] < 0, phrases[:, 1], phrases[:, 2]
    first, side = np.where(is_two, middle, phrases[:, 0]), np.sign(own)
    small = facts.is_small | negating.before | negating.after
    quality, thing, link = (
        facts.classes[:, name] for name in (WordClass.QUALITY, WordClass.THING, WordClass.LINK)
    )

    # "Too spicy": the small word alone makes it an opinion, also out of context.
    turns = is_two & (quality[last] > 0.5) & (link[first] < 0.5) & (own < 0)
    turns &= (
        (own_alone < -_STRONG / 2) & (alone[last] - own_alone > _TURN) & (alone[last] > -_STRONG)
    )
    is_idiom = is_two & (link[first] > 0.5) & ~small[last] & (own * side > _IDIOM_SCORE)
    is_idiom &= (counts >= _IDIOM_SHARE * documents[last]) & (alone[last] * side < _STRONG)
    is_idiom &= (quality[last] < 0.5) & (thing[last] + facts.classes[last, WordClass.NAME] < 0.5)
    starts_well = ~small[first] | negating.before[first] | turns | is_idiom
    ends_well = ~small[last] | (negating.after[last] & ~small[first])
    # "Never again"
    ends_well |= (
        is_two & negating.before[first] & (link[last] < 0.3) & (own_alone * side > 2 * _STRONG)
    )
    has_plain_middle = is_two | ~small[middle] | small[first] | small[last] | (link[middle] > 0.5)
    has_plain_middle |= negating.before[middle] | (
        counts >= 0.5 * np.minimum(documents[first], documents[last])
    )

    is_pair = is_two & ~small[first] & ~small[last] & (counts >= _FEWEST_FOR_COMPANY)
    is_pair &= counts * float(corpus_tokens) > _COMPANY * documents[first] * documents[last].astype(
        float
    )

    def judges(opinion: Ids, topic: Ids) -> Truths:
        is_polar = (alone[opinion] * side > _POLAR) & (scores[opinion] * side > _POLAR)
        return np.asarray((quality[opinion] > 0.6) & is_polar & (thing[topic] > 0.6))

    names = (thing[first] > 0.6) & (thing[last] > 0.6)
    names &= counts >= 0.25 * np.minimum(documents[first], documents[last])
    is_pair &= names | judges(first, last) | (judges(last, first) & (not facts.is_english))
    return Shapes(starts_well & ends_well & has_plain_middle, is_idiom, is_pair)
