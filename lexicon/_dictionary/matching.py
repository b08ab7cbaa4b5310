"""Finding a dictionary's terms in text."""

import re
from collections.abc import Sequence
from enum import IntFlag
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Integers, Numbers, offsets_of, rows_at
from lexicon._base.progress import Progress
from lexicon._corpus.input.chunk import Chunk
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.record import Negators
from lexicon._dictionary.spelling import words_of
from lexicon._dictionary.wildcards import Wildcards, is_wildcard
from lexicon._model.neutrality import Neutrality
from lexicon._model.scoped import divisors
from lexicon._model.tokenizer import Batch, Tokenizer

# With no calibration, one usual polar term is an opinion in up to about a hundred words.
_STRENGTH_OF_A_USUAL_TERM = 5


class Role(IntFlag):
    """As in csrc/tally/negation.h."""

    NEGATES_NEXT, MAY_BE_TURNED, UNCOUNTED, NEGATES_LAST = 1, 2, 4, 8


class Matches(NamedTuple):
    positions: Integers  # Of each one's first token.
    terms: Ids
    scores: Numbers
    negators: Ids  # The term that turned each, or -1.

    def documents(self, batch: Batch) -> Integers:
        return rows_at(batch.offsets, self.positions)


class Totals(NamedTuple):
    """Over each document's matches."""

    scores: Numbers
    sizes: Numbers
    matches: Integers

    def signals(self, lengths: Integers) -> tuple[Numbers, Numbers]:
        """What a `Neutrality` takes."""
        return self.scores / divisors(lengths), self.sizes / divisors(lengths)


def _with_wildcards(term: str, tokenizer: Tokenizer) -> tuple[str, ...]:
    words: list[str] = []
    for part in re.split("[ -]", term):
        if not (spelled := words_of(part[:-1] if is_wildcard(part) else part, tokenizer)):
            return ()
        words += [*spelled[:-1], spelled[-1] + "*" * is_wildcard(part)]
    return tuple(words)


def _spelled(dictionary: Dictionary, tokenizer: Tokenizer) -> dict[tuple[str, ...], str]:
    recorded = Tokenizer(**dictionary.record.get("tokenizer", {}))
    is_in_pieces = tokenizer == recorded and recorded.segmenter != "words" and not recorded.unified
    given = dictionary.record.get("words", {}) if tokenizer == recorded else {}
    vouch = (lambda word: word == word.lower() or not recorded.fold_case) if is_in_pieces else None
    by_words: dict[tuple[str, ...], str] = {}
    for term in dictionary:
        words = tuple(given[term].split() if term in given else words_of(term, tokenizer, vouch))
        if not words and "*" in term:
            words = _with_wildcards(term, tokenizer)
        if words and (words not in by_words or term == " ".join(words)):
            by_words[words] = term
    return by_words


