"""The sizes past which input is refused. docs/formats.md states them."""

from lexicon import _native

DOCUMENT_CHARACTERS = 1 << 27
DCNN_DOCUMENT_WORDS = 200_000
WORD_BYTES = _native.LONGEST_WORD
JSON_VALUE_CHARACTERS = 1 << 28
JSON_DEPTH = 200
MODEL_BYTES = (1 << 31) - 1  # As much as an ONNX file can hold.
FOLDED_TABLE_BYTES = 1 << 34
DICTIONARY_TERMS = 10_000_000
EXPANSION = 500  # Of compressed data, once it has grown past EXPANSION_CHECKED_FROM.
EXPANSION_CHECKED_FROM = 1 << 26
GROUPS = 20_000
