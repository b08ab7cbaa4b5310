"""Sheets of a workbook, in which users' text stays text."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, Self

from lexicon._base.errors import LexiconError
from lexicon._base.visible import visible

MOST_ROWS, _CELL_UTF16_UNITS = (1 << 20) - 1, (1 << 15) - 1
_WIDE = {"term": 26, "theme": 30, "family": 20, "terms": 60, "example": 80, "group": 24}
_CREATED = datetime(2000, 1, 1)

Look = tuple[int, Mapping[str, Any]]  # A column's width, and its cells' format.


@contextmanager
def new_workbook(file: BinaryIO) -> Iterator[Any]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        book.set_properties({"created": _CREATED})  # The same input, the same bytes.
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def is_resaved(path: Path) -> bool:
    """Whether it is a workbook of ours that a spreadsheet has saved since."""
    try:
        with zipfile.ZipFile(path) as archive:
            times = re.findall(rb"<dcterms:\w+[^>]*>([\d-]+)", archive.read("docProps/core.xml"))
    except (zipfile.BadZipFile, KeyError, OSError):
        return False
    return len(set(times)) > 1 and str(_CREATED.date()).encode() in times


class Sheet:
    """A table with a frozen header and filters."""

    def __init__(
        self, book: Any, title: str, names: Sequence[str], looks: Mapping[str, Look] | None = None
    ) -> None:
        self.worksheet, self.rows, self._width = book.add_worksheet(title), 0, len(names)
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8F0F6"})
        self._formats = []
        for i, name in enumerate(names):
            width, style = (looks or {}).get(name, (_WIDE.get(name, 0), {}))
            self._formats.append(book.add_format({"valign": "top", **style}))
            self.worksheet.set_column(i, i, max(width, len(name) + 4), self._formats[i])
            self.worksheet.write_string(0, i, visible(name), heading)
        self.worksheet.freeze_panes(1, 0)

    def add(self, rows: Iterable[Sequence[Any]]) -> None:
        for row in rows:
            self.rows += 1
            for i, cell in enumerate(row):
                if cell is not None and cell != "" and not self._is_written(i, cell):
                    raise LexiconError(
                        "a sheet cannot hold so many rows, or such long text; write CSV or Parquet"
                    )

    def _is_written(self, column: int, cell: Any) -> bool:
        if not isinstance(cell, str):
            return not self.worksheet.write_number(self.rows, column, cell, self._formats[column])
        parts = re.split("([\t\n])", cell.replace("\r\n", "\n"))
        text = "".join(part if part in "\t\n" else visible(part) for part in parts)
        # XlsxWriter would take this for the markup of rich text.
        text += " " * (text.startswith("<r>") and text.endswith("</r>"))
        fits = len(text.encode("utf-16-le")) <= 2 * _CELL_UTF16_UNITS
        return fits and not self.worksheet.write_string(
            self.rows, column, text, self._formats[column]
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.worksheet.autofilter(0, 0, self.rows, self._width - 1)
