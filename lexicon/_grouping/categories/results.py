"""Coded documents and dictionaries of categories, as Python objects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._dictionary.replacing import check_outputs
from lexicon._grouping.categories.shares import CategoryShare
from lexicon._output.edits import checks_of
from lexicon._output.frames import frame_of, frame_of_cells
from lexicon._output.tables import Table, kept_names, table_of, write_table

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, slots=True)
class CodedDocument:
    """One document's `categories`, and each category's probability in `scores`: it has those from a
    half on. With a dictionary, `scores` are the matches in a hundred words. With no words, None.

    >>> lexicon.score(["I was terrified"], categories="emotions")[0].categories
    ('fear',)
    """

    id: str
    categories: tuple[str, ...]
    scores: dict[str, float] | None


def coding_columns(names: Sequence[str], kept: Sequence[str] = ()) -> list[str]:
    return ["id", "categories", *kept_names(["id", "categories"], [*names, *kept])]


class CodedDocuments(list[CodedDocument]):
    """A `CodedDocument` for each document, in order. `summary` has a `CategoryShare` for each
    category, and with groups for each group.

    >>> lexicon.score(["We waited"], categories=["waiting", "staff"]).to_frame().columns.tolist()
    ['id', 'categories', 'waiting', 'staff']
    """

    summary: Sequence[CategoryShare] = ()
    _names: Sequence[str] = ()
    _index: Any = None  # Of the pandas column that was coded.

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file, and a coded column's own index."""
        rows = (
            [d.id, "|".join(d.categories), *map((d.scores or {}).get, self._names)] for d in self
        )
        frame = frame_of_cells(rows, coding_columns(self._names))
        if self._index is not None:
            frame.index = self._index[[int(document.id) - 1 for document in self]]
        return frame


@dataclass(frozen=True, slots=True)
class CategoryTerm:
    """A word or a phrase of a `category`, the `documents` that hold it, and an `example`. Its
    `score` lies between 0 and 1, and is the higher the more surely it means the category.

    >>> term = lexicon.build("examples/reviews.csv", categories={"faults": ["leak", "crack"]})[0]
    >>> term.category, term.term in term.example.lower()
    ('faults', True)
    """

    category: str
    term: str
    score: float
    documents: int
    example: str


TERM_COLUMNS = [field.name for field in fields(CategoryTerm)]


class CategoryDictionary(list[CategoryTerm]):
    """A `CategoryTerm` for each term of each category, the best first.

    >>> terms = lexicon.build("examples/reviews.csv", categories={"faults": ["leak", "crack"]})
    >>> lexicon.score(["The lid leaks"], dictionary=terms)[0].categories
    ('faults',)
    """

    _inputs: Sequence[Path] = ()

    def _table(self) -> Table:
        names, columns = table_of(self, TERM_COLUMNS)
        return Table([*names, "check"], [*columns, checks_of(names, columns)])

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self, TERM_COLUMNS)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in. `force` replaces an edited file too."""
        path = path_of("path", path)
        check_outputs([path], self._inputs, force)
        write_table(path, self._table())
