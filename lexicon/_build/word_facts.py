"""What is known of a corpus's words beside their scores: their classes, meanings and rarity."""

from typing import NamedTuple, Self

import numpy as np

from lexicon._arrays import Floats, Integers, Numbers, Truths
from lexicon._build.general import GeneralKnowledge
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import packaged
from lexicon._model.languages import ENGLISH
from lexicon._model.tokenizer import ids_of
from lexicon._model.vectors import WordClass

_ENGLISH_COVERAGE = 0.7
_VERY_COMMON = 5e-4  # Of general text.


def _packaged_for(words: list[str], uses: Integers) -> LoadedModel:
    """A model that the user trained knows no classes, and no text but its own."""
    english = packaged(ENGLISH, "native", "cpu")
    is_known = ids_of(words, english.file.vocabulary)[0] < len(english.file.vocabulary)
    is_english = uses[is_known].sum() >= _ENGLISH_COVERAGE * uses.sum()
    return english if is_english else packaged("de", "native", "cpu")


class WordFacts(NamedTuple):
    classes: Floats  # The chance of each `WordClass`.
    meanings: Floats  # Of the commonest words, at length 1; zeros where there is none.
    rarity: Numbers  # The log of how much commoner each is here than in general text.
    is_small: Truths  # A function word.
    is_english: bool

    @classmethod
    def of(cls, general: GeneralKnowledge, uses: Integers, tokens: int) -> Self:
        if not general.model.file.vectors.has_classes:
            general = GeneralKnowledge(_packaged_for(general.words, uses), general.words, 1)
        (meanings, _, classes), rates = general.senses, general.rates()
        classes = classes.copy()
        classes[~classes.any(axis=1), WordClass.THING] = 0.6
        functional = classes[:, WordClass.LINK :].sum(axis=1)
        is_small = (functional > 0.5) | ((functional > 0.25) & (rates > _VERY_COMMON))
        meanings = meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(1e-9)
        rarity = np.log((uses + 1) / tokens / rates)
        return cls(classes, meanings, rarity, is_small, not general.model.file.vectors.splits_words)
