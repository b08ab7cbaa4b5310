"""Whether somebody has typed into a table that we wrote, whichever kind it is."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from lexicon._base.errors import LexiconError
from lexicon._corpus.formats.files import format_of
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.corpus import Corpus
from lexicon._corpus.input.source import Source, open_source
from lexicon._corpus.opening import open_table
from lexicon._output.files import unescape_formula

CHECK_FORMAT = 2
# For each kind of table that has no check of its rows: the columns that tell it, and its others.
_TABLES = {
    "id label polarity": "probability score matches terms",
    "id target opinion opinion_end": "polarity score target_start target_end opinion_start",
    "id finding sentence": "polarity start end kind question",
    "id theme polarity": "complaint request praise",
    "term target ci_low": "score polarity ci_high documents example",
    "group term share_elsewhere": "score documents share",
    "group mean ci_low": "documents ci_high positive neutral negative",
    "category documents share ci_low": (
        "group ci_high coded corrected_share corrected_low corrected_high"
    ),
    "theme terms example": (
        "documents share positive negative group complaint_share ci_low ci_high differs trend "
        "requests"
    ),
}
_KEY = Column("column", None, ["id finding term theme group category"])


def records_in(source: Source, path: Path) -> Iterator[Record]:
    """The header, and then the rows."""
    table = open_table(Corpus(path), format_of(path) or "csv", source, _KEY)
    yield table.header_line, [name.strip().casefold() for name in table.names]
    yield from table.records(range(len(table.names)))


def rows_in(path: Path) -> Iterator[Sequence[str]]:
    """The same, as far as the file is a table."""
    with suppress(LexiconError), open_source(path, errors="replace") as source:
        yield from (cells for _, cells in records_in(source, path) if not isinstance(cells, str))


def _as_saved(cell: object) -> str:
    """What stays of a cell, whichever program saves it."""
    text = "" if cell is None else " ".join(unescape_formula(str(cell)).split())
    with suppress(ValueError):
        return repr(float(text.replace(",", ".")) + 0.0)
    return text


def checks_of(names: Sequence[str], columns: Sequence[Sequence[object]]) -> list[str]:
    """For each row, the format's version and a checksum of the header, the row's cells and the
    number of rows."""
    start, saved = zlib.crc32(ascii([*names, len(columns[0])]).encode()), cache(_as_saved)
    rows = map("\t".join, zip(*(map(saved, column) for column in columns), strict=True))
    return [
        f"v{CHECK_FORMAT}-{zlib.crc32(row.encode(errors='replace'), start):08x}" for row in rows
    ]


def _fails_its_checks(names: Sequence[str], rows: list[Sequence[str]]) -> bool:
    """Those of version 1 left out most cells, so nothing shows that such a file is unedited."""
    own = [
        i for i, name in enumerate(names) if name != "check" and (name or any(r[i] for r in rows))
    ]
    expected = checks_of([names[i] for i in own], [[row[i] for row in rows] for i in own])
    return [row[names.index("check")] for row in rows] != expected


def is_edited_table(path: Path, kept: Collection[str] = (), themes: Collection[str] = ()) -> bool:
    """`kept` are the corpus's columns that this run carries along, and `themes` the names that it
    was given."""
    rows = rows_in(path)
    names = next(rows, ())
    if "finding" in names and "wordings" in names:
        return "check" not in names or _fails_its_checks(names, [*rows])
    if {"category", "term", "check"} <= {*names}:
        return _fails_its_checks(names, [*rows])
    if {"categories", "text"} <= {*names} and "text" not in map(str.casefold, kept):  # Coded texts.
        return any(cells[names.index("categories")].strip() for cells in rows)
    if "passage 1" in names:  # A coding sheet.
        own = [i for i, name in enumerate(names) if name != "term" and "passage" not in name]
        return any(cells[i].strip() for cells in rows for i in own)
    for marks, others in _TABLES.items():
        if {*marks.split()} <= {*names}:
            known = {"", *marks.split(), *others.split(), *map(str.casefold, kept)}
            if any(name.removeprefix("input_") not in known for name in names):
                return True
    if "theme" in names and "terms" in names:  # Ours are named by their terms.
        named = ((cells[names.index("theme")], cells[names.index("terms")]) for cells in rows)
        return any(
            name not in themes and {*name.split(", ")}.isdisjoint(terms.split(", "))
            for name, terms in named
        )
    return False
