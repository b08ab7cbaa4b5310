import numpy as np

from lexicon._engines.cam2 import WindowAverage
from lexicon._engines.dcnn import RelevanceScores
from lexicon._engines.engine import Inference
from lexicon._engines.session import Session
from lexicon._model.file import ModelFile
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
        ids, offsets = self._vectors.rows(batch), batch.offsets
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
        for run, (rows,) in self.session.run(["v"], ids, starts, lengths):
            for i, row in zip(run, rows, strict=True):
                v[:, places[i] : places[i] + counts[i]] = row[:, skips[i] : skips[i] + counts[i]]
        return self._average(v, offsets, threads)


class OnnxDcnn:
    def __init__(self, model: ModelFile, device: str) -> None:
        self._scores = RelevanceScores(model)
        self._vectors = model.vectors
        self.session = Session(model, device)
        self.description = self.session.description

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        ids, offsets = self._vectors.rows(batch), batch.offsets
        starts, lengths = offsets[:-1], np.diff(offsets)
        relevance, logits = np.empty(len(ids), np.float32), np.empty(len(starts), np.float32)
        for run, (classes, rows) in self.session.run(["logits", "relevance"], ids, starts, lengths):
            logits[run] = classes[:, 1] - classes[:, 0]
            for i, row in zip(run, rows, strict=True):
                relevance[starts[i] : starts[i] + lengths[i]] = row[: lengths[i]]
        return self._scores(relevance, logits, offsets)
