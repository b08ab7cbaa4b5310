"""Where a new dictionary's scores stop being neutral, learned on a sample of its corpus."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import offsets_of
from lexicon._build.spool import Spool, SpooledChunk
from lexicon._corpus.labels import LEFT_OUT, NEUTRAL
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._model.neutrality import Neutrality
from lexicon._model.tokenizer import Batch, Mark, ids_of

_DOCUMENTS, _TOKENS_OF_EACH = 1500, 200
_FEWEST_NEUTRAL_LABELS = 30


class Sample(NamedTuple):
    batch: Batch
    classes: NDArray[np.int8]


def sample_of(spool: Spool, model: LoadedModel) -> Sample:
    """Documents at even steps, so that it does not matter how the corpus was cut into chunks."""
    firsts, vocabulary = offsets_of(spool.rows), model.file.vocabulary
    wanted = np.unique(np.linspace(0, firsts[-1] - 1, _DOCUMENTS).astype(np.int64))
    chunk_of = np.searchsorted(firsts, wanted, "right") - 1
    parts, new_words = [], []
    for number in np.unique(chunk_of).tolist():
        chunk = SpooledChunk.read(spool.workspace.folder / spool.names[number])
        rows = wanted[chunk_of == number] - firsts[number]
        lengths = np.diff(chunk.offsets)[rows].clip(0, _TOKENS_OF_EACH)
        ends = offsets_of(lengths)
        places = np.repeat(chunk.offsets[rows] - ends[:-1], lengths) + np.arange(ends[-1])
        ids, spelled = chunk.ids[places], chunk.new_word_lines.tobytes().split(b"\n")
        new_words += [spelled[i].decode() for i in ids[ids >= len(vocabulary)] - len(vocabulary)]
        classes = chunk.labels().classes(spool.labels)[rows] if spool.labels else rows * LEFT_OUT
        parts.append((ids, chunk.marks[places], lengths, classes.astype(np.int8)))
    ids, marks, lengths, classes = map(np.concatenate, zip(*parts, strict=True))
    ids[ids >= len(vocabulary)], table = ids_of(new_words, vocabulary)
    endings = np.zeros(len(lengths), np.uint8)
    return Sample(Batch(ids, marks, endings, offsets_of(lengths), table, len(vocabulary)), classes)


def _as_sentences(batch: Batch) -> Batch:
    starts = np.union1d(batch.offsets, np.flatnonzero(batch.marks >= Mark.STOP))
    return batch._replace(offsets=starts, endings=np.zeros(len(starts) - 1, np.uint8))


def calibrated(index: TermIndex, sample: Sample, model: LoadedModel) -> Neutrality:
    """To the neutral labels; or else to the model's view of the sentences, as even a corpus of
    strong opinions has neutral ones."""
    batch, classes = sample
    is_used, is_neutral = classes != LEFT_OUT, classes == NEUTRAL
    if is_neutral.sum() < _FEWEST_NEUTRAL_LABELS:
        batch = _as_sentences(batch)
        is_neutral = model.judge(batch).sides == 0
        is_used = np.ones(len(is_neutral), bool)
    totals = index.totals(index.renumbered(batch, model.file.vocabulary))
    is_used &= totals.matches > 0
    logits, opinions = (signal[is_used] for signal in totals.signals(batch.lengths))
    return index.neutrality.fitted(logits, opinions, is_neutral[is_used])
