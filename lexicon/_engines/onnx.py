from itertools import pairwise

import numpy as np

from lexicon._engines.cam2 import WindowAverage
from lexicon._engines.dcnn import RelevanceScores
from lexicon._engines.engine import Inference
from lexicon._engines.scoped import ScopedOutput
from lexicon._engines.session import Session
from lexicon._model.file import ModelFile
from lexicon._model.scoped import REACH, with_punctuation
from lexicon._model.tokenizer import Batch

# Longer documents run in overlapping pieces, which gives the same v in bounded memory.
_LONGEST_PIECE = 2048


class OnnxCam2:
    def __init__(self, model: ModelFile, device: str) -> None:
        self._average = WindowAverage(model)
        self._vectors = model.vectors
        self.session = Session(model, device)
        self.description = self.session.description

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        (ids, more), offsets = self._vectors.rows(batch), batch.offsets
        gap, documents = self._average.gap, len(offsets) - 1
        pieces = []  # The tokens to run, the windows of theirs to keep, and where those go.
        for document in range(documents):
            begin, end = offsets[document : document + 2].tolist()
            for first in range(begin, max(end, begin + 1), _LONGEST_PIECE - gap):
                start, stop = max(first - gap, begin), min(first + _LONGEST_PIECE - gap, end)
                windows = stop - first + (gap if stop == end else 0)
                pieces.append((start, stop - start, first - start, windows, first + document * gap))
        starts, lengths, skips, counts, places = np.array(pieces, np.int64).reshape(-1, 5).T
        v = np.empty((len(self._average.heights), len(ids) + documents * gap), np.float32)
        for run, (rows,) in self.session.run(["v"], ids, starts, lengths, more):
            for i, row in zip(run, rows, strict=True):
                v[:, places[i] : places[i] + counts[i]] = row[:, skips[i] : skips[i] + counts[i]]
        return self._average(v, offsets, threads)


class OnnxScoped:
    def __init__(self, model: ModelFile, device: str) -> None:
        self._output, self._vectors = ScopedOutput(model), model.vectors
        self.session = Session(model, device)
        self.description = self.session.description

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        rows, more = self._vectors.rows(batch)
        ids, offsets, places = with_punctuation(rows, batch)
        step = _LONGEST_PIECE - 2 * REACH
        pieces = [
            (
                max(first - REACH, begin),
                first,
                min(first + step, end),
                min(first + step + REACH, end),
            )
            for begin, end in pairwise(offsets.tolist())
            for first in range(begin, end, step)
        ]
        starts, firsts, lasts, stops = np.array(pieces, np.int64).reshape(-1, 4).T
        sums = np.empty((2, len(ids)), np.float32)
        for run, (v,) in self.session.run(["v"], ids, starts, stops - starts, more):
            for i, both in zip(run, v, strict=True):
                sums[:, firsts[i] : lasts[i]] = both[
                    :, firsts[i] - starts[i] : lasts[i] - starts[i]
                ]
        (scores, opinions), lengths = sums[:, places], batch.lengths
        documents = np.repeat(np.arange(len(lengths)), lengths)
        polarity, opinion = (np.bincount(documents, x, len(lengths)) for x in (scores, opinions))
        return self._output(scores.copy(), polarity.astype(float), opinion.astype(float), lengths)


class OnnxDcnn:
    def __init__(self, model: ModelFile, device: str) -> None:
        self._scores = RelevanceScores(model)
        self._vectors = model.vectors
        self.session = Session(model, device)
        self.description = self.session.description

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        (ids, more), offsets = self._vectors.rows(batch), batch.offsets
        starts, lengths = offsets[:-1], np.diff(offsets)
        relevance, logits = np.empty(len(ids), np.float32), np.empty(len(starts), np.float32)
        for run, (classes, rows) in self.session.run(
            ["logits", "relevance"], ids, starts, lengths, more
        ):
            logits[run] = classes[:, 1] - classes[:, 0]
            for i, row in zip(run, rows, strict=True):
                relevance[starts[i] : starts[i] + lengths[i]] = row[: lengths[i]]
        return self._scores(relevance, logits, offsets)
