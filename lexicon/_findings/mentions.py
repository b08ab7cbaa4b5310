"""The themes that a chunk's documents speak of, and what they say of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._arrays import Ids, Integers, Numbers, Truths, firsts_of
from lexicon._build.spooled import SpooledChunk
from lexicon._dictionary.matching import Matches
from lexicon._engines.loaded import LoadedModel
from lexicon._findings.codebook import Codebook
from lexicon._model.tokenizer import Batch, Mark, ids_of

_MODEL_VOICE = 0.7
_NEAR, _OF_SENTENCE, _OF_SILENT_SENTENCE = 3, 0.15, 0.6
_OF_DOCUMENT = 0.6
_OPINION, _STRONGEST = 0.2, 5.0
_WORDS_TRIED, _CONTRAST = 150, 0.5


def contrast_words(model: LoadedModel, words: list[str], good: str, bad: str) -> list[str]:
    """Words such as "but": between an opinion and its opposite, they let the second win."""
    words, vocabulary = words[:_WORDS_TRIED], model.file.vocabulary
    ids, new_words = ids_of([good, bad, *words], vocabulary)
    runs = np.array(
        [[[a, word, b] for word in ids[2:]] for a, b in (ids[:2], ids[1::-1])], np.int32
    )
    batch = Batch.of_terms(runs.ravel(), np.arange(0, runs.size + 1, 3), new_words, len(vocabulary))
    scores = model.judge(batch).scores.reshape(2, -1, 3)
    keeps_sides, first = np.sign(scores[:, :, 2]) == [[-1], [1]], np.abs(scores[:, :, 0])
    first /= np.median(first, axis=1, keepdims=True).clip(1e-6)
    is_contrast = ((first < _CONTRAST) & keeps_sides).all(axis=0)
    return [word for word, is_one in zip(words, is_contrast.tolist(), strict=True) if is_one]


class Mentions(NamedTuple):
    """Each use of a term that has a theme."""

    rows: Integers
    terms: Ids
    opinions: Numbers  # Above zero for praise.
    starts: Integers  # Of its sentence.
    stops: Integers


class Spoken(NamedTuple):
    """Each theme of each document, its main theme first."""

    rows: Integers
    themes: Integers
    sides: NDArray[np.int8]


def around(is_start: Truths, positions: Integers) -> tuple[Integers, Integers]:
    starts = np.append(np.flatnonzero(is_start), len(is_start))
    after = is_start.cumsum(dtype=np.int32)[positions]
    return starts[after - 1], starts[after]


def sentence_starts(chunk: SpooledChunk) -> Truths:
    is_start = chunk.marks >= Mark.STOP
    is_start[chunk.offsets[:-1][chunk.lengths > 0]] = True
    return is_start


def token_values(chunk: SpooledChunk, found: Matches, codebook: Codebook) -> Numbers:
    """Running totals of what the model and the dictionary together make of each token."""
    values = chunk.scores * (_MODEL_VOICE * codebook.model_voice / _native.SCORE_SCALE)
    values[found.positions] += found.scores * codebook.voices[found.terms]
    return np.insert(np.rint(values * 256).cumsum() / 256, 0, 0)


def mentions_in(
    chunk: SpooledChunk,
    found: Matches,
    rows: Integers,
    codebook: Codebook,
    is_contrast: Truths,
) -> Mentions:
    """What stands near a term, in its clause, counts most; and the rest of its sentence little."""
    totals, themed = (
        token_values(chunk, found, codebook),
        np.flatnonzero(codebook.themes[found.terms] >= 0),
    )
    at, is_sentence = found.positions[themed], sentence_starts(chunk)
    first, last = around(is_sentence, at)
    start, stop = around(is_sentence | (chunk.marks == Mark.PAUSE) | is_contrast, at)
    clause, sentence = totals[stop] - totals[start], totals[last] - totals[first]
    near = totals[np.minimum(at + _NEAR + 1, stop)] - totals[np.maximum(at - _NEAR, start)]
    own, rows, themes = (clause + near) / 2, rows[themed], codebook.themes[found.terms[themed]]
    rest = np.where(np.abs(own) < _OPINION, _OF_SILENT_SENTENCE, _OF_SENTENCE) * (sentence - clause)
    # A sentence on one theme is read as a whole, and so is a document of one sentence.
    changes = np.append(0, (themes[1:] != themes[:-1]).cumsum())
    is_on_one = changes[np.searchsorted(at, first)] == changes[np.searchsorted(at, last) - 1]
    whole = (
        codebook.model_voice
        * (chunk.logits * chunk.opinions)[rows]
        * (last - first)
        / chunk.lengths[rows]
    )
    opinions = np.where(
        is_on_one, sentence + 2 * whole, own + rest + _OF_DOCUMENT * whole.clip(-2, 2)
    )
    opinions = opinions.clip(-_STRONGEST, _STRONGEST)
    return Mentions(rows, found.terms[themed], opinions, first, last)


def sides_of(opinions: Numbers) -> NDArray[np.int8]:
    return np.asarray(np.sign(opinions) * (np.abs(opinions) >= _OPINION), np.int8)


def spoken_of(mentions: Mentions, codebook: Codebook) -> Spoken:
    count = max(len(codebook.names), 1)
    keys = mentions.rows * count + codebook.themes[mentions.terms]
    order = np.argsort(keys, kind="stable")
    firsts, weights = firsts_of(keys[order]), codebook.weights[mentions.terms[order]]
    rows, themes = np.divmod(keys[order[firsts]], count)
    if not len(rows):
        return Spoken(rows, themes, np.zeros(0, np.int8))
    sides = sides_of(np.add.reduceat(mentions.opinions[order], firsts))
    ranked = np.lexsort([order[firsts], -np.round(np.add.reduceat(weights, firsts), 6), rows])
    return Spoken(rows[ranked], themes[ranked], sides[ranked])
