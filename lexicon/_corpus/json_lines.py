"""JSON Lines: an object on each line. Nested fields are columns such as "user.name"."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from lexicon import _limits
from lexicon._corpus.source import Source
from lexicon._corpus.table import Record, Table
from lexicon._errors import LexiconError

_ROWS_SEARCHED = 1000  # Writers leave out the fields that are null.
_ARRAY = "starts a JSON array, but JSON Lines has one object on each line (jq -c '.[]' converts it)"
_TOO_DEEP = f"nests deeper than {_limits.JSON_DEPTH} levels"
# Numbers stay as they were written, so that ids do not change.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None).decode


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_limits.JSON_DEPTH):
        inner = (v.values() if isinstance(v, dict) else v for v in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    return bool(level)


def _flattened(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _fields(line: str) -> dict[str, Any] | str:
    try:
        value = _decode(line)
    except RecursionError:
        return _TOO_DEEP
    except json.JSONDecodeError as error:
        if line.lstrip().startswith("["):
            return _ARRAY
        return f"is not a JSON object on one line ({error.msg.lower()}, column {error.colno})"
    if isinstance(value, str) and line.lstrip().startswith('"'):
        return {"text": value}
    if not isinstance(value, dict):
        return _ARRAY if isinstance(value, list) else "is not a JSON object"
    if line.count("{") + line.count("[") > _limits.JSON_DEPTH and _is_too_deep(value):
        return _TOO_DEEP
    return dict(_flattened(value))


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    if value.isascii():
        return str(value)
    # Scrapers cut emoji in half, and half of one is not Unicode.
    return str(value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _rows(source: Source) -> Iterator[tuple[int, dict[str, Any] | str]]:
    return ((n, _fields(line)) for n, line in enumerate(source.lines(), 1) if not line.isspace())


def json_table(whole: Source, part: Source) -> Table:
    """The columns are those at the start of the `whole` file, and the rows those of `part`."""
    names: dict[str, None] = {}
    fault = "is empty; give a file with rows in it"
    for line, row in islice(_rows(whole), _ROWS_SEARCHED):
        if isinstance(row, dict):
            names |= dict.fromkeys(row)
        elif not fault.startswith("line"):
            fault = f"line {line} {row}"
    if not names:
        raise LexiconError(f"{whole.name}{',' * fault.startswith('line')} {fault}")
    columns = list(names)

    def records(indices: Sequence[int]) -> Iterator[Record]:
        wanted = [columns[i] for i in indices]
        for line, row in _rows(part):
            yield line, row if isinstance(row, str) else [_cell(row.get(name)) for name in wanted]

    return Table(columns, records)
