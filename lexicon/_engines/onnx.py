import numpy as np

from lexicon._engines.cam2 import WindowAverage
from lexicon._engines.dcnn import RelevanceScores
from lexicon._engines.engine import Inference
from lexicon._engines.session import Session
from lexicon._model.model import Model
from lexicon._tokenizer import Offsets, Terms

# Longer documents run in overlapping pieces, which gives the same v in bounded memory.
_LONGEST_PIECE = 2048


def _known_ids(terms: Terms, known: int) -> Terms:
    return np.where(terms < known, terms, 0)


class OnnxCam2:
    def __init__(self, model: Model, device: str) -> None:
        self._average = WindowAverage(model)
        self._known = len(model.vocabulary)
        self.session = Session(model, device)
        self.description = self.session.description

    def infer(self, terms: Terms, offsets: Offsets, threads: int = 1) -> Inference:
        gap, documents = self._average.gap, len(offsets) - 1
        pieces = []  # The tokens to run, the windows of theirs to keep, and where those go.
        for document in range(documents):
            begin, end = offsets[document : document + 2].tolist()
            for first in range(begin, max(end, begin + 1), _LONGEST_PIECE - gap):
                start, stop = max(first - gap, begin), min(first + _LONGEST_PIECE - gap, end)
                windows = stop - first + (gap if stop == end else 0)
                pieces.append((start, stop - start, first - start, windows, first + document * gap))
        starts, lengths, skips, counts, places = np.array(pieces, np.int64).reshape(-1, 5).T
        v = np.empty((len(self._average.heights), len(terms) + documents * gap), np.float32)
        for batch, (rows,) in self.session.run(
            ["v"], _known_ids(terms, self._known), starts, lengths
        ):
            for i, row in zip(batch, rows, strict=True):
                v[:, places[i] : places[i] + counts[i]] = row[:, skips[i] : skips[i] + counts[i]]
        return self._average(v, offsets, threads)


class OnnxDcnn:
    def __init__(self, model: Model, device: str) -> None:
        self._scores = RelevanceScores(model)
        self._known = len(model.vocabulary)
        self.session = Session(model, device)
        self.description = self.session.description

    def infer(self, terms: Terms, offsets: Offsets, threads: int = 1) -> Inference:
        starts, lengths = offsets[:-1], np.diff(offsets)
        relevance, logits = np.empty(len(terms), np.float32), np.empty(len(starts), np.float32)
        ids = _known_ids(terms, self._known)
        for batch, (classes, rows) in self.session.run(
            ["logits", "relevance"], ids, starts, lengths
        ):
            logits[batch] = classes[:, 1] - classes[:, 0]
            for i, row in zip(batch, rows, strict=True):
                relevance[starts[i] : starts[i] + lengths[i]] = row[: lengths[i]]
        return self._scores(relevance, logits, offsets)