class TermIndex:
    """A dictionary's terms, numbered, as sequences of numbered words."""

    def __init__(
        self,
        dictionary: Dictionary,
        tokenizer: Tokenizer | None,
        progress: Progress | None,
        negators: Negators | None = None,
    ) -> None:
        """Without a tokenizer or negators, it takes those that the dictionary records."""
        record = dictionary.record
        self.tokenizer = tokenizer or Tokenizer(**record.get("tokenizer", {}))
        by_words = _spelled(dictionary, self.tokenizer)
        held = (word for words in by_words for word in words if word[-1] == "*")
        twins = {
            term for term in dictionary if "’" in term and term.replace("’", "'") in dictionary
        }
        self._wildcards, unusable = Wildcards(held), dictionary.keys() - by_words.values() - twins
        # A word of a phrase has a number of its own, and must still find its wildcard alone.
        inner = {word for words in by_words for word in words} if self._wildcards else ()
        for word, wildcard in self._wildcards.spread_over(sorted(inner)).items():
            if (wildcard,) in by_words:
                by_words.setdefault((word,), by_words[wildcard,])
        self.terms = list(by_words.values())
        if progress and unusable:
            example = min(unusable)
            progress.warn(
                f"{len(unusable):,} of {len(dictionary):,} terms, such as {example!r}, are left "
                "out: "
                "the tokenizer does not read them as words, or reads them as another term"
            )
        entries = [dictionary[term] for term in self.terms]
        sides = record.get("negators", {}) if negators is None else negators
        before, after = (set(sides.get(side, ())) for side in ("before", "after"))
        negating = before | after
        spellings = [*by_words, *sorted({(word,) for word in negating} - by_words.keys())]
        self.names = self.terms + [word for (word,) in spellings[len(entries) :]]
        extra = (0, len(spellings) - len(entries))
        self.scores = np.pad(np.array([entry.score for entry in entries], np.float64), extra)
        self.is_polar = np.pad(np.array([e.polarity != "neutral" for e in entries], bool), extra)
        self._roles = self._roles_of(spellings, before, after)

        places: dict[str, int] = {}
        self._numbers = np.array(
            [places.setdefault(w, len(places)) for words in spellings for w in words], np.int32
        )
        self.offsets = offsets_of(list(map(len, spellings)))
        self._words = list(places)

        usual = float(np.median(np.abs(self.scores[self.is_polar]))) if self.is_polar.any() else 0
        uncalibrated = {"strength": _STRENGTH_OF_A_USUAL_TERM / max(usual, 1e-9) if usual else 1}
        self.neutrality = Neutrality(**record.get("neutrality", uncalibrated))

    def _roles_of(
        self, spellings: Sequence[tuple[str, ...]], before: set[str], after: set[str]
    ) -> NDArray[np.uint8]:
        roles = np.where(self.is_polar, Role.MAY_BE_TURNED, 0).astype(np.uint8)
        negating = before | after
        holders = [i for i, words in enumerate(spellings) if not negating.isdisjoint(words)]
        polar = {spellings[i] for i in np.flatnonzero(self.is_polar).tolist()} if holders else set()
        for i in holders:
            # "Not bad" has done its turning; "was not" has it still to do.
            words = spellings[i]
            is_spent = any((word,) in polar for word in words if word not in negating)
            onward, back = ([words[-1]], [words[0]]) if is_spent else (words, words)
            roles[i] = Role.NEGATES_NEXT * (not before.isdisjoint(onward))
            roles[i] |= np.uint8(Role.NEGATES_LAST * (not after.isdisjoint(back)))
        roles[len(self.terms) :] |= np.uint8(Role.UNCOUNTED)
        return roles

    @cached_property
    def vocabulary(self) -> _native.WordTable:
        return _native.WordTable(self._words)

    @cached_property
    def _matcher(self) -> _native.Matcher:
        return _native.Matcher(len(self._words), self._numbers, self.offsets)

    def renumbered(self, batch: Batch, vocabulary: _native.WordTable) -> Batch:
        """A batch of another vocabulary, for matching. Words that no term holds become -1."""
        return self.with_numbers(batch, self.numbers_of(vocabulary))

    def with_numbers(self, batch: Batch, of_vocabulary: Ids) -> Batch:
        numbers = np.concatenate([of_vocabulary, self.numbers_of(batch.new_words)])
        return batch._replace(ids=_native.renumbered(batch.ids, numbers))

    def numbers_of(self, words: _native.WordTable) -> Ids:
        numbers = self.vocabulary.numbers_of(words)
        if self._wildcards:
            places = {word: number for number, word in enumerate(self._words)}
            fitting = [
                places.get(self._wildcards.fitting(word) or "", -1) for word in words.words()
            ]
            numbers = np.where(numbers < 0, np.array(fitting, np.int32), numbers)
        return numbers

    def encode(self, chunk: Chunk) -> Batch:
        """Words that no term holds get ids past the vocabulary's."""
        batch = self.tokenizer.encode(chunk.texts, self.vocabulary, chunk.place)
        if not self._wildcards:
            return batch
        ids = self.renumbered(batch, self.vocabulary).ids
        return batch._replace(ids=np.where(ids < 0, batch.ids, ids))

    def matches(self, batch: Batch) -> Matches:
        tokens = batch.ids, batch.punctuation, batch.offsets
        return Matches(*self._matcher.find(*tokens, self.scores, self._roles))

    def single_words(self, batch: Batch) -> Integers:
        """For each token, the term that is its word alone, also inside a phrase; or -1."""
        terms = np.flatnonzero(np.diff(self.offsets)[: len(self.terms)] == 1)
        of_words = np.full(len(self._words) + 1, -1)
        of_words[self._numbers[self.offsets[terms]]] = terms
        return of_words[batch.ids]

    def totals(self, batch: Batch) -> Totals:
        tokens = batch.ids, batch.punctuation, batch.offsets
        scores, sizes, matches = self._matcher.totals(*tokens, self.scores, self._roles)
        # Rounded, so that terms which cancel leave exactly zero.
        return Totals(np.round(scores, 10), sizes, matches)

    def name_of(self, term: int, negator: int) -> str:
        if negator < 0:
            return self.names[term]
        pair = (negator, term) if self._roles[negator] & Role.NEGATES_NEXT else (term, negator)
        return " ".join(self.names[each] for each in pair)

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("vocabulary", "_matcher")}
