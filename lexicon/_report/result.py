from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._arguments import path_of
from lexicon._choices import PathLike
from lexicon._display.frames import frame_of_cells
from lexicon._display.markup import framed
from lexicon._output import atomic_write, check_output
from lexicon._report.passages import Passage, Slot

if TYPE_CHECKING:
    from pandas import DataFrame


class Report:
    """A dictionary with its evidence. `html` is the whole page, which a notebook shows.

    >>> report = lexicon.report({"leaks": -2}, ["The lid leaks.", "A sturdy pan."])
    >>> report.to_frame()["passage"].tolist()
    ['The lid leaks.']
    >>> report.save("report.html")
    """

    def __init__(self, html: str, passages: dict[Slot, list[Passage]], inputs: list[Path]) -> None:
        self.html, self._passages, self._inputs = html, passages, inputs

    def __repr__(self) -> str:
        return f"<Report with {sum(map(len, self._passages.values())):,} passages>"

    def _repr_html_(self) -> str:
        return framed(self.html)

    def to_frame(self) -> DataFrame:
        """A pandas frame of the sampled passages: their term, how they read, and their place."""
        rows = (
            (term, "positive" if is_positive else "negative", p.place, "".join(p.pieces).strip())
            for (term, is_positive), passages in sorted(self._passages.items())
            for p in passages
        )
        return frame_of_cells(rows, ("term", "reads", "place", "passage"))

    def save(self, path: PathLike) -> None:
        """Write the page as one HTML file."""
        path = path_of("path", path)
        check_output(path, self._inputs)
        with atomic_write(path) as file:
            file.write(self.html.encode())
