"""The passages that a build tags: all of a small corpus, and some for each word of a large one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Numbers, Truths, offsets_of, places_in, rows_at
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import PackagedModels
from lexicon._model.tokenizer import Batch
from lexicon._spool.annotations import Annotations
from lexicon._spool.sample import Excerpts, among
from lexicon._spool.spool import Resources, Spool
from lexicon._statements.cutting import passages_of
from lexicon._statements.opinions import Opinions, Scores
from lexicon._statements.table import Statements, statements_in

TAGGED_WHOLE, _SHARE_OF_THE_REST, _MOST_WORDS = 100_000, 0.015, 1_500_000
_TAGGED_AT_ONCE = 100_000  # Words.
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


class _Chosen(NamedTuple):
    excerpts: Excerpts
    is_foreign: Truths
    statements: Statements | None  # Where the whole chunk's are made anyway.


@dataclass(frozen=True)
class _Choosing:
    annotations: Annotations
    words: bytes
    chances: Floats
    of_vocabulary: Floats
    reads_foreign: bool
    needs_all: bool  # A later stage does, so the whole table is made now, and read from.

    def __call__(self, names: list[tuple[str, str]]) -> list[_Chosen]:
        words = _native.WordTable.from_lines(self.words)
        return [self._chosen(words, *pair) for pair in names]

    def _chosen(self, words: _native.WordTable, name: str, without_copies: str) -> _Chosen:
        annotations, size = self.annotations, len(self.of_vocabulary)
        chunk = annotations.chunk(name)
        is_foreign = annotations.is_foreign(chunk)
        batch = chunk.batch(size).with_items()
        chances = np.append(self.of_vocabulary, self.chances[words.numbers_of(batch.new_words)])
        passages = passages_of(batch)
        rows = rows_at(chunk.offsets, passages[:-1])
        draws = (chunk.hashes * _ODD >> np.uint64(40)) / (1 << 24)
        scored = chunk if without_copies == name else annotations.chunk(without_copies)
        is_open = (scored.lengths > 0) & (chunk.opinions > 0) & (self.reads_foreign | ~is_foreign)
        is_chosen = (_native.row_maxima(chunk.ids, passages, chances) > draws[rows]) & is_open[rows]
        starts, lengths = passages[:-1][is_chosen], np.diff(passages)[is_chosen]
        with_items = chunk._replace(punctuation=batch.punctuation)
        excerpts = Excerpts.of(with_items, places_in(starts, lengths), lengths, size, None)
        found = None
        if self.needs_all:
            found = annotations.statements(name)
            found = found.where(is_chosen[found.rows(passages)])
            found = found.moved((offsets_of(lengths)[:-1] - starts)[found.rows(starts)])
        return _Chosen(excerpts, is_foreign[rows[is_chosen]], found)


def _statements_of(model: LoadedModel, chosen: Sequence[_Chosen]) -> Statements:
    """With the excerpts one after another. Many chunks' are tagged at once, as each gives few."""
    tables = [each.statements for each in chosen if each.statements is not None]
    if tables:
        return _one_after_another(tables, [len(each.excerpts.ids) for each in chosen])
    excerpts = Excerpts.joined([each.excerpts for each in chosen])
    batch, scores = excerpts.batch(model.file.vocabulary), Scores(excerpts.scores, excerpts.logits)
    return statements_in(batch, scores, model, np.concatenate([each.is_foreign for each in chosen]))


def _one_after_another(tables: Iterable[Statements], sizes: Sequence[int]) -> Statements:
    moved = map(Statements.moved, tables, offsets_of(sizes).tolist())
    return Statements._make(map(np.concatenate, zip(*moved, strict=True)))


def tagged_excerpts(
    words: list[str], needs: Numbers, sample: Batch, tokens: int, spool: Spool, resources: Resources
) -> TaggedExcerpts:
    """A passage's chance goes with the greatest of its words' `needs`. `sample` has the words'
    places as its ids, and `tokens` leaves out those of copies."""
    model, table, survey = resources.model, _native.WordTable(words), spool.survey
    chances, runner = _chances(needs, sample, tokens), resources.runner
    choosing = _Choosing(
        Annotations(spool.workspace, model),
        table.to_lines(),
        chances,
        chances[table.numbers_of(model.file.vocabulary)],
        not isinstance(model, PackagedModels) or survey.foreign > _FEW_FOREIGN * survey.worded,
        spool.keeps_text,
    )
    pairs = [*zip(spool.counted_names, spool.names, strict=True)]
    shares = [pairs[first :: runner.threads] for first in range(runner.threads)]
    chosen = [*chain.from_iterable(runner.map(choosing, shares))]
    excerpts = Excerpts.joined([each.excerpts for each in chosen])
    count = min(len(excerpts.ids) // _TAGGED_AT_ONCE + 1, len(chosen))
    parts = [
        chosen[i * len(chosen) // count : (i + 1) * len(chosen) // count] for i in range(count)
    ]
    sizes = [sum(len(each.excerpts.ids) for each in part) for part in parts]
    found = _one_after_another(runner.map(partial(_statements_of, model), parts), sizes)

    (batch, *_), order = excerpts.sample(model.file.vocabulary)
    starts = offsets_of(excerpts.lengths)
    found = found.moved((batch.offsets[np.argsort(order)] - starts[:-1])[found.rows(starts)])
    found = found.where(np.argsort(found.starts, kind="stable"))
    said = SaidExcerpts(batch, found, np.concatenate([each.is_foreign for each in chosen])[order])
    return TaggedExcerpts(among(batch, words, model.file.vocabulary), found.opinions(), said)
