from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from lexicon._base.errors import needs_extra

if TYPE_CHECKING:
    from pandas import DataFrame


def frame_of(rows: Iterable[object], columns: Sequence[str]) -> DataFrame:
    return frame_of_cells(map(attrgetter(*columns), rows), columns)


def frame_of_cells(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> DataFrame:
    with needs_extra("notebook", "to_frame"):
        from pandas import DataFrame
    return DataFrame(list(rows), columns=list(columns))
