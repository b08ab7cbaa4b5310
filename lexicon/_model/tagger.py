"""The opinion tagger's file, and what it reads of a word. docs/method.md describes the network."""

from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Offsets
from lexicon._model.card import parse_versioned
from lexicon._model.file import METADATA_KEY, ModelFile
from lexicon._model.onnx_file import read_onnx
from lexicon._model.statement_vectors import SIZE, word_vectors
from lexicon._model.tokenizer import NO_WORDS, Batch, Punctuation, ids_of
from lexicon._model.vectors import WordClass
from lexicon._model.weights import Tensors, embedding_of

FORMAT = 1
FEATURE_ZERO, FEATURE_UNIT = 64, 16  # A feature has seven bits.

Bytes = NDArray[np.uint8]


class Thresholds(NamedTuple):
    """As in csrc/tagger/decoding.h."""

    opinion: float
    target: float
    link: float
    second_link: float


def tagger_path(model: Path) -> Path:
    return model.with_name(f"{model.stem}-tagger.onnx")


@dataclass(frozen=True)
class TaggerFile:
    """It goes with the packaged model whose vectors it was trained on."""

    name: str
    content: bytes
    tensors: Tensors
    dilations: list[int]
    thresholds: Thresholds
    model_sha256: str

    @classmethod
    def parse(cls, content: bytes, name: str) -> Self:
        metadata, tensors = read_onnx(content)
        card = parse_versioned(metadata[METADATA_KEY], FORMAT, name)
        thresholds = Thresholds(**card["thresholds"])
        return cls(name, content, tensors, card["dilations"], thresholds, card["model_sha256"])


def translated_meanings(words: list[str]) -> Floats:
    """The multilingual model knows little of rarer words, and their translations tell more."""
    ids, table = ids_of(words, NO_WORDS)
    vectors = word_vectors().of(table, is_foreign=True).astype(np.float32)
    return np.asarray(_native.directions(vectors)[ids] * np.float32(SIZE**0.5 / 127))


def word_features(model: ModelFile, batch: Batch, ids: Ids) -> tuple[Bytes, Floats]:
    """Of some distinct ids of a batch: the model's vector, the meaning, the classes and the
    seed-axis prior. And how far each is an adjective such as "small", with no side of its own."""
    size, vectors = batch.vocabulary_size, model.vectors
    is_new, rows = ids >= size, ids * (ids < size)
    spelled = batch.words(ids.tolist(), model.vocabulary)
    own = embedding_of(model.tensors, rows)
    if is_new.any() and vectors.subwords:
        own[is_new] = vectors.subwords.of(_native.WordTable(compress(spelled, is_new)))
    meanings, spelled_priors, classes = vectors.senses(spelled, rows)
    seed_priors = model.seed_priors[rows] + spelled_priors * is_new
    lengths = np.sqrt(np.square(meanings).mean(axis=1, keepdims=True)).clip(1e-6)
    features = np.column_stack([2 * own, meanings / lengths, 3 * classes, seed_priors, is_new])
    if vectors.splits_words:
        features = np.hstack([features, translated_meanings(spelled)])
    steps = np.rint(np.pad(features, ((0, 0), (0, -features.shape[1] % 4))) * FEATURE_UNIT)
    ambiguities = classes[:, WordClass.ADJECTIVE] * (2 - np.abs(seed_priors)).clip(0, 1)
    return (steps + FEATURE_ZERO).clip(0, 127).astype(np.uint8), ambiguities.astype(np.float32)


def own_rows(own_words: Ids, ids: Ids) -> Ids:
    """The row of each word's own vector, or zero. `own_words` are sorted ids of the vocabulary."""
    places = np.searchsorted(own_words[:-1], ids)
    return np.asarray((places + 1) * (own_words[places] == ids), np.int32)


def surroundings(batch: Batch, passages: Offsets) -> Bytes:
    """The punctuation before and after each token, as one number. A passage starts and ends with a
    full stop, whether or not it is written."""
    has_words, before = batch.lengths > 0, batch.punctuation.copy()
    firsts = passages[:-1][np.diff(passages) > 0]
    before[firsts] = np.maximum(before[firsts], Punctuation.STOP)
    after = np.roll(before, -1)
    after[batch.offsets[1:][has_words] - 1] = np.maximum(batch.endings[has_words], Punctuation.STOP)
    after[after == Punctuation.ITEM] = Punctuation.STOP
    return np.asarray(np.minimum(before, Punctuation.STOP) * Punctuation.ITEM + after, np.uint8)


SURROUNDINGS = (Punctuation.STOP + 1) * Punctuation.ITEM
