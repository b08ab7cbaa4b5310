"""Finding a dictionary's terms in text."""

from functools import cached_property
from typing import Any

import numpy as np

from lexicon import _native
from lexicon._arrays import Ids, Integers, Numbers, offsets_of
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.spelling import words_of
from lexicon._model.tokenizer import Batch, Tokenizer
from lexicon._progress import Progress


class TermIndex:
    """A dictionary's terms, numbered, as sequences of numbered words."""

    def __init__(
        self, dictionary: Dictionary, tokenizer: Tokenizer | None, progress: Progress
    ) -> None:
        """Without a tokenizer, it takes the one that made the dictionary."""
        recorded = Tokenizer(**dictionary.record.get("tokenizer", {}))
        self.tokenizer = tokenizer or recorded
        is_in_pieces = self.tokenizer == recorded and recorded.segmenter != "words"
        vouch = (
            (lambda word: word == word.lower() or not recorded.fold_case) if is_in_pieces else None
        )
        by_words: dict[tuple[str, ...], str] = {}
        for term in dictionary:
            words = tuple(words_of(term, self.tokenizer, vouch))
            if words and (words not in by_words or term == " ".join(words)):
                by_words[words] = term
        self.terms = list(by_words.values())
        if unusable := len(dictionary) - len(self.terms):
            example = min(dictionary.keys() - set(self.terms))
            progress.warn(
                f"{unusable:,} of {len(dictionary):,} terms, such as {example!r}, are left out: "
                "the tokenizer does not read them as words, or reads them as another term"
            )
        self.scores = np.array([dictionary[term].score for term in self.terms], np.float64)
        places: dict[str, int] = {}
        self._numbers = np.array(
            [places.setdefault(w, len(places)) for words in by_words for w in words], np.int32
        )
        self.offsets = offsets_of(list(map(len, by_words)))
        self._words = list(places)

    @cached_property
    def vocabulary(self) -> _native.WordTable:
        return _native.WordTable(self._words)

    @cached_property
    def matcher(self) -> _native.Matcher:
        return _native.Matcher(len(self._words), self._numbers, self.offsets)

    def matches(self, batch: Batch) -> tuple[Integers, Ids, Numbers]:
        """Each match's document, term and score."""
        found = self.matcher.find(batch.ids, batch.starts_clause, batch.offsets)
        places = np.flatnonzero(found >= 0)
        rows = np.searchsorted(batch.offsets, places, "right") - 1
        return rows, found[places], self.scores[found[places]]

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("vocabulary", "matcher")}
