"""Each statement's vector, and the end of a scale that it blames or praises."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import (
    Floats,
    Ids,
    Offsets,
    Truths,
    distinct,
    firsts_of,
    offsets_of,
    places_in,
    rows_at,
    rows_of,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import PackagedModels
from lexicon._languages.word_lists import word_lists, words_of
from lexicon._model.statement_vectors import Steps, word_vectors
from lexicon._model.tokenizer import Batch
from lexicon._native import cosines
from lexicon._statements.opinions import Kind
from lexicon._statements.table import Statements
from lexicon._statements.tagging import as_packaged

LENGTH = 127
Directions = NDArray[np.int8]  # Vectors of that length. Their products are exact in 32-bit floats.
_LIKE_A_POLE, _NEGATION_REACH = 0.8, 3
_LONGEST_NAME = 3


class Emphasis(NamedTuple):
    """The weight of a statement's words, by their part in it."""

    opinion: int
    target: int
    rest: int


def directions_of(vectors: NDArray[Any]) -> Directions:
    rows = np.ascontiguousarray(vectors, np.float32).reshape(-1, vectors.shape[-1])
    return _native.directions(rows).reshape(vectors.shape)


class _Scales(NamedTuple):
    """The ends of scales are numbered from 1, and opposite ones differ in sign."""

    poles: dict[str, int]
    english: dict[str, int]
    names: dict[int, str]  # The word that stands for each end.


@cache
def _scales() -> _Scales:
    scales, numbers = _Scales({}, {}, {}), dict[str, int]()
    for name, words in word_lists("opposites"):
        scale, _, language = name[1:].partition(" ")
        pole = int(f"{name[0]}{numbers.setdefault(scale, len(numbers) + 1)}")
        scales.poles.update(dict.fromkeys(words, pole))
        if not language:
            scales.english.update(dict.fromkeys(words, pole))
            scales.names[pole] = words[0]
    return scales


def _poles_of(words: _native.WordTable, is_foreign: bool, vectors: Steps) -> Ids:
    """Each word's end of a scale, or zero. Foreign words also go by their vectors."""
    listed = _scales().poles if is_foreign else _scales().english
    table, poles = _native.WordTable(listed), np.array([*listed.values(), 0], np.int32)
    found = table.numbers_of(words)
    if is_foreign:
        near = cosines(directions_of(vectors), directions_of(word_vectors().of(table, True)))
        found = np.where(
            (found < 0) & (near.max(axis=1) > _LIKE_A_POLE), near.argmax(axis=1), found
        )
    return poles[found]


class Words:
    """The distinct words of a batch. One that is used in English and in foreign text is two. The
    first are those that stand for the ends of scales."""

    def __init__(
        self, batch: Batch, model: LoadedModel, is_foreign: Truths, is_needed: Truths | None = None
    ) -> None:
        """The tokens of documents that are not needed all stand for one word."""
        if is_needed is not None and batch.lengths[~is_needed].any():
            batch = batch._replace(ids=batch.ids * np.repeat(is_needed, batch.lengths))
        batch, model = as_packaged(batch, model)
        self._model, self._among = model, dict[str, Truths]()
        self.tables = [(_native.WordTable(_scales().names.values()), False)]
        size = batch.vocabulary_size + len(batch.new_words)
        keys = (
            batch.ids + size * np.repeat(is_foreign, batch.lengths).astype(np.int32)
            if is_foreign.any()
            else batch.ids
        )
        used, places = distinct(keys, 2 * size)
        self.places: Ids = places + len(_scales().names)  # Each token's, among them.
        for way, own in enumerate(np.split(used, [np.searchsorted(used, size)])):
            if len(own):
                self.tables.append(
                    (model.file.vocabulary.some(own - way * size, batch.new_words), bool(way))
                )

    @cached_property
    def vectors(self) -> Steps:
        return np.vstack([word_vectors().of(*each) for each in self.tables])

    def _by_table(self) -> Iterator[tuple[_native.WordTable, bool, Steps]]:
        ends = np.cumsum([len(table) for table, _ in self.tables])
        parts = zip(self.tables, np.split(self.vectors, ends[:-1]), strict=True)
        return ((*each, vectors) for each, vectors in parts)

    @cached_property
    def refined(self) -> Steps:
        """The vectors by which findings are told apart."""
        return np.vstack([word_vectors().refined(*each) for each in self._by_table()])

    @cached_property
    def spelled(self) -> list[str]:
        return [word for table, _ in self.tables for word in table.words()]

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        return _native.text_hashes(_native.Lines(b"".join(x.to_lines() for x, _ in self.tables)))

    @cached_property
    def poles(self) -> Ids:
        return np.concatenate([_poles_of(*each) for each in self._by_table()])

    def classes(self) -> Floats:
        """[word, `WordClass`]: its chance."""
        found = []
        for table, is_foreign in self.tables:
            model = self._model
            file = (
                model.multilingual if is_foreign and isinstance(model, PackagedModels) else model
            ).file
            rows = file.vocabulary.numbers_of(table).clip(0)
            found.append(file.vectors.senses(table.words(), rows).classes)
        return np.vstack(found)

    def of_stretches(self, offsets: Offsets) -> Directions:
        return _native.summed_directions(self.vectors, self.places, None, offsets)

    def of_passages(self, vectors: Steps, passages: Offsets, tokens: Ids) -> Directions:
        """The vector of the passage that each of these tokens lies in. They are in order."""
        numbers = rows_at(passages, tokens)
        used = numbers[firsts := firsts_of(numbers)]
        lengths = passages[used + 1] - passages[used]
        items = self.places.take(places_in(passages[used], lengths))
        found = _native.summed_directions(vectors, items, None, offsets_of(lengths))
        return found.repeat(np.diff(firsts, append=len(numbers)), axis=0)

    def among(self, name: str) -> Truths:
        """Which tokens are of this list of function words."""
        if name not in self._among:
            self._among[name] = self.are_listed(words_of("function_words", name)).take(self.places)
        return self._among[name]

    def are_listed(self, words: Iterable[str]) -> Truths:
        listed = _native.WordTable({*words})
        return np.concatenate([listed.numbers_of(table) >= 0 for table, _ in self.tables])


