"""The sentences that a build tags: all of a small corpus, and some for each word of a large one."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Integers, Numbers, places_in
from lexicon._model.tokenizer import Batch
from lexicon._opinions.spans import Opinions, opinions_in
from lexicon._running.runner import Threads, thread_count
from lexicon._running.workspace import Workspace
from lexicon._spool.sample import Excerpts, Sample, among, as_sentences, joined
from lexicon._spool.spool import Resources, Spool
from lexicon._spool.spooled import SpooledChunk

TAGGED_WHOLE, _SHARE_OF_THE_REST, _MOST_WORDS = 100_000, 0.015, 1_500_000
_FEW_FOREIGN = 0.01  # Of the documents: too few to be worth starting the other tagger.
_WORDS_IN_A_PART = 250_000
_LONGEST = 48  # An endless sentence is cut.
_ODD = np.uint64(0x9E3779B97F4A7C15)


class TaggedExcerpts(NamedTuple):
    batch: Batch  # With the corpus's words' places as its ids, or -1.
    opinions: Opinions


def _sentences(batch: Batch) -> Integers:
    starts = as_sentences(batch).offsets
    counts = -(-np.diff(starts) // _LONGEST)
    within = places_in(np.zeros(len(counts), np.int64), counts) * _LONGEST
    return np.append(np.repeat(starts[:-1], counts) + within, len(batch.ids))


def _chances(needs: Numbers, sample: Batch, tokens: int) -> Floats:
    """That a document gives its sentences with each word. The last is for all other words."""
    allowed = min(TAGGED_WHOLE + _SHARE_OF_THE_REST * tokens, _MOST_WORDS)
    if tokens <= allowed:
        return np.ones(len(needs) + 1, np.float32)
    needs, sentences = np.append(needs, 0), _sentences(sample)
    greatest, lengths = np.maximum.reduceat(needs[sample.ids], sentences[:-1]), np.diff(sentences)
    scales = np.geomspace(0.01, 1000, 120)
    shares = [(scale * greatest).clip(0, 1) @ lengths / lengths.sum() for scale in scales]
    return np.asarray(needs * scales[np.searchsorted(shares[1:], allowed / tokens)], np.float32)


@dataclass(frozen=True)
class _Choosing:
    workspace: Workspace
    words: bytes
    chances: Floats
    of_vocabulary: Floats

    def __call__(self, names: list[str]) -> list[Excerpts]:
        return [*map(partial(self._excerpts, _native.WordTable.from_lines(self.words)), names)]

    def _excerpts(self, words: _native.WordTable, name: str) -> Excerpts:
        chunk, size = SpooledChunk.read(self.workspace.folder / name), len(self.of_vocabulary)
        batch = chunk.batch(size)
        chances = np.append(self.of_vocabulary, self.chances[words.numbers_of(batch.new_words)])
        sentences = _sentences(batch)
        starts, lengths = sentences[:-1], np.diff(sentences)
        draws = (chunk.hashes * _ODD >> np.uint64(40)) / (1 << 24)
        draws = np.repeat(draws, np.diff(np.searchsorted(starts, chunk.offsets)))
        is_chosen = _native.row_maxima(chunk.ids, sentences, chances) > draws
        places = places_in(starts[is_chosen], lengths[is_chosen])
        return Excerpts.of(chunk, places, lengths[is_chosen], size, None)


def _tagged(excerpts: Sample, spool: Spool, resources: Resources) -> Opinions:
    batch, model, survey = excerpts.batch, resources.model, spool.survey
    # A sentence may be too short to tell its language, so the corpus's main one does.
    is_foreign = survey.models[0].file.vectors.splits_words
    is_told = model.is_packaged and (is_foreign or survey.foreign <= _FEW_FOREIGN * survey.worded)

    def tagged(rows: tuple[int, int]) -> Opinions:
        is_own = np.zeros(len(batch.lengths), bool)
        is_own[slice(*rows)] = True
        first, last = batch.offsets[[*rows]].tolist()
        told = np.full(is_own.sum(), is_foreign) if is_told else None
        found = opinions_in(batch.where(is_own), excerpts.scores[first:last], model, told)
        spans = (np.where(each < 0, each, each + first) for each in found[:4])
        return Opinions._make([*spans, *found[4:]])

    threads = min(resources.runner.threads, thread_count(None))
    count = threads * (1 + len(batch.ids) // (threads * _WORDS_IN_A_PART))
    bounds = np.linspace(0, len(batch.lengths), count + 1).astype(int).tolist()
    parts = Threads(threads).map(tagged, pairwise(bounds))
    return Opinions._make(map(np.concatenate, zip(*parts, strict=True)))


def tagged_excerpts(
    words: list[str], needs: Numbers, sample: Batch, tokens: int, spool: Spool, resources: Resources
) -> TaggedExcerpts:
    """A sentence's chance goes with the greatest of its words' `needs`. `sample` has the words'
    places as its ids, and `tokens` leaves out those of copies."""
    vocabulary, table = resources.model.file.vocabulary, _native.WordTable(words)
    chances, threads = _chances(needs, sample, tokens), resources.runner.threads
    of_vocabulary = chances[table.numbers_of(vocabulary)]
    choosing = _Choosing(spool.workspace, table.to_lines(), chances, of_vocabulary)
    shares = [[*spool.names[first::threads]] for first in range(threads)]
    excerpts = joined(
        [x for part in resources.runner.map(choosing, shares) for x in part], vocabulary
    )
    return TaggedExcerpts(
        among(excerpts.batch, words, vocabulary), _tagged(excerpts, spool, resources)
    )
