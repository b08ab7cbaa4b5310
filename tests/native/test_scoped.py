"""The scoped CAM²'s kernel and the subwords, against plain twins."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native
from lexicon._base.arrays import offsets_of
from lexicon._engines.packaged import packaged
from lexicon._model.scoped import (
    FIRST_WORD,
    PROJECTIONS,
    REACH,
    WINDOW,
    Projection,
    with_punctuation,
)
from lexicon._model.tokenizer import NO_WORDS, Batch

WORDS, SIZE = 12, 8


def twin(projections, stream):
    """One document's score for each place. `projections` is [word, projection, filter]."""
    rows, total = projections[stream], np.zeros((len(stream), projections.shape[2]))
    for signal, fade, order in (
        (Projection.ONWARD, Projection.ONWARD_FADE, 1),
        (Projection.BACKWARD, Projection.BACKWARD_FADE, -1),
    ):
        state = np.zeros(projections.shape[2])
        for t in range(len(stream))[::order]:
            state = np.maximum(rows[t, signal].clip(0), state - rows[t, fade] ** 2 - 1 / REACH)
            total[t] += state
    for t, tap in itertools.product(range(len(stream)), range(WINDOW)):
        if 0 <= (at := t + tap - WINDOW // 2) < len(stream):
            total[t] += rows[at, tap]
    return (total.clip(0) * rows[:, Projection.POLARITY]).sum(axis=1) * (stream >= FIRST_WORD)


@pytest.mark.parametrize("filters", [5, 32, 40])
def test_every_instruction_set_gives_the_twin_s_scores_and_the_same_bytes(isa, filters):
    rng = np.random.default_rng(filters)
    embedding = (
        rng.normal(0, 0.5, (WORDS, SIZE)).astype(np.float32) * (np.arange(WORDS) > 0)[:, None]
    )
    weights = rng.normal(0, 0.2, (PROJECTIONS * filters, SIZE)).astype(np.float32)
    biases = rng.normal(0, 0.1, PROJECTIONS * filters).astype(np.float32)
    offsets = offsets_of([0, 1, 2, 7, 15, 16, 17, 319, 321, 0, 900])
    ids = rng.choice([0, *range(FIRST_WORD, WORDS)], offsets[-1]).astype(np.int32)
    punctuation = rng.choice([0, 0, 0, 0, 1, 2, 3, 4, 5], len(ids)).astype(np.uint8)
    batch = Batch(
        ids, punctuation, rng.integers(6, size=11, dtype=np.uint8), offsets, NO_WORDS, WORDS
    )

    def scores(threads):
        kernel = _native.ScopedCam2(embedding, None, None, weights, biases)
        return kernel.score(ids, punctuation, batch.endings, offsets, NO_WORDS, threads)[0]

    projections = (embedding @ weights.T + biases).clip(-1, 1).reshape(WORDS, PROJECTIONS, filters)
    stream, ends, places = with_punctuation(ids, batch)
    expected = np.concatenate([twin(projections, part) for part in np.split(stream, ends[1:-1])])[
        places
    ]
    found = scores(1)
    assert np.linalg.norm(found - expected) < 0.03 * np.linalg.norm(expected)
    _native.use_isa("portable")
    assert scores(2).tobytes() == found.tobytes()


def test_a_new_word_scores_alike_when_it_is_first_met_and_when_it_is_kept():
    model = packaged("en", "native", "cpu")
    batch = model.tokenizer.encode(["an unbrewable, terrable pot"], model.file.vocabulary)
    first, *later = (model.engine.infer(batch).scores.tolist() for _ in range(3))
    assert (len(batch.new_words), min(first) < -1, later) == (2, True, [first, first])


def splits(text, subwords):
    if not text:
        yield []
    for subword in subwords:
        if text.startswith(subword):
            yield from ([subword, *rest] for rest in splits(text[len(subword) :], subwords))


@given(st.text("aé好", min_size=1, max_size=7), st.permutations(range(9)))
def test_a_word_is_cut_into_its_likeliest_subwords(word, order):
    subwords = [" ", "a", "é", "好", " a", "aé", "é好", " 好a", "aaa"]
    likelihoods = -1 - np.array(order, np.float32)
    splitter = _native.Splitter(_native.WordTable(subwords).to_lines(), likelihoods)
    numbers, _ = splitter.split(_native.WordTable([word]))
    assert "".join(subwords[i] for i in numbers[::-1]) == f" {word}"
    sums = (
        sum(likelihoods[subwords.index(p)] for p in way) for way in splits(f" {word}", subwords)
    )
    assert likelihoods[numbers].sum() == max(sums)
