"""What people have typed into an output is never overwritten unasked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lexicon._base.choices import EncodingErrors
from lexicon._base.errors import LexiconError
from lexicon._corpus.formats.files import format_of
from lexicon._corpus.formats.opening import open_table
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.corpus import Corpus
from lexicon._corpus.input.source import open_source
from lexicon._output.sheets import is_resaved


def keep_edits(
    output: Path | None,
    force: bool,
    is_edited: Callable[[Path], bool] | None = None,
    cure: str = "",
) -> None:
    if force or not (output and output.is_file()):
        return
    if is_resaved(output) or (is_edited and is_edited(output)):
        raise LexiconError(
            f"{output} has been edited since it was written; {cure}name another output, or pass "
            "`force=True` to replace it"
        )


def _rows(path: Path, key: str, errors: EncodingErrors) -> Iterator[Record]:
    with open_source(path, errors=errors) as source:
        table = open_table(Corpus(path), format_of(path) or "csv", source, Column(key, key))
        if key in (name.strip().casefold() for name in table.names):
            yield table.header_line, table.names
            yield from table.records(range(len(table.names)))


def rows_in(path: Path, key: str) -> Iterator[Sequence[str]]:
    """The header, then the rows, of the table that has the column `key`; as far as it is one."""
    with suppress(LexiconError):
        yield from (cells for _, cells in _rows(path, key, "replace") if not isinstance(cells, str))


def whole_rows_in(path: Path, key: str) -> Iterator[Sequence[str]]:
    """The same of an input, where a broken row is an error."""
    for line, cells in _rows(path, key, "strict"):
        if isinstance(cells, str):
            raise LexiconError(f"{path}, line {line} {cells.partition(' (')[0]}; mend it")
        yield cells


def has_added_columns(path: Path, last: str, *optional: str) -> bool:
    """Whether any stands after the one that we write last."""
    names = [name.strip().casefold() for name in next(rows_in(path, last), [last])]
    return any(
        name and name not in map(str.casefold, optional) for name in names[names.index(last) + 1 :]
    )
