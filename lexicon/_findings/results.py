"""What people praise and complain of."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike, Period
from lexicon._findings.matched import ClauseReader
from lexicon._output.edits import keep_edits, rows_in
from lexicon._output.files import check_output
from lexicon._output.frames import frame_of
from lexicon._output.tables import Table, table_of, write_table

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, slots=True)
class Theme:
    """A theme: the `documents` that speak of it, their `share`, and how many praise or complain.

    With groups there is one for each `group`. Its `complaint_share` of the group's documents is
    shrunk towards the whole, and `differs` says if it is really higher or lower than the others'.

    >>> theme = lexicon.themes("examples/reviews.csv")[0]
    >>> theme.negative <= theme.documents
    True
    """

    theme: str
    documents: int
    share: float
    positive: int
    negative: int
    terms: str
    example: str
    group: str | None = None
    complaint_share: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    differs: Literal["higher", "lower"] | None = None


@dataclass(frozen=True, slots=True)
class GroupTerm:
    """A polar term, with its inflections, that a group's documents use more than the others do.

    >>> texts = ["The lid leaks", "A sturdy pan"] * 20
    >>> found = lexicon.themes(texts, by=["A", "B"] * 20, keep_duplicates=True).group_terms
    >>> [(each.group, each.share) for each in found if each.term == "leaks"]
    [('A', 1.0)]
    """

    group: str
    term: str
    score: float
    documents: int
    share: float
    share_elsewhere: float


THEME_COLUMNS = [field.name for field in fields(Theme)]
GROUP_COLUMNS = [field.name for field in fields(GroupTerm)]


class Quotation(NamedTuple):
    text: str = ""
    place: str = ""


class Findings(NamedTuple):
    documents: int  # That were counted.
    whole: list[Theme]
    quotations: dict[tuple[str, str], Quotation]  # By theme and side.
    sides: dict[str, str]
    reader: ClauseReader
    column: str | None = None
    period: Period | None = None
    sizes: dict[str, int] | None = None  # Of the groups.
    by_group: list[Theme] | None = None
    group_terms: list[GroupTerm] | None = None

    @property
    def verbs(self) -> dict[str, str]:
        """What the documents of each side are called."""
        is_named = self.sides["negative"] != "negative"
        return self.sides if is_named else {"positive": "praise", "negative": "complaints"}

    def group_table(self) -> Table:
        return table_of(self.group_terms or [], GROUP_COLUMNS)


class Themes(list[Theme]):
    """A `Theme` for each theme, or for each theme and group; most complaints first.

    `group_terms` holds a `GroupTerm` for each term that sets a group apart.

    >>> lexicon.themes("examples/reviews.csv").to_frame().columns[:3].tolist()
    ['theme', 'documents', 'share']
    """

    def __init__(self, findings: Findings, inputs: list[Path]) -> None:
        super().__init__(findings.whole if findings.by_group is None else findings.by_group)
        self.group_terms = findings.group_terms or []
        self._findings, self._inputs = findings, inputs

    def _columns(self) -> list[str]:
        return THEME_COLUMNS[: None if self._findings.column else THEME_COLUMNS.index("group")]

    def _table(self) -> Table:
        return table_of(self, self._columns())

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self, self._columns())

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in. `force` replaces an edited file too."""
        path = path_of("path", path)
        check_output(path, self._inputs)
        keep_edits(path, force, partial(are_edited_themes, known=[t.theme for t in self]))
        write_table(path, self._table())


def are_edited_themes(path: Path, known: Collection[str | None]) -> bool:
    """Our themes are named by their terms, or else by the codebook that is `known`."""
    names, *rows = [*rows_in(path, "theme")] or [()]
    if "terms" not in names:
        return False
    named = ((cells[names.index("theme")], cells[names.index("terms")]) for cells in rows)
    return not set(names) <= {*THEME_COLUMNS, ""} or any(
        name not in known and set(name.split(", ")).isdisjoint(terms.split(", "))
        for name, terms in named
    )
