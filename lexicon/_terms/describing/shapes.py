"""Which phrases are units of meaning, as a person would write them down, and no scraps."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Ids, Integers, Numbers, Truths
from lexicon._model.tokenizer import Batch
from lexicon._model.vectors import WordClass
from lexicon._spool.spooled import Bytes
from lexicon._terms.describing.phrases import rows_of_pairs
from lexicon._terms.describing.word_facts import WordFacts
from lexicon._terms.estimating.general import GeneralKnowledge


@dataclass(frozen=True)
class ShapeSettings:
    likely: float = 0.5  # The chance past which a word is taken to be of a class,
    sure: float = 0.6  # and surely so, for a pair.
    goes_on: float = 0.65  # A pair is cut short if this share of its uses go on to one word.
    function_words_tried: int = 300  # For whether they turn an adjective, as "too" does;
    adjectives_tried: int = 30  # on so many mild adjectives,
    turned_share: float = 0.25  # of which they must turn this share.
    turn: float = 0.7  # How far such a word must lower the score.
    strong: float = 1.0  # The model's score of a plainly polar word.
    idiom_share: float = 0.5  # Of its word's documents, that an idiom stands in.
    idiom_score: float = 0.5  # The least size of an idiom's score.
    before_verbs: float = 0.25  # A preposition that stands before verbs this often starts no idiom.
    company: float = 8.0  # How much oftener than by chance a pair's words meet,
    fewest_for_company: int = 8  # and in how many documents.
    polar: float = 0.8  # The least score of the adjective in a pair.
    no_preposition: float = (
        0.3  # The chance below which a word may close a phrase, as "again" does.
    )
    bound_middle: float = (
        0.5  # Of the rarer end's documents, for three words around a function word.
    )
    compound_share: float = 0.25  # Of the rarer noun's documents, that two nouns must share.


SHAPES = ShapeSettings()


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
    is_function_word, classes = facts.is_function_word, facts.classes
    adjective, verb, preposition = (
        classes[:, c] > SHAPES.likely
        for c in (WordClass.ADJECTIVE, WordClass.VERB, WordClass.PREPOSITION)
    )
    # "On hold" may be an idiom, but "to" stands before any verb.
    is_pair = (sample.ids[:-1] >= 0) & (sample.ids[1:] >= 0) & (sample.punctuation[1:] == 0)
    firsts, seconds = sample.ids[:-1][is_pair], sample.ids[1:][is_pair]
    acts, uses = (np.bincount(firsts, x, len(is_function_word)) for x in (verb[seconds], None))
    # "Too" makes a complaint of adjectives that are none.
    tried = np.flatnonzero(is_function_word & ~preposition)[: SHAPES.function_words_tried]
    mild = np.flatnonzero(adjective & ~is_function_word & (general.of_words > -SHAPES.strong / 2))[
        : SHAPES.adjectives_tried
    ]
    pairs = np.stack(np.meshgrid(tried, mild, indexing="ij"), axis=-1).astype(np.int32).ravel()
    turns = np.zeros(len(is_function_word), bool)
    if len(pairs):
        alone = general.alone(pairs, np.arange(0, len(pairs) + 1, 2)) / general.scale
        turns[tried] = (alone.reshape(len(tried), -1) < -SHAPES.strong / 2).mean(
            axis=1
        ) > SHAPES.turned_share
    kinds = [
        (~is_function_word | negating.before, ~is_function_word | negating.after),
        (preposition & (acts < SHAPES.before_verbs * uses), verb & ~is_function_word),
        (turns, adjective),
        (negating.before, is_function_word),
    ]
    bits = (
        np.uint8(1 << i) * starts + np.uint8(16 << i) * ends
        for i, (starts, ends) in enumerate(kinds)
    )
    return np.asarray(sum(bits), np.uint8)


def _are_cut_short(phrases: Ids, counts: Integers, is_function_word: Truths) -> Truths:
    """Which phrases mostly go on with one word, as "terrible customer" does with "service"."""
    triples = np.flatnonzero((phrases[:, 0] >= 0) & ~is_function_word[phrases[:, 2]])
    heads, is_cut = rows_of_pairs(phrases, phrases[triples, :2]), np.zeros(len(phrases), bool)
    is_cut[heads[(heads >= 0) & (counts[triples] >= SHAPES.goes_on * counts[heads])]] = True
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
    is_function_word = facts.is_function_word
    adjective, noun, preposition = (
        facts.classes[:, name]
        for name in (WordClass.ADJECTIVE, WordClass.NOUN, WordClass.PREPOSITION)
    )

    # "Too spicy": the function word alone makes it an opinion, also out of context.
    turns = (
        is_two
        & (adjective[last] > SHAPES.likely)
        & (preposition[first] < SHAPES.likely)
        & (own < 0)
    )
    turns &= (
        (own_alone < -SHAPES.strong / 2)
        & (alone[last] - own_alone > SHAPES.turn)
        & (alone[last] > -SHAPES.strong)
    )
    is_idiom = (
        is_two
        & (preposition[first] > SHAPES.likely)
        & ~is_function_word[last]
        & (own * side > SHAPES.idiom_score)
    )
    is_idiom &= counts >= np.maximum(
        SHAPES.idiom_share * documents[last], SHAPES.fewest_for_company
    )
    is_idiom &= (facts.classes[last, WordClass.VERB] > SHAPES.likely) & (
        alone[last] * side < SHAPES.strong
    )
    starts_well = ~is_function_word[first] | negating.before[first] | turns | is_idiom
    ends_well = ~is_function_word[last] | (negating.after[last] & ~is_function_word[first])
    # "Never again"
    ends_well |= (
        is_two
        & negating.before[first]
        & (preposition[last] < SHAPES.no_preposition)
        & (own_alone * side > 2 * SHAPES.strong)
    )
    has_plain_middle = (
        is_two
        | ~is_function_word[middle]
        | is_function_word[first]
        | is_function_word[last]
        | (preposition[middle] > SHAPES.likely)
    )
    has_plain_middle |= negating.before[middle] | (
        counts >= SHAPES.bound_middle * np.minimum(documents[first], documents[last])
    )

    is_pair = (
        is_two
        & ~is_function_word[first]
        & ~is_function_word[last]
        & (counts >= SHAPES.fewest_for_company)
    )
    is_pair &= counts * float(corpus_tokens) > SHAPES.company * documents[first] * documents[
        last
    ].astype(float)

    def judges(opinion: Ids, topic: Ids) -> Truths:
        is_polar = (alone[opinion] * side > SHAPES.polar) & (scores[opinion] * side > SHAPES.polar)
        return np.asarray(
            (adjective[opinion] > SHAPES.sure) & is_polar & (noun[topic] > SHAPES.sure)
        )

    names = (noun[first] > SHAPES.sure) & (noun[last] > SHAPES.sure)
    names &= counts >= SHAPES.compound_share * np.minimum(documents[first], documents[last])
    is_pair &= names | judges(first, last) | (judges(last, first) & (not facts.is_english))
    is_closed = ~_are_cut_short(phrases, counts, is_function_word)
    return Shapes(
        starts_well & ends_well & has_plain_middle & is_closed, is_idiom, is_pair & is_closed
    )
