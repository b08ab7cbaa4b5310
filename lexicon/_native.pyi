"""The C++ extension. The headers in csrc/ describe each part."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import overload

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Numbers = NDArray[np.float64]
_Words = NDArray[np.int32]
_Integers = NDArray[np.int64]
_Bytes = NDArray[np.uint8]
_Path = str | os.PathLike[str]

KIND_STEPS: int
LINK_RANK: int
LINK_REACH: int
LONGEST_WORD: int
MOST_SCOPED_FILTERS: int
PHRASE_WORD_BITS: int
SCOPE_REACH: int
SCORE_SCALE: float
TALLEST_FILTER: int

def keep_freed_memory() -> None: ...
def supported_isas() -> list[str]: ...
def current_isa() -> str: ...
def use_isa(name: str) -> None: ...

class TokenizerSettings:
    def __init__(
        self,
        fold_case: bool,
        split_apostrophes: bool,
        keep_symbols: bool,
        split_digits: bool,
        informal: bool,
        unified: bool,
    ) -> None: ...

class WordTable:
    def __init__(self, words: Iterable[str]) -> None: ...
    def __len__(self) -> int: ...
    def word(self, number: int, /) -> str: ...
    def some(self, numbers: NDArray[np.int32], more: WordTable) -> WordTable: ...
    def words(self) -> list[str]: ...
    def to_lines(self) -> bytes: ...
    @staticmethod
    def from_lines(lines: bytes) -> WordTable: ...
    def numbers_of_lines(self, lines: bytes) -> _Words: ...
    def numbers_of(self, words: WordTable) -> _Words: ...

class Batch:
    item_starts: NDArray[np.int64]
    vocabulary_size: int
    overlong: int | None
    new_words: WordTable
    ids: _Words
    punctuation: _Bytes
    variants: tuple[bytes, _Integers]
    endings: _Bytes
    offsets: _Integers

def encode(
    texts: Iterable[str],
    settings: TokenizerSettings,
    vocabulary: WordTable,
    finds_items: bool = False,
) -> Batch: ...
def token_spans(
    texts: Iterable[str], settings: TokenizerSettings
) -> tuple[_Words, _Integers, bool]: ...
def find_tokens(text: str, settings: TokenizerSettings) -> list[tuple[str, int, int, bool]]: ...

class WordTrie:
    def __init__(
        self, letters: NDArray[np.uint16], costs: _Bytes, child_counts: NDArray[np.uint16]
    ) -> None: ...

def segment(
    tokens: WordTable,
    words: WordTrie | None,
    otherwise: Callable[[str], Sequence[tuple[str, int, int]]],
) -> tuple[WordTable, _Words, _Integers, _Words]: ...
def table_rows(
    columns: Sequence[list[object]], delimiter: str, cell_of: Callable[[object], bytes]
) -> bytes: ...
def is_utf8(content: bytes) -> bool: ...
def places_in(starts: _Integers | _Words, lengths: _Integers | _Words) -> _Integers: ...
def rows_at(offsets: _Integers | _Words, places: _Integers | _Words) -> _Integers: ...
def stretch_sums(
    table: NDArray[np.int16], starts: _Integers | _Words, ends: _Integers | _Words
) -> _Words: ...

class FoldedCam2:
    def __init__(
        self,
        embedding: _Floats | NDArray[np.int8],
        filters: Sequence[Sequence[_Floats]],
        scales: _Floats | None = None,
    ) -> None: ...
    def convolve(
        self, ids: _Words, offsets: _Integers, threads: int, more: _Floats | None = None
    ) -> _Floats: ...

def window_average(
    v: _Floats, heights: Sequence[int], offsets: _Integers, bias: float, threads: int
) -> tuple[_Floats, _Floats]: ...
def mean_features(
    table: _Floats, biases: _Floats, words: _Words, offsets: _Integers, threads: int
) -> tuple[_Floats, _Bytes]: ...
def mean_features_gradient(
    means_gradient: _Floats,
    active: _Bytes,
    rows: int,
    height: int,
    words: _Words,
    offsets: _Integers,
    threads: int,
) -> tuple[_Floats, _Floats]: ...
def k_max_positions(values: _Floats, lengths: _Integers, ks: _Integers, threads: int) -> _Words: ...

class Splitter:
    def __init__(self, lines: bytes, likelihoods: _Floats) -> None: ...
    def split(self, words: WordTable) -> tuple[_Words, _Integers]: ...
    def can_spell(self, words: WordTable) -> NDArray[np.bool_]: ...

class SubwordVectors:
    @staticmethod
    def from_ngrams(
        subwords: WordTable,
        vectors: _Floats | NDArray[np.int8],
        scales: _Floats | None,
        vocabulary: WordTable,
        word_vectors: _Floats | NDArray[np.int8],
        word_scales: _Floats | None,
    ) -> SubwordVectors: ...
    @staticmethod
    def from_splits(
        splitter: Splitter,
        vectors: _Floats | NDArray[np.int8],
        scales: _Floats | None,
        weights: _Floats,
    ) -> SubwordVectors: ...
    def of(self, words: WordTable) -> _Floats: ...

def ngrams_of(words: WordTable) -> tuple[WordTable, _Words, _Integers]: ...
def stored_hashes(words: WordTable) -> NDArray[np.uint32]: ...
def foreignness(words: WordTable, foreign: NDArray[np.uint32]) -> NDArray[np.int8]: ...
def document_sums(ids: _Words, offsets: _Integers, weights: NDArray[np.int8]) -> _Integers: ...
def translated(
    ids: _Words, vocabulary: WordTable, new_words: WordTable, other: WordTable
) -> tuple[_Words, WordTable]: ...

class ScopedCam2:
    def __init__(
        self,
        embedding: _Floats | NDArray[np.int8],
        scales: _Floats | None,
        subwords: SubwordVectors | None,
        weights: _Floats,
        biases: _Floats,
    ) -> None: ...
    def score(
        self,
        ids: _Words,
        punctuation: _Bytes,
        endings: _Bytes,
        offsets: _Integers,
        new_words: WordTable,
        threads: int,
    ) -> tuple[_Floats, _Numbers, _Numbers]: ...

class Dcnn:
    def __init__(
        self, embedding: _Floats, layers: Sequence[Sequence[_Floats]], output: _Floats
    ) -> None: ...
    def infer(
        self, ids: _Words, offsets: _Integers, threads: int, more: _Floats | None = None
    ) -> tuple[_Floats, _Floats]: ...
    def trace(self, ids: _Words, more: _Floats | None = None) -> list[tuple[_Words, _Floats]]: ...

class Dense:
    def __init__(self, weights: NDArray[np.int8], scales: _Floats, biases: _Floats) -> None: ...

class TaggerNetwork:
    def __init__(
        self, convolutions: Sequence[Dense], dilations: Sequence[int], heads: Dense
    ) -> None: ...
    def run(
        self,
        vectors: _Floats,
        words: _Words,
        surroundings: _Floats,
        punctuation: _Bytes,
        offsets: _Integers,
    ) -> _Floats: ...

def project_words(first: Dense, second: Dense, features: _Bytes) -> _Floats: ...
def decode_opinions(
    heads: _Floats,
    punctuation: _Bytes,
    starts_item: NDArray[np.bool_],
    offsets: _Integers,
    distances: _Floats,
    thresholds: Sequence[float],
) -> tuple[_Words, _Floats, NDArray[np.int16]]: ...

class Glove:
    def __init__(
        self,
        words: _Words,
        offsets: _Integers,
        word_count: int,
        window: int,
        size: int,
        seed: int,
        threads: int,
    ) -> None: ...
    def epoch(self, threads: int) -> float: ...
    def vectors(self) -> _Floats: ...

class Matcher:
    def __init__(self, word_count: int, words: _Words, offsets: _Integers) -> None: ...
    def __len__(self) -> int: ...
    def find(
        self,
        words: _Words,
        punctuation: _Bytes,
        offsets: _Integers,
        scores: _Numbers,
        roles: _Bytes,
    ) -> tuple[_Integers, _Words, _Numbers, _Words]: ...
    def totals(
        self,
        words: _Words,
        punctuation: _Bytes,
        offsets: _Integers,
        scores: _Numbers,
        roles: _Bytes,
    ) -> tuple[_Numbers, _Numbers, _Integers]: ...

def renumbered(words: _Words, numbers: _Words) -> _Words: ...
def to_fixed(scores: _Floats) -> NDArray[np.int16]: ...

class ScoredTokens:
    def __init__(
        self,
        words: _Words,
        punctuation: _Bytes,
        scores: NDArray[np.int16],
        offsets: _Integers,
        evidence: NDArray[np.int32],
    ) -> None: ...

class TermTally:
    def __init__(self, terms: int) -> None: ...
    def add(
        self, tokens: ScoredTokens, matcher: Matcher, keeps: bool = False
    ) -> tuple[_Words, _Integers]: ...
    def sums(self) -> _Integers: ...

class SpillingTally:
    def add_words(
        self, tokens: ScoredTokens, vocabulary: WordTable, unknown: WordTable
    ) -> None: ...
    def add_phrases(
        self, tokens: ScoredTokens, longest: int, edges: _Bytes, common: NDArray[np.uint64]
    ) -> None: ...
    def bytes(self) -> int: ...
    def spill(self, run: _Path) -> None: ...

def new_sketch(size: int) -> NDArray[np.uint8]: ...
def sketch_phrases(
    tokens: ScoredTokens, longest: int, edges: _Bytes, counters: NDArray[np.uint8]
) -> None: ...
def merge_runs(runs: Sequence[_Path], merged: _Path, min_documents: int) -> int: ...
def read_run(run: _Path, after_each_key: bytes) -> tuple[bytes, _Integers]: ...
def text_hashes(texts: Iterable[str]) -> NDArray[np.uint64]: ...
def signatures(
    ids: _Words, offsets: _Integers, word_hashes: NDArray[np.uint32], passed_over: int
) -> NDArray[np.uint16]: ...

class Lines(Sequence[str]):
    @overload
    def __init__(self, content: bytes) -> None: ...
    @overload
    def __init__(self, content: bytes, offsets: _Integers) -> None: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

def parse_rows(
    text: bytes,
    is_last: bool,
    first_line: int,
    delimiter: str,
    is_quoted: bool,
    width: int,
    named_width: int,
    starts_with_digit: bool,
    least_width: int,
    wanted: Sequence[int],
) -> tuple[list[Lines], _Integers, list[tuple[int, int, int]], int, int, bool]: ...
def texts_at(texts: Iterable[str], rows: _Integers, characters: int | None = None) -> Lines: ...
def packed_texts(texts: Iterable[str]) -> tuple[bytes, _Integers]: ...
def distinct_texts(texts: Iterable[str]) -> tuple[list[str], _Words]: ...
def texts_saved_twice(texts: Iterable[str]) -> list[int]: ...
def texts_holding(texts: Iterable[str], needles: Sequence[str | bytes]) -> list[int]: ...
def texts_among(texts: Iterable[str], wanted: WordTable, longest: int) -> list[int]: ...
def score_rows(
    numbers: _Integers,
    ids: Iterable[str],
    is_scored: NDArray[np.bool_],
    probabilities: _Numbers | None,
    scores: _Numbers,
    matches: _Integers | None,
    more: Iterable[str],
    sides: NDArray[np.int8],
) -> bytes: ...
def row_totals(items: _Words, offsets: _Integers, weights: _Numbers) -> _Numbers: ...
def row_maxima(items: _Words, offsets: _Integers, weights: _Floats) -> _Floats: ...
def add_to_items(items: _Words, offsets: _Integers, pairs: _Integers, sums: _Integers) -> None: ...
def cosines(these: NDArray[np.int8], those: NDArray[np.int8]) -> _Floats: ...
def nearest_groups(
    rows: NDArray[np.int8],
    groups: _Words | _Integers,
    barred: NDArray[np.bool_],
    veto_margin: float,
    directions: NDArray[np.int8],
    classes: _Words | _Integers,
) -> tuple[_Words, _Floats]: ...
def average_linkage(directions: NDArray[np.int8], least: float) -> _Words: ...
def centred_directions(
    vectors: NDArray[np.int8],
    centre: NDArray[np.int8],
    contexts: NDArray[np.int8] | None,
    weight: float,
) -> NDArray[np.int8]: ...
def directions(vectors: _Floats) -> NDArray[np.int8]: ...
def sparse_product(
    items: _Words, values: _Floats, offsets: _Integers, table: _Floats
) -> _Floats: ...
def summed_rows(vectors: NDArray[np.int8], items: _Integers, offsets: _Integers) -> _Floats: ...
def summed_directions(
    vectors: NDArray[np.int16],
    items: NDArray[np.int32],
    weights: NDArray[np.uint8] | NDArray[np.bool_] | None,
    offsets: NDArray[np.int64],
) -> NDArray[np.int8]: ...
