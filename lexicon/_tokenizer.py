from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexicon import _native
from lexicon._errors import LexiconError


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


@dataclass(frozen=True)
class Tokenizer:
    """The settings of the C++ tokenizer, as they travel in a model."""

    fold_case: bool = True
    split_apostrophes: bool = False
    keep_symbols: bool = True
    split_digits: bool = False

    @cached_property
    def _settings(self) -> _native.TokenizerSettings:
        return _native.TokenizerSettings(
            self.fold_case, self.split_apostrophes, self.keep_symbols, self.split_digits
        )

    def check(self) -> None:
        """Raises TypeError for settings, read from a file, that C++ would not take."""
        _ = self._settings

    def encode(self, texts: Sequence[str], vocabulary: _native.WordTable) -> _native.Batch:
        with _refusing_surrogates():
            return _native.encode(texts, self._settings, vocabulary)

    def tokens(self, text: str) -> list[Token]:
        with _refusing_surrogates():
            return [Token(*found) for found in _native.find_tokens(text, self._settings)]

    def words(self, text: str) -> list[str]:
        return [token.word for token in self.tokens(text)]
