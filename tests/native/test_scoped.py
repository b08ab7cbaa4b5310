"""The scoped CAM²'s kernel and the pieces, against plain twins."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native
from lexicon._arrays import offsets_of
from lexicon._model.scoped import CELLS, FIRST_WORD, REACH, WINDOW, Cell, with_marks
from lexicon._model.tokenizer import NO_WORDS, Batch

WORDS, SIZE = 12, 8


def twin(cells, stream):
    """One document's score for each place. `cells` is [word, cell, filter]."""
    rows, total = cells[stream], np.zeros((len(stream), cells.shape[2]))
    for signal, fade, order in (
        (Cell.ONWARD, Cell.ONWARD_FADE, 1),
        (Cell.BACKWARD, Cell.BACKWARD_FADE, -1),
    ):
        state = np.zeros(cells.shape[2])
        for t in range(len(stream))[::order]:
            state = np.maximum(rows[t, signal].clip(0), state - rows[t, fade] ** 2 - 1 / REACH)
            total[t] += state
    for t, tap in itertools.product(range(len(stream)), range(WINDOW)):
        if 0 <= (at := t + tap - WINDOW // 2) < len(stream):
            total[t] += rows[at, tap]
    return (total.clip(0) * rows[:, Cell.POLARITY]).sum(axis=1) * (stream >= FIRST_WORD)


@pytest.mark.parametrize("filters", [5, 32, 40])
def test_every_instruction_set_gives_the_twin_s_scores_and_the_same_bytes(isa, filters):
    rng = np.random.default_rng(filters)
    embedding = (
        rng.normal(0, 0.5, (WORDS, SIZE)).astype(np.float32) * (np.arange(WORDS) > 0)[:, None]
    )
    weights = rng.normal(0, 0.2, (CELLS * filters, SIZE)).astype(np.float32)
    biases = rng.normal(0, 0.1, CELLS * filters).astype(np.float32)
    offsets = offsets_of([0, 1, 2, 7, 15, 16, 17, 383, 385, 0, 900])
    ids = rng.choice([0, *range(FIRST_WORD, WORDS)], offsets[-1]).astype(np.int32)
    marks = rng.choice([0, 0, 0, 0, 1, 2, 3, 4, 5], len(ids)).astype(np.uint8)
    batch = Batch(ids, marks, rng.integers(6, size=11, dtype=np.uint8), offsets, NO_WORDS, WORDS)

    def scores(threads):
        kernel = _native.ScopedCam2(embedding, None, None, weights, biases)
        return kernel.score(ids, marks, batch.endings, offsets, NO_WORDS, threads)[0]

    cells = (embedding @ weights.T + biases).clip(-1, 1).reshape(WORDS, CELLS, filters)
    stream, ends, places = with_marks(ids, batch)
    expected = np.concatenate([twin(cells, part) for part in np.split(stream, ends[1:-1])])[places]
    found = scores(1)
    assert np.linalg.norm(found - expected) < 0.03 * np.linalg.norm(expected)
    _native.use_isa("portable")
    assert scores(2).tobytes() == found.tobytes()


def splits(text, pieces):
    if not text:
        yield []
    for piece in pieces:
        if text.startswith(piece):
            yield from ([piece, *rest] for rest in splits(text[len(piece) :], pieces))


@given(st.text("aé好", min_size=1, max_size=7), st.permutations(range(9)))
def test_a_word_is_cut_into_its_likeliest_pieces(word, order):
    pieces = [" ", "a", "é", "好", " a", "aé", "é好", " 好a", "aaa"]
    likelihoods = -1 - np.array(order, np.float32)
    numbers, _ = _native.splits_of(
        _native.WordTable([word]), _native.WordTable(pieces), likelihoods
    )
    assert "".join(pieces[i] for i in numbers[::-1]) == f" {word}"
    sums = (sum(likelihoods[pieces.index(p)] for p in way) for way in splits(f" {word}", pieces))
    assert likelihoods[numbers].sum() == max(sums)
