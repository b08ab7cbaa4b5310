"""A whole dictionary in the table formats."""

import json
from io import BytesIO
from typing import Any

from lexicon._dictionary.dictionary import Dictionary
from lexicon._errors import LexiconError, needs_extra
from lexicon._exchange.conversion import Conversion
from lexicon._visible import visible

_SHEET_ROWS, _CELL_CHARACTERS = 1 << 20, (1 << 15) - 1
_RECORD = "the record of how it was made"


def _rows(dictionary: Dictionary) -> list[dict[str, Any]]:
    columns = dictionary._columns()
    return [{name: getattr(entry, name) for name in columns} for entry in dictionary.values()]


def _scores(dictionary: Dictionary) -> dict[str, float]:
    return {term: entry.score for term, entry in dictionary.items()}


def to_json(dictionary: Dictionary) -> Conversion:
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in _rows(dictionary))
    return Conversion(f"[\n{lines}\n]\n".encode(), _scores(dictionary), [_RECORD])


def to_parquet(dictionary: Dictionary) -> Conversion:
    with needs_extra("formats", "`to='parquet'`"):
        import pyarrow
        from pyarrow import parquet

    table = pyarrow.Table.from_pylist(
        _rows(dictionary), metadata={"lexicon": json.dumps(dictionary.record)}
    )
    parquet.write_table(table, content := BytesIO())
    return Conversion(content.getvalue(), _scores(dictionary), [])


def to_xlsx(dictionary: Dictionary) -> Conversion:
    with needs_extra("formats", "`to='xlsx'`"):
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell

    if len(dictionary) >= _SHEET_ROWS or max(map(len, dictionary)) > _CELL_CHARACTERS:
        raise LexiconError(
            "a sheet cannot hold so many terms, or such long ones; use `to='parquet'`"
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Dictionary")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["B"].width = 30
    sheet.append(dictionary._columns())
    for row in _rows(dictionary):
        # Left to itself, openpyxl stores "=)" as a formula.
        row["term"] = WriteOnlyCell(sheet, visible(row["term"]))
        row["term"].data_type, row["term"].quotePrefix = "s", True
        sheet.append(list(row.values()))
    book.save(content := BytesIO())
    return Conversion(content.getvalue(), _scores(dictionary), [_RECORD])
