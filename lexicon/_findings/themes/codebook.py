"""What a dictionary says about themes, as arrays over the terms of its index."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexicon._base.arrays import Ids, Numbers, Truths
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import Matches, TermIndex
from lexicon._model.tokenizer import Batch
from lexicon._scoring.negators import with_negators
from lexicon._spool.spool import Resources, Spool
from lexicon._spool.spooled import SpooledChunk

_WEIGHT_OF_KIND = {"topic": 1.0, "name": 0.6, "opinion": 0.45, "other": 0.45, None: 1.0}
_WEIGHT_OF_THE_RAREST = 0.35


@dataclass(frozen=True)
class ThemeCodebook:
    index: TermIndex
    vocabulary_numbers: Ids  # Of the model's words, among the index's.
    names: list[str]  # Of the themes.
    themes: Ids  # Each term's, or -1.
    weights: Numbers  # How surely each term means its theme.
    commonness: Numbers  # From 0 to 1, within its theme.
    is_pinned: Truths  # The user's score outweighs the tagger.
    families: Ids  # Each term's commonest form.
    is_sentiment: bool  # Or else its polar terms are the opinions, and the tagger has no say.

    @classmethod
    def of(cls, dictionary: Dictionary, spool: Spool, resources: Resources) -> Self:
        tokenizer = spool.survey.models[0].tokenizer
        index = TermIndex(with_negators(dictionary), tokenizer, resources.progress)
        entries = [dictionary[term] for term in index.terms]
        spelled: dict[str, str] = {}
        given = [
            spelled.setdefault(e.theme.casefold(), e.theme) if e.theme else "" for e in entries
        ]
        numbers = {name: i for i, name in enumerate(sorted(spelled.values()))}
        place = {term: i for i, term in enumerate(index.terms)}

        themes = np.array([numbers.get(name, -1) for name in given], np.int32)
        documents = np.log1p([min(entry.documents or 1, 1e18) for entry in entries])
        most = np.ones(len(numbers) + 1)
        np.maximum.at(most, themes, documents)
        weights = np.array([_WEIGHT_OF_KIND[entry.kind] for entry in entries])
        commonness = documents / most[themes]
        weights *= _WEIGHT_OF_THE_RAREST + (1 - _WEIGHT_OF_THE_RAREST) * commonness
        return cls(
            index,
            index.numbers_of(resources.model.file.vocabulary),
            list(numbers),
            themes,
            weights,
            commonness,
            np.array([e.ci_low == e.score == e.ci_high != 0 for e in entries], bool),
            np.array([place.get(e.family or "", i) for i, e in enumerate(entries)], np.int32),
            dictionary._is_sentiment,
        )

    def matches(self, chunk: SpooledChunk) -> tuple[Batch, Matches]:
        """The batch has the index's numbers for its words, or -1."""
        numbers = self.vocabulary_numbers
        batch = self.index.with_numbers(chunk.batch(len(numbers)), numbers)
        return batch, self.index.matches(batch)
