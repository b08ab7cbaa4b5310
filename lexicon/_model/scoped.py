"""What defines the scoped CAM², for torch, the graph and the kernel alike. See docs/method.md."""

from enum import IntEnum

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Offsets, offsets_of
from lexicon._model.tokenizer import Batch, Punctuation

# Words 1 to 4 of its vocabulary. They stand for the punctuation from PAUSE on, and get no score.
PUNCTUATION_WORDS = (",", ".", "!", "?")
FIRST_WORD = 1 + len(PUNCTUATION_WORDS)
WINDOW = 5
REACH = _native.SCOPE_REACH  # A signal fades by at least its whole range over this many places.
GAIN = 4.0  # From the projections' sum to a feature.


class Projection(IntEnum):
    """What a word has for each filter, after one tap for each place of the window."""

    ONWARD, ONWARD_FADE, BACKWARD, BACKWARD_FADE, POLARITY, OPINION = range(WINDOW, WINDOW + 6)


PROJECTIONS = WINDOW + len(Projection)


def divisors(lengths: Integers) -> Floats:
    """Of a document's sums. Evidence grows with length, but less than in proportion."""
    return np.sqrt(lengths + 1, dtype=np.float32)


def with_punctuation(rows: Ids, batch: Batch) -> tuple[Ids, Offsets, Integers]:
    """The tokens' rows with the punctuation between them, their offsets, and each token's place
    there.

    Only "!" and "?" count at a document's end, so that a missing full stop changes nothing.
    """
    punctuation, lengths = batch.punctuation.copy(), batch.lengths
    punctuation[batch.offsets[:-1][lengths > 0]] = Punctuation.NONE
    has_punctuation, has_ending = (
        punctuation >= Punctuation.PAUSE,
        (batch.endings >= Punctuation.EXCLAMATION) & (lengths > 0),
    )
    sizes = offsets_of(has_punctuation.astype(np.int64) + 1)
    endings_before = offsets_of(has_ending.astype(np.int64))
    offsets = sizes[batch.offsets] + endings_before
    places = sizes[1:] - 1 + np.repeat(endings_before[:-1], lengths)
    stream = np.empty(offsets[-1], np.int32)
    stream[places] = rows
    stream[places[has_punctuation] - 1] = punctuation[has_punctuation] - Punctuation.GAP
    stream[offsets[1:][has_ending] - 1] = batch.endings[has_ending] - Punctuation.GAP
    return stream, offsets, places
