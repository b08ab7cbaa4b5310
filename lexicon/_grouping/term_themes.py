"""Themes and a dictionary's terms: the theme of each term of a new one, and counting by a given
one's `theme` column."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import (
    Floats,
    Ids,
    Integers,
    Numbers,
    Truths,
    offsets_of,
    places_in,
    rows_of,
    running_totals,
)
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import Matches, TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.said import Mentions, Said
from lexicon._grouping.themes import ThemeWords, Topics, clusters_of, theme_words, topics_of
from lexicon._model.tokenizer import Batch
from lexicon._scoring.negators import with_negators
from lexicon._spool.spool import Resources, Spool
from lexicon._spool.spooled import SpooledChunk
from lexicon._statements.cutting import passages_of
from lexicon._statements.opinions import Kind
from lexicon._statements.vectors import Meanings, Words
from lexicon._terms.job import Vocabulary
from lexicon._terms.opinions.excerpts import SaidExcerpts

_WEIGHT_OF_KIND = {"topic": 1.0, "name": 0.6, "opinion": 0.45, "other": 0.45, None: 1.0}
_WEIGHT_OF_THE_RAREST, _TERMS_LISTED, _MOST_STATEMENTS = 0.35, 8, 30_000


class ExcerptThemes(NamedTuple):
    """The themes of the statements that a build has tagged."""

    topics: Topics
    words: ThemeWords
    tokens: Integers  # Of the topics' uses of words.

    @classmethod
    def of(cls, said: SaidExcerpts, count: int | None, model: LoadedModel) -> Self:
        (batch, every, is_foreign), passages = said, passages_of(said.batch)
        some = every.where(slice(None, None, max(-(-len(every.starts) // _MOST_STATEMENTS), 1)))
        is_needed = np.zeros(len(batch.lengths), bool)
        is_needed[some.rows(batch.offsets)] = True
        words = Words(batch, model, is_foreign, is_needed)
        contexts = words.of_passages(words.vectors, passages, some.starts)
        topics = topics_of(meanings := Meanings(some, every, words), contexts)
        found = theme_words(topics, clusters_of(topics, count))
        return cls(topics, found, meanings.tokens[meanings.parts < 3])


def themes_of_terms(vocabulary: Vocabulary, themes: ExcerptThemes) -> list[str | None]:
    """The name of each term's theme."""
    terms, (topics, found, tokens) = vocabulary.terms, themes
    # The statements' words are the packaged models', and the terms' are those of the build's model.
    places, own = np.full(len(terms.words) + 1, -1), np.full(len(topics.words), -1)
    theirs = vocabulary.tagged.batch.ids[tokens]
    places[theirs], own[topics.places] = topics.places, theirs
    of_words, worth = (np.append(each, -1)[places[:-1]] for each in found)
    of_heads = of_words[vocabulary.described.families[: len(of_words)]]
    of_words = np.where(of_heads >= 0, of_heads, of_words)
    # A phrase goes with the word of it that best names a theme.
    ranks = np.argsort(np.argsort(np.where(of_words >= 0, worth, -2), kind="stable"))
    of_terms = (
        np.maximum.reduceat((ranks << 32 | of_words + 1)[terms.places], terms.offsets[:-1])
        & 0xFFFFFFFF
    ) - 1
    may_name = np.append(vocabulary.may_name, False)[own]
    shown = np.append(vocabulary.ranked.names, "")[own]
    names = [
        ", ".join(shown[found.naming(found.best(theme, topics.words, may_name))]) or None
        for theme in range(found.of_words.max(initial=-1) + 1)
    ]
    return [*np.array([*names, None])[of_terms].tolist()]


