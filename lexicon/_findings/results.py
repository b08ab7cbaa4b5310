"""Findings and themes as lists, and as files."""

from __future__ import annotations

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._dictionary.replacing import check_outputs
from lexicon._findings.analysis import THEME_COLUMNS, Analysis, Finding, Theme
from lexicon._output.edits import checks_of
from lexicon._output.frames import frame_of
from lexicon._output.tables import Table, table_of, write_table

if TYPE_CHECKING:
    from pandas import DataFrame


def finding_columns(analysis: Analysis) -> list[str]:
    absent = ["rating", "impact", "impact_low", "impact_high"] * (analysis.mean_rating is None)
    absent += ["group", "differs"] * (not analysis.column) + ["trend"] * (not analysis.period)
    return [field.name for field in fields(Finding) if field.name not in absent]


class Findings(list[Finding]):
    """A `Finding` for each complaint and then each praise, the commonest first; with groups, for
    each group too. `unjoined` has, by polarity, the number of opinions that join none.

    >>> lexicon.findings("examples/reviews.csv").to_frame().columns[:3].tolist()
    ['finding', 'polarity', 'theme']
    """

    def __init__(self, analysis: Analysis, inputs: list[Path]) -> None:
        super().__init__(analysis.findings_by_group if analysis.column else analysis.findings)
        self.unjoined = analysis.unjoined
        self._analysis, self._inputs = analysis, inputs

    def _table(self) -> Table:
        names, columns = table_of(self, finding_columns(self._analysis))
        return Table([*names, "check"], [*columns, checks_of(names, [*zip(*columns, strict=True)])])

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self, finding_columns(self._analysis))

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in. `force` replaces an edited file too."""
        path = path_of("path", path)
        check_outputs([path], self._inputs, force)
        write_table(path, self._table())


class Themes(list[Theme]):
    """A `Theme` for each theme, or for each theme and group; most complaints first.

    `group_terms` holds a `GroupTerm` for each term that sets a group apart.

    >>> lexicon.themes("examples/reviews.csv").to_frame().columns[:3].tolist()
    ['theme', 'documents', 'share']
    """

    def __init__(self, analysis: Analysis, inputs: list[Path]) -> None:
        super().__init__(analysis.themes_by_group if analysis.column else analysis.themes)
        self.group_terms = analysis.group_terms
        self._analysis, self._inputs = analysis, inputs

    def _columns(self) -> list[str]:
        if self._analysis.period:
            return THEME_COLUMNS
        return THEME_COLUMNS[: THEME_COLUMNS.index("trend" if self._analysis.column else "group")]

    def _table(self) -> Table:
        return table_of(self, self._columns())

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self, self._columns())

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in. `force` replaces an edited file too."""
        path = path_of("path", path)
        check_outputs([path], self._inputs, force, themes=[each.theme for each in self])
        write_table(path, self._table())
