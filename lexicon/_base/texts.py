"""Columns of texts, which may be one buffer of UTF-8."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexicon import _native
from lexicon._base.arrays import offsets_of


def with_rows(texts: Sequence[str], changed: Mapping[int, str]) -> Sequence[str]:
    """Spliced as bytes, so that a few changed rows do not make strings of all the others."""
    if not changed:
        return texts
    content, offsets = _native.packed_texts(texts)
    parts, sizes, done = list[bytes | memoryview](), np.diff(offsets), 0
    for row, text in sorted(changed.items()):
        parts += [memoryview(content)[done : offsets[row]], text.encode()]
        sizes[row], done = len(parts[-1]), offsets[row + 1]
    return _native.Lines(b"".join([*parts, memoryview(content)[done:]]), offsets_of(sizes))
