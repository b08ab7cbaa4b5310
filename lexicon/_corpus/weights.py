"""Each document's weight in a survey."""

import math
from collections.abc import Sequence

import numpy as np

from lexicon._base.arrays import Numbers
from lexicon._base.errors import LexiconError
from lexicon._corpus.documents import Documents, Texts
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column

_HEAVIEST = 1e15


def weight_columns(documents: Documents) -> list[Column]:
    """One, or none."""
    if isinstance(documents, Texts):
        return [Column("weight", "weights")] * (documents.weights is not None)
    return [Column("weight", documents.corpus.weight_column)] * bool(documents.corpus.weight_column)


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "" if "." in cell else "."))
    except ValueError:
        return math.nan


def weights_of(chunk: Chunk, cells: Sequence[str]) -> Numbers:
    found = np.fromiter(map(_number, cells), float, len(cells))
    for row in np.flatnonzero(~((found >= 0) & (found < _HEAVIEST)))[:1].tolist():
        what = f"the weight {cells[row][:30]!r}" if cells[row].strip() else "no weight"
        raise LexiconError(f"{chunk.place(row)} has {what}; give each row a number of zero or more")
    return found
