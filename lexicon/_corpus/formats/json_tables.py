"""JSON as a table: an object on each line, an array of them, or an envelope around an array.

Nested fields are columns such as "user.name".
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from lexicon._base import limits
from lexicon._base.errors import LexiconError
from lexicon._corpus.formats.table import Table, table_of_rows
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.columns import text_column
from lexicon._corpus.input.source import Source, too_long

_ROWS_SEARCHED = 1000  # Writers leave out the fields that are null.
_TOO_DEEP = f"nests deeper than {limits.JSON_DEPTH} levels"
_WORDS_OF_A_TEXT = 4
# Numbers stay as they were written, so that ids do not change.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


class _Broken(str):
    """What is wrong with a row."""


Located = tuple[int, Any]  # A value and the line on which it starts.


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        inner = (v.values() if isinstance(v, dict) else v for v in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    return bool(level)


def _checked(value: Any, text: str) -> Any:
    may_be_deep = text.count("{") + text.count("[") > limits.JSON_DEPTH
    is_deep = may_be_deep and isinstance(value, dict | list) and _is_too_deep(value)
    if isinstance(value, str) and not text.lstrip().startswith('"'):
        return _Broken("is not a JSON object")
    return _Broken(_TOO_DEEP) if is_deep else value


def _of_line(line: str) -> Any:
    try:
        return _checked(_DECODER.decode(line), line)
    except RecursionError:
        return _Broken(_TOO_DEEP)
    except json.JSONDecodeError as error:
        return _Broken(
            f"is not a JSON object on one line ({error.msg.lower()}, column {error.colno})"
        )


def _line_values(source: Source) -> Iterator[Located]:
    return ((n, _of_line(line)) for n, line in enumerate(source.lines(), 1) if not line.isspace())


def _spread_values(source: Source) -> Iterator[Located]:
    """Over any lines. An array's items come one by one, so that it need not fit in memory."""
    pieces, text, at, line, is_in_array = source.pieces(), "", 0, 1, False

    def has_more() -> bool:
        nonlocal text, at
        held = len(text) - at
        if held > limits.JSON_VALUE_CHARACTERS:
            raise LexiconError(
                f"{source.name}, line {line} starts a JSON value of over "
                f"{limits.JSON_VALUE_CHARACTERS:,} characters, the limit; save it as JSON Lines"
            )
        more = "".join(islice(pieces, 1 + (held >> 20)))
        text, at = text[at:] + more, 0
        return bool(more)

    while True:
        gap = _BETWEEN_ITEMS.match(text, at)
        start = gap.end() if gap else at
        line, at = line + text.count("\n", at, start), start
        if at == len(text):
            if has_more():
                continue
            if is_in_array:
                raise LexiconError(f"{source.name} ends inside a JSON array; fetch it again")
            return
        if text[at] == "[]"[is_in_array]:
            at, is_in_array = at + 1, not is_in_array
            continue
        try:
            value, end = _DECODER.raw_decode(text, at)
        except RecursionError:
            raise LexiconError(f"{source.name}, line {line} {_TOO_DEEP}; mend it") from None
        except json.JSONDecodeError as error:
            place = line + text.count("\n", at, error.pos)
            if has_more():
                continue
            raise LexiconError(
                f"{source.name}, line {place} is not valid JSON ({error.msg.lower()}); mend it"
            ) from error
        yield line, _checked(value, text[at:end])
        line, at = line + text.count("\n", at, end), end


def is_json_lines(source: Source) -> bool:
    start = next(source.pieces(), "").lstrip()
    first, _, rest = start.partition("\n")
    if first.startswith("[") or first.rstrip().endswith(("{", "[", ",")):
        return False
    second = rest.lstrip().partition("\n")[0]
    return any(not isinstance(_of_line(line), _Broken) for line in (first, second)) or not rest


