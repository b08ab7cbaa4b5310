from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lexicon._output.frames import frame_of_cells

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Conversion:
    """A dictionary in another tool's format: the file's `content`, and the `scores` that it holds.

    `losses` says what the format leaves out, and `usage` how to load it and what it cannot match.

    >>> lexicon.convert({"sharp": 2, "dull": -2}, to="afinn").content
    b'dull\\t-5\\nsharp\\t5\\n'
    """

    content: bytes = field(repr=False)
    scores: dict[str, float] = field(repr=False)
    losses: list[str]
    usage: str = ""

    def to_frame(self) -> DataFrame:
        """A pandas frame of the terms, with their scores on the format's own scale."""
        return frame_of_cells(self.scores.items(), ("term", "score"))
