from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._dictionary.replacing import check_outputs
from lexicon._exchange.comparison_page import comparison_page
from lexicon._exchange.differences import COLUMNS, Change, Differences
from lexicon._output.files import atomic_write
from lexicon._output.frames import frame_of_cells
from lexicon._output.markup import framed
from lexicon._output.tables import write_table

if TYPE_CHECKING:
    from pandas import DataFrame


class Comparison:
    """Where two dictionaries differ. A notebook shows it as a page with a plot.

    >>> comparison = lexicon.compare({"sharp": 2, "good": 1}, {"sharp": -1, "good": 1})
    >>> [(change.term, change.kind) for change in comparison.changes]
    [('sharp', 'sign')]
    """

    def __init__(self, differences: Differences, inputs: list[Path]) -> None:
        self._differences, self._inputs = differences, inputs

    def __repr__(self) -> str:
        return f"<Comparison with {len(self.changes):,} changes>"

    def _repr_html_(self) -> str:
        return framed(comparison_page(self._differences))

    @property
    def changes(self) -> list[Change]:
        """The terms that differ: kind by kind, and the largest difference first."""
        return [change for _, changes in self._differences.sections() for change in changes]

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of_cells(self._differences.rows(), COLUMNS)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in; .html gives a page."""
        path = path_of("path", path)
        check_outputs([path], self._inputs, force)
        if path.suffix.lower() in (".html", ".htm"):
            with atomic_write(path) as file:
                file.write(comparison_page(self._differences).encode())
        else:
            write_table(path, self._differences.table())
