"""The passages that a build tags: all of a small corpus, and some for each word of a large one."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Numbers, Truths, offsets_of, places_in
from lexicon._engines.packaged import PackagedModels
from lexicon._model.tokenizer import Batch
from lexicon._spool.annotations import Annotations
from lexicon._spool.sample import Excerpts, among, joined
from lexicon._spool.spool import Resources, Spool
from lexicon._statements.cutting import passages_of
from lexicon._statements.opinions import Opinions, Scores
from lexicon._statements.table import Statements, statements_in

TAGGED_WHOLE, _SHARE_OF_THE_REST, _MOST_WORDS = 100_000, 0.015, 1_500_000
_FEW_FOREIGN = 0.01  # Of the documents: too few to be worth starting the other tagger.
_ODD = np.uint64(0x9E3779B97F4A7C15)


class SaidExcerpts(NamedTuple):
    batch: Batch
    statements: Statements
    is_foreign: Truths


class TaggedExcerpts(NamedTuple):
    batch: Batch  # With the corpus's words' places as its ids, or -1.
    opinions: Opinions
    said: SaidExcerpts  # With the model's ids.


def _chances(needs: Numbers, sample: Batch, tokens: int) -> Floats:
    """That a document gives its passages with each word. The last is for all other words."""
    allowed = min(TAGGED_WHOLE + _SHARE_OF_THE_REST * tokens, _MOST_WORDS)
    if tokens <= allowed:
        return np.ones(len(needs) + 1, np.float32)
    needs, sentences = np.append(needs, 0), passages_of(sample)
    greatest, lengths = np.maximum.reduceat(needs[sample.ids], sentences[:-1]), np.diff(sentences)
    scales = np.geomspace(0.01, 1000, 120)
    shares = [(scale * greatest).clip(0, 1) @ lengths / lengths.sum() for scale in scales]
    return np.asarray(needs * scales[np.searchsorted(shares[1:], allowed / tokens)], np.float32)


@dataclass(frozen=True)
class _Tagging:
    annotations: Annotations
    words: bytes
    chances: Floats
    of_vocabulary: Floats
    reads_foreign: bool
    needs_all: bool  # A later stage does, so the whole table is made now, and read from.

    def __call__(self, names: list[tuple[str, str]]) -> list[tuple[Excerpts, Statements, Truths]]:
        words = _native.WordTable.from_lines(self.words)
        return [self._tagged(words, *pair) for pair in names]

    def _tagged(
        self, words: _native.WordTable, name: str, without_copies: str
    ) -> tuple[Excerpts, Statements, Truths]:
        annotations, size = self.annotations, len(self.of_vocabulary)
        chunk = annotations.chunk(name)
        is_foreign = annotations.is_foreign(chunk)
        batch = chunk.batch(size).with_items()
        chances = np.append(self.of_vocabulary, self.chances[words.numbers_of(batch.new_words)])
        passages = passages_of(batch)
        rows = np.searchsorted(chunk.offsets, passages[:-1], "right") - 1
        draws = (chunk.hashes * _ODD >> np.uint64(40)) / (1 << 24)
        is_open = (annotations.chunk(without_copies).lengths > 0) & (chunk.opinions > 0)
        is_chosen = _native.row_maxima(chunk.ids, passages, chances) > draws[rows]
        is_chosen &= (is_open & (self.reads_foreign | ~is_foreign))[rows]
        lengths, rows = np.diff(passages)[is_chosen], rows[is_chosen]
        places = places_in(passages[:-1][is_chosen], lengths)
        excerpts = Excerpts.of(
            chunk._replace(punctuation=batch.punctuation), places, lengths, size, None
        )
        if self.needs_all:
            every, moved = annotations.statements(name), np.full(len(batch.ids), -1)
            moved[places] = np.arange(len(places))
            return excerpts, every.where(moved[every.starts] >= 0).placed(moved), is_foreign[rows]
        tokens = batch.ids[places], batch.punctuation[places], excerpts.endings, offsets_of(lengths)
        scores = Scores(excerpts.scores, excerpts.logits)
        own = Batch(*tokens, batch.new_words, size)
        return (
            excerpts,
            statements_in(own, scores, annotations.model, is_foreign[rows]),
            is_foreign[rows],
        )


def tagged_excerpts(
    words: list[str], needs: Numbers, sample: Batch, tokens: int, spool: Spool, resources: Resources
) -> TaggedExcerpts:
    """A passage's chance goes with the greatest of its words' `needs`. `sample` has the words'
    places as its ids, and `tokens` leaves out those of copies."""
    model, table, survey = resources.model, _native.WordTable(words), spool.survey
    chances, threads = _chances(needs, sample, tokens), resources.runner.threads
    tagging = _Tagging(
        Annotations(spool.workspace, model),
        table.to_lines(),
        chances,
        chances[table.numbers_of(model.file.vocabulary)],
        not isinstance(model, PackagedModels) or survey.foreign > _FEW_FOREIGN * survey.worded,
        spool.keeps_text,
    )
    pairs = [*zip(spool.counted_names, spool.names, strict=True)]
    shares = resources.runner.map(tagging, [pairs[first::threads] for first in range(threads)])
    excerpts, tables, foreign = zip(*chain.from_iterable(shares), strict=True)
    (batch, *_), order = joined(excerpts, model.file.vocabulary)
    lengths = np.concatenate([each.lengths for each in excerpts])
    places = np.argsort(places_in(offsets_of(lengths)[order], lengths[order]))
    moved = map(
        Statements.placed, tables, np.split(places, np.cumsum([len(e.ids) for e in excerpts]))
    )
    found = Statements._make(map(np.concatenate, zip(*moved, strict=True)))
    found = found.where(np.argsort(found.starts, kind="stable"))
    said = SaidExcerpts(batch, found, np.concatenate(foreign)[order])
    return TaggedExcerpts(among(batch, words, model.file.vocabulary), found.opinions(), said)
