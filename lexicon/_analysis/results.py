"""Findings and themes as lists, and as files."""

from __future__ import annotations

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._analysis.analysis import THEME_COLUMNS, Analysis, Finding, Theme
from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._dictionary.replacing import check_outputs
from lexicon._grouping.codebook import REJECTED, Codebook
from lexicon._output.edits import checks_of
from lexicon._output.frames import frame_of
from lexicon._output.tables import Table, table_of, write_table

if TYPE_CHECKING:
    from pandas import DataFrame


_EDITS_TOLD = 12


def finding_columns(analysis: Analysis) -> list[str]:
    absent = ["rating", "impact", "impact_low", "impact_high"] * (analysis.mean_rating is None)
    absent += ["group", "differs"] * (not analysis.column) + ["trend"] * (not analysis.period)
    return [field.name for field in fields(Finding) if field.name not in absent]


class Findings(list[Finding]):
    """A `Finding` for each complaint or request and then each praise, the commonest first; with
    groups, for each group too. `unjoined` has, by polarity, the number of statements that join
    none.

    >>> lexicon.findings("examples/reviews.csv").to_frame().columns[:3].tolist()
    ['finding', 'polarity', 'theme']
    """

    def __init__(self, analysis: Analysis, inputs: list[Path]) -> None:
        super().__init__(analysis.findings_by_group if analysis.column else analysis.findings)
        self.unjoined = analysis.unjoined
        self._analysis, self._inputs = analysis, inputs

    def _table(self) -> Table:
        names, columns = table_of(self, finding_columns(self._analysis))
        checks, at = checks_of(names, columns), names.index("kind")
        return Table([*names[:at], "check", *names[at:]], [*columns[:at], checks, *columns[at:]])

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
        last = (
            "requests" if self._analysis.period else "trend" if self._analysis.column else "group"
        )
        return [*THEME_COLUMNS[: THEME_COLUMNS.index(last)], "requests"]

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


def effects_of_edits(book: Codebook, checksum: str, analysis: Analysis) -> list[str]:
    """On the documents that the codebook was last counted on, the counts that have changed. On
    others, those of the edited findings."""
    if not any(book.edited):
        return []
    now = {
        (each.finding, each.polarity, each.status == REJECTED): each.documents
        for each in analysis.findings
    }
    lines, is_same = [], book.corpus == checksum
    for own, before, is_edited in zip(book.definitions, book.counts, book.edited, strict=True):
        after = now[own.name, own.polarity, own.status == REJECTED]
        if is_same and before is not None and (is_edited or before != after):
            moved = f"from {before:,} to {after:,}" if before != after else f"still {after:,}"
            lines.append(
                (
                    not is_edited,
                    -abs(after - before),
                    f'{"Edited" if is_edited else "So moved"}: "{own.name}", {moved} documents.',
                )
            )
        elif is_edited:
            lines.append((False, 0, f'Edited: "{own.name}", which has {after:,} documents.'))
    more = [f"{len(lines) - _EDITS_TOLD:,} more findings were edited or moved."] * (
        len(lines) > _EDITS_TOLD
    )
    return [line for *_, line in sorted(lines)[:_EDITS_TOLD]] + more
