from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from lexicon import _limits, _native
from lexicon._choices import Segmenter
from lexicon._errors import LexiconError
from lexicon._segmenters import splitter

Terms = NDArray[np.int32]
Offsets = NDArray[np.int64]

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


def offsets_of(lengths: Sequence[int] | NDArray[Any]) -> Offsets:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


class Token(NamedTuple):
    word: str
    start: int
    end: int
    starts_clause: bool


class Batch(NamedTuple):
    """Documents as numbers: first the vocabulary's, then those of the batch's `unknown` words."""

    terms: Terms
    starts_clause: NDArray[np.uint8]
    offsets: Offsets  # Document i is terms[offsets[i] : offsets[i + 1]].
    unknown: _native.WordTable
    known: int  # The size of the vocabulary.
    is_segmented: bool

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.offsets)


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
            found.terms, found.starts_clause, found.offsets, found.unknown, found.known, False
        )
        return self._segmented(batch, vocabulary) if splits else batch

    def _segmented(self, batch: Batch, vocabulary: _native.WordTable) -> Batch:
        split = splitter(self.segmenter)
        of_words = [split(word) for word in batch.unknown.words()]
        pieces = [piece.form for pieces in of_words for piece in pieces]
        distinct = list(dict.fromkeys(pieces))
        numbers = vocabulary.numbers_of(_native.WordTable(distinct))
        missing = np.flatnonzero(numbers < 0)
        numbers[missing] = len(vocabulary) + np.arange(len(missing))
        number_of = dict(zip(distinct, numbers.tolist(), strict=True))

        in_words = offsets_of([len(pieces) for pieces in of_words])
        counts = np.diff(in_words)[batch.terms]
        firsts = offsets_of(counts)
        places = np.repeat(in_words[batch.terms] - firsts[:-1], counts) + np.arange(firsts[-1])
        starts_clause = np.zeros(firsts[-1], np.uint8)
        starts_clause[firsts[:-1]] = batch.starts_clause
        terms = np.array([number_of[piece] for piece in pieces], np.int32)[places]
        unknown = _native.WordTable(distinct[i] for i in missing)
        return Batch(terms, starts_clause, firsts[batch.offsets], unknown, len(vocabulary), True)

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
