"""The user's seed words, and the first guess at each document that they give."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexicon._dictionary.spelling import words_of
from lexicon._dictionary.term_lists import read_rows, score_of
from lexicon._errors import LexiconError
from lexicon._pipeline.sums import Numbers
from lexicon._progress import Progress
from lexicon._tokenizer import Terms, Tokenizer
from lexicon._training.examples import Examples, Indices

Seeds = dict[str, float]


def read_seeds(path: Path) -> Seeds:
    seeds = {row.term: float(np.sign(score_of(row))) for row in read_rows(path)}
    if not {1, -1} <= set(seeds.values()):
        raise LexiconError(f"{path} needs words of both sides, in lines such as 'rises,positive' and 'falls,negative'")
    return {term: side for term, side in seeds.items() if side}


def _places(phrase: Sequence[int], stream: Terms) -> Indices:
    starts = np.flatnonzero(stream[: len(stream) - len(phrase) + 1] == phrase[0])
    for step, word in enumerate(phrase[1:], 1):
        starts = starts[stream[starts + step] == word]
    return starts


def seed_votes(seeds: Seeds, examples: Examples, tokenizer: Tokenizer, progress: Progress) -> tuple[Numbers, list[int]]:
    """Each document's positive seeds less its negative ones, and the seeds' words."""
    number_of = {word: number for number, word in enumerate(examples.words)}
    stream, ends = np.concatenate(examples.documents), examples.lengths().cumsum()
    votes, used, missing = np.zeros(len(examples)), [], []
    for term, side in seeds.items():
        phrase = [number_of.get(word, -1) for word in words_of(term, tokenizer, number_of.__contains__)] or [-1]
        starts = _places(phrase, stream)
        first, last = (np.searchsorted(ends, starts + step, "right") for step in (0, len(phrase) - 1))
        votes[np.unique(first[first == last])] += side
        if (first == last).any():
            used += phrase
        else:
            missing.append(term)
    if missing:
        progress.warn(f"these seed words are not in the corpus, or are there only once: {', '.join(missing)}")
    if min((votes > 0).sum(), (votes < 0).sum()) < 2:
        raise LexiconError("the seed words mark fewer than two documents of one side; choose commoner ones")
    return votes, used
