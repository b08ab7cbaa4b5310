"""The user's seed words, and the first guess at each document that they give."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Floats, Ids, Numbers
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.spelling import words_of
from lexicon._dictionary.wildcards import Wildcards
from lexicon._model.tokenizer import Tokenizer
from lexicon._training.examples import Examples, Indices

Seeds = dict[str, float]

_NEIGHBOURS, _NEAR, _CLEARLY = 8, 0.55, 0.15


def seeds_of(words: Dictionary) -> Seeds:
    seeds = {term: float(np.sign(entry.score)) for term, entry in words.items()}
    firsts: dict[str, str] = {}
    for term, side in seeds.items():
        if seeds[first := firsts.setdefault(term.casefold(), term)] != side:
            raise LexiconError(f"`seed_words` has {first!r} and {term!r} on two sides; keep one")
    if not {1, -1} <= set(seeds.values()):
        raise LexiconError(
            "`seed_words` needs words of both sides, such as 'rises,positive' and 'falls,negative'"
        )
    return {term: side for term, side in seeds.items() if side}


def _places(phrase: Sequence[int], stream: Ids) -> Indices:
    starts = np.flatnonzero(stream[: len(stream) - len(phrase) + 1] == phrase[0])
    for step, word in enumerate(phrase[1:], 1):
        starts = starts[stream[starts + step] == word]
    return starts


def _neighbours(sides: Numbers, vectors: Floats, is_met: NDArray[np.bool_]) -> Numbers:
    """A side for the words that lie close to a seed, and clearly less so to the other side's."""
    seeds, found = np.flatnonzero(sides), np.zeros(len(sides))
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    nearness = units @ units[seeds].T * (is_met & (sides == 0))[:, None]
    for column, side in zip(nearness.T, sides[seeds], strict=True):
        rival = nearness[:, sides[seeds] != side].max(axis=1, initial=0)
        near = np.flatnonzero((column > _NEAR) & (column > rival + _CLEARLY))
        found[near[np.argsort(-column[near], kind="stable")[:_NEIGHBOURS]]] = side
    return found


def seed_votes(
    seeds: Seeds, examples: Examples, vectors: Floats, tokenizer: Tokenizer, progress: Progress
) -> Numbers:
    """Each document's positive seeds less its negative ones; failing those, their neighbours'."""
    number_of = {word: number for number, word in enumerate(examples.words)}
    stream, ends = np.concatenate(examples.documents), examples.lengths().cumsum()
    votes, sides, missing = np.zeros(len(examples)), np.zeros(len(vectors)), []
    spread = Wildcards(seeds).spread_over(number_of)
    plain = {term: side for term, side in seeds.items() if term not in spread.values()}
    for term, side in ({word: seeds[of] for word, of in spread.items()} | plain).items():
        phrase = [
            number_of.get(word, -1) for word in words_of(term, tokenizer, number_of.__contains__)
        ] or [-1]
        starts = _places(phrase, stream)
        first, last = (
            np.searchsorted(ends, starts + step, "right") for step in (0, len(phrase) - 1)
        )
        votes[np.unique(first[first == last])] += side
        if not (first == last).any():
            missing.append(term)
        elif len(phrase) == 1:
            sides[phrase[0]] = side
    if missing:
        progress.warn(f"these seed words are too rare in the corpus to count: {', '.join(missing)}")
    if min((votes > 0).sum(), (votes < 0).sum()) < 2:
        raise LexiconError(
            "the seed words mark fewer than two documents of one side; choose commoner ones"
        )
    near = _neighbours(sides, vectors, examples.frequencies() > 0)
    return np.where(
        votes, votes, [near[np.unique(document)].sum() for document in examples.documents]
    )
