"""What defines the scoped CAM², for torch, the graph and the kernel alike. See docs/method.md."""

from enum import IntEnum

import numpy as np

from lexicon import _native
from lexicon._arrays import Floats, Ids, Integers, Offsets, offsets_of
from lexicon._model.tokenizer import Batch, Mark

# Words 1 to 4 of its vocabulary. They stand for the marks from PAUSE on, and get no score.
MARK_WORDS = (",", ".", "!", "?")
FIRST_WORD = 1 + len(MARK_WORDS)
WINDOW = 5
REACH = _native.SCOPE_REACH  # A signal fades by at least its whole range over this many places.
GAIN = 4.0  # From the cells' sum to a feature.


class Cell(IntEnum):
    """What a word has for each filter, after one tap for each place of the window."""

    ONWARD, ONWARD_FADE, BACKWARD, BACKWARD_FADE, POLARITY, OPINION = range(WINDOW, WINDOW + 6)


CELLS = WINDOW + len(Cell)


def divisors(lengths: Integers) -> Floats:
    """Of a document's sums. Evidence grows with length, but less than in proportion."""
    return np.sqrt(lengths + 1, dtype=np.float32)


def with_marks(rows: Ids, batch: Batch) -> tuple[Ids, Offsets, Integers]:
    """The tokens' rows with the marks between them, their offsets, and each token's place there.

    Only "!" and "?" count at a document's end, so that a missing full stop changes nothing.
    """
    marks, lengths = batch.marks.copy(), batch.lengths
    marks[batch.offsets[:-1][lengths > 0]] = Mark.NONE
    has_mark, has_ending = marks >= Mark.PAUSE, (batch.endings >= Mark.EXCLAMATION) & (lengths > 0)
    sizes = offsets_of(has_mark.astype(np.int64) + 1)
    endings_before = offsets_of(has_ending.astype(np.int64))
    offsets = sizes[batch.offsets] + endings_before
    places = sizes[1:] - 1 + np.repeat(endings_before[:-1], lengths)
    stream = np.empty(offsets[-1], np.int32)
    stream[places] = rows
    stream[places[has_mark] - 1] = marks[has_mark] - Mark.GAP
    stream[offsets[1:][has_ending] - 1] = batch.endings[has_ending] - Mark.GAP
    return stream, offsets, places
