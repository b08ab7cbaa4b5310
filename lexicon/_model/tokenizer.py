from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import count
from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base import limits
from lexicon._base.arrays import Ids, Integers, Offsets, items_in, offsets_of, places_in
from lexicon._base.choices import Segmenter
from lexicon._base.errors import LexiconError, refusing_surrogates
from lexicon._base.texts import with_rows
from lexicon._model.mojibake import places_before, repairs
from lexicon._model.segmenters import has_work, segmented, splitter

NO_WORDS = _native.WordTable([])


class Punctuation(IntEnum):
    """What stands before a token. Anything but NONE starts a clause. As in
    csrc/text/punctuation.h."""

    NONE, GAP, PAUSE, STOP, EXCLAMATION, QUESTION = range(6)
    ITEM = 6  # Only in a batch `with_items`, which no scoring model reads.


class Token(NamedTuple):
    word: str
    start: int
    end: int
    starts_clause: bool


class Batch(NamedTuple):
    """Documents as tokens. Every word has an id: the vocabulary's first, then the `new_words`."""

    ids: Ids
    punctuation: NDArray[np.uint8]  # The `Punctuation` before each token,
    endings: NDArray[np.uint8]  # and after each document's last.
    offsets: Offsets
    new_words: _native.WordTable
    vocabulary_size: int
    is_segmented: bool = False
    # Lines of a word, a tab and another spelling of it; and how often each was met.
    variants: tuple[bytes, Integers] = (b"", np.zeros(0, np.int64))
    # The tokens that start a line or an item of a list, if `encode` was asked for them.
    item_starts: Integers = np.zeros(0, np.int64)

    @classmethod
    def of_terms(
        cls, ids: Ids, offsets: Offsets, new_words: _native.WordTable, vocabulary_size: int
    ) -> Self:
        """Each term is a document of one clause."""
        punctuation, endings = np.zeros(len(ids), np.uint8), np.zeros(len(offsets) - 1, np.uint8)
        punctuation[offsets[:-1]] = Punctuation.GAP
        return cls(ids, punctuation, endings, offsets, new_words, vocabulary_size)

    @property
    def lengths(self) -> Offsets:
        return self.offsets[1:] - self.offsets[:-1]

    def words(self, ids: Sequence[int], vocabulary: _native.WordTable) -> list[str]:
        size = self.vocabulary_size
        return [vocabulary.word(i) if i < size else self.new_words.word(i - size) for i in ids]

    def where(self, is_kept: NDArray[np.bool_]) -> Self:
        """Some of the documents."""
        if is_kept.all():
            return self
        tokens, lengths = items_in(self.offsets, is_kept), self.lengths[is_kept]
        kept = self._replace(ids=self.ids[tokens], punctuation=self.punctuation[tokens])
        return kept._replace(endings=self.endings[is_kept], offsets=offsets_of(lengths))

    def with_items(self) -> Self:
        """With `Punctuation.ITEM` before each line and each item of a list."""
        if not len(self.item_starts):
            return self
        punctuation = self.punctuation.copy()
        punctuation[self.item_starts] = Punctuation.ITEM
        return self._replace(punctuation=punctuation, item_starts=self.item_starts[:0])

    def sentences(self) -> Offsets:
        is_start = np.append(self.punctuation >= Punctuation.STOP, True)
        is_start[self.offsets] = True
        return np.flatnonzero(is_start)

    def as_sentences(self) -> Self:
        """Each is a document."""
        starts = self.sentences()
        return self._replace(offsets=starts, endings=np.zeros(len(starts) - 1, np.uint8))

    def translated(self, vocabulary: _native.WordTable, other: _native.WordTable) -> Self:
        """With the ids that another vocabulary gives."""
        ids, new_words = _native.translated(self.ids, vocabulary, self.new_words, other)
        return self._replace(ids=ids, new_words=new_words, vocabulary_size=len(other))


def ids_of(words: Sequence[str], vocabulary: _native.WordTable) -> tuple[Ids, _native.WordTable]:
    """Each word's id as in a batch, and the new words among them."""
    distinct = [*dict.fromkeys(words)]
    places = dict(zip(distinct, count()))
    place_of_each = np.fromiter(map(places.__getitem__, words), np.intp, len(words))
    ids = vocabulary.numbers_of(_native.WordTable(distinct))
    new = np.flatnonzero(ids < 0)
    ids[new] = len(vocabulary) + np.arange(len(new))
    return ids[place_of_each], _native.WordTable(distinct[i] for i in new.tolist())


