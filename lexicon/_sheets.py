"""Sheets of a workbook, in which users' text stays text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, Self

from lexicon._errors import LexiconError
from lexicon._visible import visible

MOST_ROWS, _CELL_CHARACTERS = (1 << 20) - 1, (1 << 15) - 1
_WIDE = {"term": 26, "theme": 30, "family": 20, "terms": 60, "example": 80, "group": 24}

Look = tuple[int, Mapping[str, Any]]  # A column's width, and its cells' format.


@contextmanager
def new_workbook(file: BinaryIO) -> Iterator[Any]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same input, the same bytes.
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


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
                if self.rows > MOST_ROWS or (
                    isinstance(cell, str) and len(cell) > _CELL_CHARACTERS
                ):
                    raise LexiconError(
                        "a sheet cannot hold so many rows, or such long text; write CSV or Parquet"
                    )
                if isinstance(cell, str) and cell:
                    lines = "\n".join(map(visible, cell.replace("\r\n", "\n").split("\n")))
                    # XlsxWriter would take this for the markup of rich text.
                    lines += " " * (lines.startswith("<r>") and lines.endswith("</r>"))
                    self.worksheet.write_string(self.rows, i, lines, self._formats[i])
                elif cell not in (None, ""):
                    self.worksheet.write_number(self.rows, i, cell, self._formats[i])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.worksheet.autofilter(0, 0, self.rows, self._width - 1)