@dataclass(frozen=True)
class TermThemes:
    """A dictionary's terms, as arrays over those of its index."""

    index: TermIndex
    vocabulary_numbers: Ids  # Of the model's words, among the index's.
    names: list[str]  # Of the themes.
    terms: list[str]  # The commonest of each, for show.
    themes: Ids  # Each term's, or -1.
    weights: Numbers  # How surely each term means its theme.
    decides: (
        Truths  # Whether the term's score gives its statement's side, whatever the tagger says.
    )
    families: Ids  # Each term's commonest form.
    is_sentiment: bool

    @classmethod
    def of(cls, dictionary: Dictionary, spool: Spool, resources: Resources) -> Self:
        tokenizer = spool.survey.models[0].tokenizer
        index = TermIndex(with_negators(dictionary), tokenizer, resources.progress)
        entries, spelled = [dictionary[term] for term in index.terms], dict[str, str]()
        given = [
            spelled.setdefault(e.theme.casefold(), e.theme) if e.theme else "" for e in entries
        ]
        numbers = {name: i for i, name in enumerate(sorted(spelled.values()))}
        place, listed = (
            {term: i for i, term in enumerate(index.terms)},
            defaultdict[str, Counter[str]](Counter),
        )
        for name, e in zip(given, entries, strict=True):
            listed[name][e.family or e.term] += (e.documents or 1) * (1 if e.kind == "other" else 3)

        themes = np.array([numbers.get(name, -1) for name in given], np.int32)
        documents = np.log1p([min(entry.documents or 1, 1e18) for entry in entries])
        most = np.ones(len(numbers) + 1)
        np.maximum.at(most, themes, documents)
        weights = np.array([_WEIGHT_OF_KIND[entry.kind] for entry in entries])
        weights *= _WEIGHT_OF_THE_RAREST + (1 - _WEIGHT_OF_THE_RAREST) * documents / most[themes]
        is_pinned = np.array([e.ci_low == e.score == e.ci_high != 0 for e in entries], bool)
        return cls(
            index,
            index.numbers_of(resources.model.file.vocabulary),
            [*numbers],
            [
                ", ".join(term for term, _ in listed[name].most_common(_TERMS_LISTED))
                for name in numbers
            ],
            themes,
            weights,
            is_pinned if dictionary._is_sentiment else index.is_polar,
            np.array([place.get(e.family or "", i) for i, e in enumerate(entries)], np.int32),
            dictionary._is_sentiment,
        )

    def matches(self, chunk: SpooledChunk) -> tuple[Batch, Matches]:
        """The batch has the index's numbers for its words, or -1."""
        numbers = self.vocabulary_numbers
        batch = self.index.with_numbers(chunk.batch(len(numbers)), numbers)
        return batch, self.index.matches(batch)

    def read(self, said: Said) -> tuple[Integers, Floats, Mentions]:
        """A statement's theme is that of a term in its target, or else in its opinion, or else in
        its clause, or else in its sentence if it has no target."""
        own, (batch, found) = said.statements, self.matches(said.chunk)
        rows = found.documents(batch)
        is_kept = (self.themes[found.terms] >= 0) & (said.groups[rows] >= 0)
        found = Matches._make(column[is_kept] for column in found)
        themes, weights = np.full(len(own.starts), -1), np.zeros(len(own.starts), np.float32)
        ends = found.positions + np.diff(self.index.offsets)[found.terms]
        wider = np.where(own.target_starts < 0, np.array([own[:2], said.sentences(own.starts)]), -1)
        for starts, stops in (own[4:6], own[2:4], *wider):
            firsts = np.searchsorted(ends, starts, "right")
            counts = (np.searchsorted(found.positions, stops) - firsts).clip(0) * (themes < 0)
            terms = found.terms[places_in(firsts, counts)]
            order = np.lexsort([self.weights[terms], rows_of(offsets_of(counts))])
            best = terms[order][counts.cumsum()[counts > 0] - 1]
            themes[counts > 0], weights[counts > 0] = self.themes[best], self.weights[best]
        named = self.themes[found.terms].astype(np.int64)
        return themes, weights, Mentions(rows[is_kept], named, found.positions, ends)

    def kinds(self, said: Said) -> Integers:
        """Of the statements. On another axis than praise and complaint, only the terms give one."""
        own, found = said.statements, self.matches(said.chunk)[1]
        totals = running_totals(np.sign(found.scores) * self.decides[found.terms])
        starts, ends = own.spans if self.is_sentiment else own[:2]
        sides = np.diff(totals[np.searchsorted(found.positions, [starts, ends])], axis=0)[0]
        kinds = own.kinds.astype(np.int64) * self.is_sentiment
        is_turned = (sides != 0) & (kinds != Kind.REQUEST)
        return np.where(is_turned, np.where(sides > 0, Kind.PRAISE, Kind.COMPLAINT), kinds)