@dataclass(frozen=True)
class Tokenizer:
    """The settings of the C++ tokenizer, as they travel in a model."""

    fold_case: bool = True
    split_apostrophes: bool = False
    keep_symbols: bool = True
    split_digits: bool = False
    segmenter: Segmenter = "words"
    # Ratings are tokens, #TagsSplit, and a hyphen may be a dash.
    informal: bool = False
    # Spellings that a reader takes for one word are one: csrc/text/spellings.cpp has the rules.
    unified: bool = False

    def __post_init__(self) -> None:
        self._settings()
        if self.segmenter not in get_args(Segmenter):
            raise ValueError("its tokenizer is unknown")

    def _settings(self) -> _native.TokenizerSettings:
        return _native.TokenizerSettings(
            self.fold_case,
            self.split_apostrophes,
            self.keep_symbols,
            self.split_digits,
            self.informal,
            self.unified,
        )

    def _repairs(self, texts: Sequence[str]) -> dict[int, str]:
        return repairs(texts) if self.unified else {}

    def encode(
        self,
        texts: Sequence[str],
        vocabulary: _native.WordTable = NO_WORDS,
        place: Callable[[int], str] = lambda _: "the text",
        finds_items: bool = False,
    ) -> Batch:
        # `unified` takes a word of the vocabulary as it is, which spares English the segmenter.
        is_whole = self.segmenter == "words" or self.unified
        with refusing_surrogates():
            texts = with_rows(texts, self._repairs(texts))
            known = vocabulary if is_whole else NO_WORDS
            found = _native.encode(texts, self._settings(), known, finds_items)
        if found.overlong is not None:
            raise LexiconError(
                f"{place(found.overlong)} has a word of over {limits.WORD_BYTES:,} bytes, the "
                "limit; remove it, or check that the file is text"
            )
        tokens = found.ids, found.punctuation, found.endings, found.offsets, found.new_words
        is_segmented = self.segmenter != "words"
        batch = Batch(
            *tokens, found.vocabulary_size, is_segmented, found.variants, found.item_starts
        )
        if is_whole and not (is_segmented and has_work(self.segmenter, batch.new_words)):
            return batch
        return self._segmented(batch, vocabulary)

    def _segmented(self, batch: Batch, vocabulary: _native.WordTable) -> Batch:
        pieces, whole = segmented(self.segmenter, batch.new_words), batch.vocabulary_size
        ids, new_words = _native.translated(pieces.numbers, NO_WORDS, pieces.forms, vocabulary)
        ids = np.append(np.arange(whole, dtype=np.int32), ids)
        in_words = np.append(np.arange(whole), whole + pieces.offsets)
        counts = in_words[batch.ids + 1] - in_words[batch.ids]
        firsts, places = offsets_of(counts), places_in(in_words[batch.ids], counts)
        punctuation = np.zeros(firsts[-1], np.uint8)
        punctuation[firsts[:-1]] = batch.punctuation
        return batch._replace(
            ids=ids.take(places),
            punctuation=punctuation,
            offsets=firsts[batch.offsets],
            item_starts=firsts[batch.item_starts],
            new_words=new_words,
            vocabulary_size=len(vocabulary),
        )

    def spans(
        self, texts: Sequence[str], vocabulary: _native.WordTable
    ) -> tuple[Ids, Ids, Offsets]:
        """The start and end of each token that `encode` gives, and the documents' offsets."""
        repaired = self._repairs(texts)
        starts, ends, offsets = self._spans(with_rows(texts, repaired), vocabulary)
        for row, text in repaired.items():
            places, own = places_before(texts[row], text), slice(*offsets[row : row + 2])
            starts[own], ends[own] = places[starts[own]], places[ends[own]]
        return starts, ends, offsets

    def _spans(
        self, texts: Sequence[str], vocabulary: _native.WordTable
    ) -> tuple[Ids, Ids, Offsets]:
        is_whole = self.segmenter == "words" or self.unified
        spans, offsets, is_ascii = _native.token_spans(texts, self._settings())
        starts, ends = spans.reshape(-1, 2).T
        if self.segmenter == "words" or is_ascii:
            return starts, ends, offsets
        found = _native.encode(texts, self._settings(), vocabulary if is_whole else NO_WORDS)
        if is_whole and not has_work(self.segmenter, found.new_words):
            return starts, ends, offsets
        pieces = segmented(self.segmenter, found.new_words)
        sizes = np.array([*map(len, found.new_words.words())], np.int64)
        lengths = np.repeat(sizes, np.diff(pieces.offsets))
        table = np.vstack([(0, 1, 1), np.column_stack([pieces.spans, lengths])])
        firsts = np.append(0, 1 + pieces.offsets)
        kinds = (found.ids - found.vocabulary_size + 1).clip(0)
        counts = np.diff(firsts)[kinds]
        first, last, length = table[places_in(firsts[kinds], counts)].T
        # Where normalising changed a word's length, its parts are placed in proportion.
        start, size = np.repeat(starts, counts), np.repeat(ends - starts, counts)
        starts, ends = ((start + at * size // length).astype(np.int32) for at in (first, last))
        return starts, ends, offsets_of(counts)[offsets]

    def tokens(self, text: str) -> list[Token]:
        with refusing_surrogates():
            if not text.isascii() and (repaired := self._repairs([text])):
                places = places_before(text, repaired[0]).tolist()
                found = self._tokens(repaired[0])
                return [t._replace(start=places[t.start], end=places[t.end]) for t in found]
        return self._tokens(text)

    def _tokens(self, text: str) -> list[Token]:
        with refusing_surrogates():
            tokens = [Token(*found) for found in _native.find_tokens(text, self._settings())]
        if self.segmenter == "words" or text.isascii():
            return tokens
        return [piece for token in tokens for piece in self._pieces(token)]

    def _pieces(self, token: Token) -> Iterator[Token]:
        # Where normalising changed a word's length, its pieces are placed in proportion.
        size, length = token.end - token.start, len(token.word)
        for i, (form, start, end) in enumerate(splitter(self.segmenter)(token.word)):
            start, end = token.start + start * size // length, token.start + end * size // length
            yield Token(form, start, end, token.starts_clause and i == 0)

    def words(self, text: str) -> list[str]:
        return [token.word for token in self.tokens(text)]


# That of both packaged models, so that a text is tokenized before one is chosen for it.
PACKAGED = Tokenizer(segmenter="icu", informal=True, unified=True)
