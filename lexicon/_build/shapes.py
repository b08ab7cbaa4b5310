"""Which phrases are units of meaning, as a person would write them down, and no scraps."""

from typing import NamedTuple

import numpy as np

from lexicon._arrays import Ids, Integers, Numbers, Truths
from lexicon._build.general import GeneralKnowledge
from lexicon._build.phrases import rows_of_pairs
from lexicon._build.spooled import Bytes
from lexicon._build.word_facts import WordFacts
from lexicon._model.tokenizer import Batch
from lexicon._model.vectors import WordClass

_GOES_ON = 0.65
_SMALL_WORDS_TRIED, _QUALITIES_TRIED, _TURNED_SHARE = 300, 30, 0.25
_TURN, _STRONG = 0.7, 1.0
_IDIOM_SHARE, _IDIOM_SCORE, _BEFORE_ACTIONS = 0.5, 0.5, 0.25
_COMPANY, _FEWEST_FOR_COMPANY, _POLAR = 8.0, 8, 0.8


class Shapes(NamedTuple):
    is_whole: Truths
    is_idiom: Truths  # "On hold": its word is polar here mostly as a part of it.
    is_pair: Truths  # "Rude staff", or "battery life".


class Negating(NamedTuple):
    before: Truths
    after: Truths


def phrase_edges(
    facts: WordFacts, negating: Negating, general: GeneralKnowledge, sample: Batch
) -> Bytes:
    """Which words may start and end a phrase, as csrc/tally/phrases.h takes it. Others are scraps,
    and are not even counted."""
    small, classes = facts.is_small, facts.classes
    quality, action, link = (
        classes[:, c] > 0.5 for c in (WordClass.QUALITY, WordClass.ACTION, WordClass.LINK)
    )
    # "On hold" may be an idiom, but "to" stands before any action.
    is_pair = (sample.ids[:-1] >= 0) & (sample.ids[1:] >= 0) & (sample.marks[1:] == 0)
    firsts, seconds = sample.ids[:-1][is_pair], sample.ids[1:][is_pair]
    acts, uses = (np.bincount(firsts, x, len(small)) for x in (action[seconds], None))
    # "Too" makes a complaint of qualities that are none.
    tried = np.flatnonzero(small & ~link)[:_SMALL_WORDS_TRIED]
    mild = np.flatnonzero(quality & ~small & (general.of_words > -_STRONG / 2))[:_QUALITIES_TRIED]
    pairs = np.stack(np.meshgrid(tried, mild, indexing="ij"), axis=-1).astype(np.int32).ravel()
    turns = np.zeros(len(small), bool)
    if len(pairs):
        alone = general.alone(pairs, np.arange(0, len(pairs) + 1, 2)) / general.scale
        turns[tried] = (alone.reshape(len(tried), -1) < -_STRONG / 2).mean(axis=1) > _TURNED_SHARE
    kinds = [
        (~small | negating.before, ~small | negating.after),
        (link & (acts < _BEFORE_ACTIONS * uses), action & ~small),
        (turns, quality),
        (negating.before, small),
    ]
    bits = (
        np.uint8(1 << i) * starts + np.uint8(16 << i) * ends
        for i, (starts, ends) in enumerate(kinds)
    )
    return np.asarray(sum(bits), np.uint8)


def _are_cut_short(phrases: Ids, counts: Integers, is_small: Truths) -> Truths:
    """As "terrible customer" is, which mostly goes on to "service"."""
    triples = np.flatnonzero((phrases[:, 0] >= 0) & ~is_small[phrases[:, 2]])
    heads, is_cut = rows_of_pairs(phrases, phrases[triples, :2]), np.zeros(len(phrases), bool)
    is_cut[heads[(heads >= 0) & (counts[triples] >= _GOES_ON * counts[heads])]] = True
    return is_cut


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
    small = facts.is_small
    quality, thing, link = (
        facts.classes[:, name] for name in (WordClass.QUALITY, WordClass.THING, WordClass.LINK)
    )

    # "Too spicy": the small word alone makes it an opinion, also out of context.
    turns = is_two & (quality[last] > 0.5) & (link[first] < 0.5) & (own < 0)
    turns &= (
        (own_alone < -_STRONG / 2) & (alone[last] - own_alone > _TURN) & (alone[last] > -_STRONG)
    )
    is_idiom = is_two & (link[first] > 0.5) & ~small[last] & (own * side > _IDIOM_SCORE)
    is_idiom &= counts >= np.maximum(_IDIOM_SHARE * documents[last], _FEWEST_FOR_COMPANY)
    is_idiom &= (facts.classes[last, WordClass.ACTION] > 0.5) & (alone[last] * side < _STRONG)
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
    is_closed = ~_are_cut_short(phrases, counts, small)
    return Shapes(
        starts_well & ends_well & has_plain_middle & is_closed, is_idiom, is_pair & is_closed
    )
