"""What is known of a corpus's words beside their scores: their classes, meanings and rarity."""

from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Integers, Numbers, Truths
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import packaged
from lexicon._model.file import ModelFile
from lexicon._model.languages import ENGLISH
from lexicon._model.tokenizer import Batch, ids_of
from lexicon._model.vectors import WordClass
from lexicon._terms.estimating.general import GeneralKnowledge

_COMPANY = 3
_ENGLISH_COVERAGE = 0.7
_VERY_COMMON = 5e-4  # Of general text.


def _packaged_for(words: list[str], uses: Integers) -> LoadedModel:
    """A model that the user trained knows no classes, and no text but its own."""
    english = packaged(ENGLISH, "native", "cpu")
    is_known = ids_of(words, english.file.vocabulary)[0] < len(english.file.vocabulary)
    is_english = uses[is_known].sum() >= _ENGLISH_COVERAGE * uses.sum()
    return english if is_english else packaged("de", "native", "cpu")


def unit_meanings(model: ModelFile, words: list[str]) -> Floats:
    ids = ids_of(words, model.vocabulary)[0]
    meanings = model.vectors.senses(words, ids * (ids < len(model.vocabulary))).meanings
    return np.asarray(meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(1e-9))


def _by_company(classes: Floats, is_function_word: Truths, sample: Batch) -> Numbers:
    """Words that stand beside the same words, such as an article, are mostly of one class."""
    size, is_apart = len(classes), sample.punctuation > 0
    words = np.where(sample.ids >= 0, sample.ids, size)
    before = np.where(is_apart, size + 1, np.roll(words, 1))
    after = np.where(np.roll(is_apart, -1), size + 1, np.roll(words, -1))
    used = ~np.append(is_function_word, True)[words]
    words, totals = words[used], classes.sum(axis=1, keepdims=True)
    shares = (classes + 0.05) / (totals + 0.2)
    usual = shares[words].mean(axis=0) if len(words) else shares[0]

    def means(rows: Integers, values: Numbers, count: int) -> Numbers:
        sums = np.column_stack([np.bincount(rows, column, count) for column in values.T])
        return np.asarray((sums + 3 * usual) / (np.bincount(rows, minlength=count)[:, None] + 3))

    found = shares**0.6
    for neighbours in (before[used], after[used]):
        of_neighbours = means(neighbours, shares[words], size + 2)
        found *= (means(words, of_neighbours[neighbours], size) / usual) ** _COMPANY
    return np.asarray(totals * found / found.sum(axis=1, keepdims=True))


class WordFacts(NamedTuple):
    classes: Floats  # The chance of each `WordClass`.
    meanings: Floats  # Of the commonest words, at length 1; zeros where there is none.
    seed_priors: Numbers
    rarity: Numbers  # The log of how much commoner each is here than in general text.
    rates: Numbers  # Each one's share of general text.
    is_function_word: Truths
    is_new: Truths  # The model knows no class for it.
    is_english: bool
    source: ModelFile  # Of the classes and meanings.

    @classmethod
    def of(cls, general: GeneralKnowledge, uses: Integers, tokens: int, sample: Batch) -> Self:
        """`sample` has the words' places as its ids, or -1."""
        if not general.model.file.vectors.has_classes:
            general = GeneralKnowledge(_packaged_for(general.words, uses), general.words, 1)
        (meanings, _, classes), rates = general.senses, general.rates()
        classes, is_new = classes.copy(), np.asarray(~classes.any(axis=1))
        classes[is_new, WordClass.NOUN] = 0.6
        functional = classes[:, WordClass.PREPOSITION :].sum(axis=1)
        is_function_word = (functional > 0.5) | (
            (functional > 0.25) & (rates > _VERY_COMMON) & (classes[:, WordClass.ADJECTIVE] < 0.45)
        )
        rarity, is_english = (
            np.log((uses + 1) / tokens / rates),
            not general.model.file.vectors.splits_words,
        )
        if not is_english:
            # Classes from subwords are rough: rare nouns pass for names, and function words for
            # nouns.
            unsure = classes[:, WordClass.NAME] * (classes[:, WordClass.NAME] < 0.85)
            classes[:, WordClass.NOUN] += unsure
            classes[:, WordClass.NAME] -= unsure
            is_everywhere = (rates > 3 * _VERY_COMMON) | (
                (rates > _VERY_COMMON / 2) & (rarity < 0.8)
            )
            is_function_word |= is_everywhere & (np.abs(general.of_words) < 0.7)
            classes[:, : WordClass.PREPOSITION] = _by_company(
                classes[:, : WordClass.PREPOSITION], is_function_word, sample
            )
        meanings = meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(1e-9)
        return cls(
            classes,
            meanings,
            general.word_vectors().seed_priors,
            rarity,
            rates,
            is_function_word,
            is_new,
            is_english,
            general.model.file,
        )

    def meanings_of(self, words: list[str]) -> Floats:
        return unit_meanings(self.source, words)

    def have_substance(self) -> Truths:
        """Nouns, names and plain adjectives: whatever they do to a neighbour, it is no negation."""
        nouns = self.classes[:, WordClass.NOUN] + self.classes[:, WordClass.NAME]
        is_plain = (nouns > 0.55) | (self.classes[:, WordClass.ADJECTIVE] > 0.85)
        return np.asarray(is_plain & ~self.is_function_word & (self.rates < _VERY_COMMON))