def _flattened(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _fields(value: Any) -> dict[str, Any] | _Broken:
    if isinstance(value, _Broken):
        return value
    if isinstance(value, list):
        return {str(i): cell for i, cell in enumerate(value, 1)}
    return dict(_flattened(value)) if isinstance(value, dict) else {"text": value}


def _most_words(values: Iterable[Any]) -> int:
    texts = (value for value in values if isinstance(value, str))
    return max((len(t.split()) if t.isascii() else len(t) // 2 for t in texts), default=0)


def _array_inside(envelope: dict[str, Any], is_alone: bool) -> str | None:
    """The field that holds the rows, if this is no row itself."""
    fields, merits = dict(_flattened(envelope)), {}
    for name, items in fields.items():
        if isinstance(items, list) and items:
            rows = [row for item in items[:50] if isinstance(row := _fields(item), dict)]
            words = sum(_most_words(row.values()) for row in rows)
            is_named = isinstance(items[0], dict) and bool(text_column(None).matches([*rows[0]]))
            if is_named or words >= 2 * len(rows) or (is_alone and isinstance(items[0], dict)):
                merits[name] = is_named, words
    if not merits:
        return None
    best, own = max(merits, key=merits.__getitem__), _most_words(fields.values())
    has_text = bool(text_column(None).matches([n for n, v in fields.items() if isinstance(v, str)]))
    is_row = merits[best][1] < 2 * own if is_alone else has_text or own >= _WORDS_OF_A_TEXT
    return None if is_row else best


def _rows_of_whole(whole: dict[str, Any]) -> list[Any] | None:
    """As pandas writes a frame, column by column or row by row."""
    values = list(whole.values())
    if isinstance(whole.get("columns"), list) and isinstance(whole.get("data"), list):
        names = list(map(str, whole["columns"]))
        return [
            dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in whole["data"]
        ]
    if len(values) > 1 and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        rows = zip(*values, strict=True)
        is_flat = not any(isinstance(cell, dict) for column in values for cell in column)
        return [dict(zip(whole, row, strict=True)) for row in rows] if is_flat else None
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for key in values[0]):
            return [{name: cells.get(key) for name, cells in whole.items()} for key in values[0]]
        if len(values) > 1 and all(value.keys() & values[0].keys() for value in values):
            return [{"id": key} | row for key, row in whole.items()]
    return None


def json_table(whole: Source, part: Source) -> Table:
    """The columns are those at the start of the `whole` file, and the rows those of `part`."""
    values = _line_values if is_json_lines(whole) else _spread_values
    firsts = list(islice(values(whole), 2))
    line, first = firsts[0] if firsts else (1, None)
    fields = first if isinstance(first, dict) else {}
    alone = _rows_of_whole(fields) if len(firsts) == 1 else None
    array = _array_inside(fields, len(firsts) == 1) if alone is None else None

    def rows(source: Source) -> Iterator[tuple[int, dict[str, Any] | _Broken]]:
        if alone is not None:
            yield from ((line, _fields(row)) for row in alone)
            return
        for number, value in values(source) if len(firsts) > 1 else firsts:
            row = _fields(value)
            items = row.get(array, []) if array and isinstance(row, dict) else None
            if isinstance(items, list):
                yield from ((number, _fields(item)) for item in items)
            else:
                yield number, row

    names: dict[str, None] = {}
    fault = "is empty; give a file with rows in it"
    for number, row in islice(rows(whole), _ROWS_SEARCHED):
        if isinstance(row, dict):
            names |= dict.fromkeys(row)
        elif not fault.startswith("line"):
            fault = f"line {number} {row}"
    if not names:
        raise LexiconError(f"{whole.name}{',' * fault.startswith('line')} {fault}")
    columns = list(names)

    def records(indices: Sequence[int], source: Source = part) -> Iterator[Record]:
        wanted = [columns[i] for i in indices]
        for number, row in rows(source):
            if isinstance(row, str):
                yield number, str(row)
            elif (
                len((cells := [_cell(row.get(n)) for n in wanted])[0]) > limits.DOCUMENT_CHARACTERS
            ):
                raise too_long(f"{source.name}, line {number}")
            else:
                yield number, cells

    head = table_of_rows(columns, lambda indices: records(indices, whole)).head
    return table_of_rows(list(map(_cell, columns)), records)._replace(head=head)


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    if value.isascii():
        return str(value)
    # Scrapers cut emoji in half, and half of one is not Unicode.
    return str(value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