class Meanings:
    """The words that each of some statements is made of."""

    def __init__(self, statements: Statements, every: Statements, words: Words) -> None:
        """`every` holds them, and all others of their clauses."""
        self.words, own = words, statements
        is_outside = (own.target_starts >= 0) & (
            (own.target_starts < own.starts) | (own.target_starts >= own.ends)
        )
        starts = np.column_stack([own.starts, own.target_starts]).ravel()
        lengths = np.column_stack(
            [own.ends - own.starts, (own.target_ends - own.target_starts) * is_outside]
        )
        tokens, self.offsets = places_in(starts, lengths.ravel()), offsets_of(lengths.sum(axis=1))
        self.rows = rows_of(self.offsets)
        is_anothers = np.zeros(len(words.places), bool)
        for first, last in (every[2:4], every[4:6]):
            is_anothers[places_in(first, last - first)] = True
        # Each token's place in an `Emphasis`; the last is for what belongs to another statement.
        self.parts = is_anothers.take(tokens).view(np.uint8) + np.uint8(2)
        firsts = self.offsets[:-1]
        targets = np.where(is_outside, lengths[:, 0], own.target_starts - own.starts)
        self.parts[places_in(firsts + targets, own.target_ends - own.target_starts)] = 1
        self.parts[
            places_in(
                firsts + own.opinion_starts - own.starts, own.opinion_ends - own.opinion_starts
            )
        ] = 0
        self.tokens, self._statements = tokens, statements

    @cached_property
    def items(self) -> Ids:
        """Each token's word. "Not big enough" and a request for "bigger" both say "small"."""
        items, words, tokens = self.words.places.take(self.tokens), self.words, self.tokens
        at = np.flatnonzero((words.poles != 0).take(items))
        firsts = self._statements.starts[self.rows[at]]
        before = np.maximum(tokens[at] - np.arange(1, _NEGATION_REACH + 1)[:, None], 0)
        is_near = before >= firsts
        is_negated = (words.among("negators")[before] & is_near).any(axis=0)
        is_excess = words.among("excess")[before[0]] & is_near[0]
        is_wanted = self._statements.kinds[self.rows[at]] == Kind.REQUEST
        turned = at[(is_negated != is_wanted) & ~is_excess]
        ends = [*_scales().names]
        items[turned] = [ends.index(-pole) for pole in words.poles[items[turned]].tolist()]
        return items

    @cached_property
    def poles(self) -> Ids:
        """Of each statement: that of its opinion, or else of its first word that has one."""
        poles, found = self.words.poles.take(self.items), np.zeros(len(self.offsets) - 1, np.int32)
        at = np.flatnonzero(poles != 0)[::-1]
        for part in (2, 1, 0):
            own = at[self.parts[at] == part]
            found[self.rows[own]] = poles[own]
        return found

    @cached_property
    def _is_read(self) -> Truths:
        return ~self.words.among("idle").take(self.tokens)

    @property
    def are_named(self) -> Truths:
        """Which tokens name what is judged: a target, or all of an answer such as "the sauna"."""
        own = self._statements
        is_bare = (own.opinion_starts < 0) & own.is_sure & (own.kinds != Kind.NONE)
        is_name = is_bare | ((own.certainties == 1) & (own.target_starts < 0))
        is_name &= own.ends - own.starts <= _LONGEST_NAME
        return np.asarray((self.parts == 1) | (is_name[self.rows] & self._is_read))

    def summed(self, vectors: Steps, emphasis: Emphasis) -> Directions:
        weights = np.array([*emphasis, 0], np.uint8).take(self.parts) * self._is_read
        return _native.summed_directions(vectors, self.items, weights, self.offsets)
