"""Text that was saved twice, such as "isnâ€™t", as its writer typed it."""

import re
from collections.abc import Sequence

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Ids

_LOST_APOSTROPHE = re.compile("(?<=[a-z])\ufffd(?=(?:t|s|m|d|re|ve|ll)\\b)", re.IGNORECASE)


def _repaired(text: str) -> str:
    import ftfy

    return _LOST_APOSTROPHE.sub("’", ftfy.fix_encoding(text))


def repairs(texts: Sequence[str]) -> dict[int, str]:
    """By their rows."""
    tried = ((row, _repaired(texts[row])) for row in _native.texts_saved_twice(texts))
    return {row: text for row, text in tried if text != texts[row]}


def places_before(text: str, repaired: str) -> Ids:
    """Where each place of the repaired text, and its end, was. Both have the same ASCII, but for a
    lost space, so the stretches between it are matched in proportion."""
    places, at = list[int](), 0
    for part in re.findall("[ -~]|[^ -~]+", repaired):
        if " " <= part <= "~":
            at = max(text.find(part, at), at)
            places.append(at)
            at += 1
        else:
            stretch = re.compile("[^ -~]*").match(text, at)
            size = len(stretch[0]) if stretch else 0
            places += [at + i * size // len(part) for i in range(len(part))]
            at += size
    return np.array([*places, len(text)], np.int32).clip(0, len(text))
