"""Vectors for character n-grams, fitted so that a word's runs add up to its vector."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy import sparse

from lexicon import _native
from lexicon._base.arrays import Floats, Numbers
from lexicon._training.checkpoint import Checkpoint

_MOST_SUBWORDS = 100_000
_MOST_MISSPELLINGS = 20  # Of the weightiest words.
_VOWELS = "aeiouy"
_RIDGE = 0.5
_STEPS = 40

Spelling = tuple[str, int, float]  # A word, the row of the vector that it should have, its weight.


def misspelt(word: str, rng: random.Random) -> str:
    """One slip: a letter lost, doubled or swapped with the next, or a wrong vowel."""
    at = rng.randrange(1, len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    other = rng.choice(_VOWELS) if letter in _VOWELS else ""
    slips = (after, letter * 2 + after, after[:1] + letter + after[1:], other + after)
    return before + rng.choice(slips)


def _spellings(words: Sequence[str], weights: Numbers) -> Iterator[Spelling]:
    rng = random.Random(0)
    for row, (word, weight) in enumerate(zip(words, weights.tolist(), strict=True)):
        if word.replace("'", "").isalpha() or not word.isascii():
            yield word, row, weight
            for _ in range(min(int(weight), _MOST_MISSPELLINGS) * (len(word) > 4)):
                slip = misspelt(word, rng)
                yield misspelt(slip, rng) if rng.random() < len(word) / 30 else slip, row, 1.0


def least_squares(matrix: sparse.csr_matrix, targets: Floats, ridge: float, steps: int) -> Floats:
    """With a ridge, by conjugate gradients on all columns at once."""
    transposed, scales = matrix.T.tocsr(), 1 / (np.asarray(matrix.power(2).sum(axis=0)).T + ridge)
    residual = transposed @ targets
    solution, direction = np.zeros_like(residual), scales * residual
    size = (residual * direction).sum(axis=0)
    for _ in range(steps):
        image = transposed @ (matrix @ direction) + ridge * direction
        step = size / (direction * image).sum(axis=0).clip(1e-20)
        solution += step * direction
        residual -= step * image
        size, last = (scales * residual**2).sum(axis=0), size
        direction = scales * residual + size / last.clip(1e-20) * direction
    return np.asarray(solution, np.float32)


def with_subwords(
    checkpoint: Checkpoint, weights: Numbers | None = None, more: Sequence[Spelling] = ()
) -> Checkpoint:
    """A word's weight, by default the log of its uses, is also its number of misspellings."""
    words = checkpoint.card.vocabulary
    weights = np.log(np.array(checkpoint.card.frequencies) + 2.0) if weights is None else weights
    found: dict[str, Spelling] = {}
    for spelling in sorted([*_spellings(words, weights), *more], key=lambda s: s[0] != words[s[1]]):
        found.setdefault(spelling[0], spelling)
    if not found:
        return checkpoint
    spellings, rows, shares = zip(*found.values(), strict=True)
    runs, numbers, offsets = _native.ngrams_of(_native.WordTable(spellings))
    counts, roots = np.diff(offsets), np.sqrt(shares, dtype=np.float32)
    values = np.repeat(roots / np.sqrt(counts.clip(1)), counts).astype(np.float32)
    matrix = sparse.csr_matrix((values, numbers, offsets), (len(spellings), len(runs)))
    kept = np.argsort(-np.bincount(numbers, values**2), kind="stable")[:_MOST_SUBWORDS]
    vectors = checkpoint.network().embedding.matrix().numpy()
    subwords = least_squares(matrix[:, kept], vectors[list(rows)] * roots[:, None], _RIDGE, _STEPS)
    spelled = runs.words()
    lines = bytearray("".join(spelled[run] + "\n" for run in kept.tolist()).encode())
    carried = {
        "pieces": torch.from_numpy(subwords),
        "pieces.lines": torch.frombuffer(lines, dtype=torch.int8),
    }
    return replace(checkpoint, carried=checkpoint.carried | carried)
