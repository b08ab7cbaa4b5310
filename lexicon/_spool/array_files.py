"""Some arrays in one file, which is mapped and not read."""

import mmap
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lexicon._base.errors import LexiconError


def write_arrays(path: Path, arrays: Sequence[NDArray[Any]]) -> None:
    with path.open("wb") as file:
        file.write(np.array([array.nbytes for array in arrays], np.int64).data)
        for array in arrays:
            file.writelines([np.ascontiguousarray(array).data, bytes(-array.nbytes % 8)])


def read_arrays(path: Path, dtypes: Collection[DTypeLike]) -> list[Any]:
    try:
        with path.open("rb") as file:
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        arrays, start = list[Any](), 8 * len(dtypes)
        for size, dtype in zip(
            np.frombuffer(content, np.int64, len(dtypes)).tolist(), dtypes, strict=True
        ):
            arrays.append(np.frombuffer(content[start : start + size], dtype))
            start += size + -size % 8
        if start != len(content):
            raise ValueError("cut short")
    except (OSError, ValueError) as error:
        raise LexiconError(f"{path} is lost or damaged; delete its folder and run again") from error
    return arrays
