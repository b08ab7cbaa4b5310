from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from lexicon import _limits, _native
from lexicon._arrays import Ids, Offsets, offsets_of
from lexicon._choices import Segmenter
from lexicon._errors import LexiconError
from lexicon._model.segmenters import splitter

NO_WORDS = _native.WordTable([])


@contextmanager
def _refusing_surrogates() -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise LexiconError(
            f"the text {near!a} is not valid Unicode; decode it with its true encoding"
        ) from error


class Token(NamedTuple):
    word: str
    start: int
    end: int
    starts_clause: bool


class Batch(NamedTuple):
    """Documents as tokens. Every word has an id: the vocabulary's first, then the `new_words`."""

    ids: Ids
    starts_clause: NDArray[np.uint8]
    offsets: Offsets
    new_words: _native.WordTable
    vocabulary_size: int
    is_segmented: bool = False

    @classmethod
    def of_terms(
        cls, ids: Ids, offsets: Offsets, new_words: _native.WordTable, vocabulary_size: int
    ) -> Self:
        """Each term is a document of one clause."""
        starts_clause = np.zeros(len(ids), np.uint8)
        starts_clause[offsets[:-1]] = 1
        return cls(ids, starts_clause, offsets, new_words, vocabulary_size)

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.offsets)


def ids_of(words: Sequence[str], vocabulary: _native.WordTable) -> tuple[Ids, _native.WordTable]:
    """Each word's id as in a batch, and the new words among them."""
    places: dict[str, int] = {}
    place_of_each = [places.setdefault(word, len(places)) for word in words]
    distinct = list(places)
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

    def __post_init__(self) -> None:
        self._settings()
        if self.segmenter not in get_args(Segmenter):
            raise ValueError("its tokenizer is unknown")

    def _settings(self) -> _native.TokenizerSettings:
        return _native.TokenizerSettings(
            self.fold_case, self.split_apostrophes, self.keep_symbols, self.split_digits
        )

    def encode(
        self,
        texts: Sequence[str],
        vocabulary: _native.WordTable = NO_WORDS,
        place: Callable[[int], str] = lambda _: "the text",
    ) -> Batch:
        splits = self.segmenter != "words"
        with _refusing_surrogates():
            found = _native.encode(texts, self._settings(), NO_WORDS if splits else vocabulary)
        if found.overlong is not None:
            raise LexiconError(
                f"{place(found.overlong)} has a word of over {_limits.WORD_BYTES:,} bytes, the "
                "limit; remove it, or check that the file is text"
            )
        batch = Batch(
            found.ids, found.starts_clause, found.offsets, found.new_words, len(vocabulary), False
        )
        return self._segmented(batch, vocabulary) if splits else batch

    def _segmented(self, batch: Batch, vocabulary: _native.WordTable) -> Batch:
        split = splitter(self.segmenter)
        of_words = [split(word) for word in batch.new_words.words()]
        pieces = [piece.form for pieces in of_words for piece in pieces]
        ids, new_words = ids_of(pieces, vocabulary)
        in_words = offsets_of([len(pieces) for pieces in of_words])
        counts = np.diff(in_words)[batch.ids]
        firsts = offsets_of(counts)
        places = np.repeat(in_words[batch.ids] - firsts[:-1], counts) + np.arange(firsts[-1])
        starts_clause = np.zeros(firsts[-1], np.uint8)
        starts_clause[firsts[:-1]] = batch.starts_clause
        offsets = firsts[batch.offsets]
        return Batch(ids[places], starts_clause, offsets, new_words, len(vocabulary), True)

    def tokens(self, text: str) -> list[Token]:
        with _refusing_surrogates():
            tokens = [Token(*found) for found in _native.find_tokens(text, self._settings())]
        if self.segmenter == "words":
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
