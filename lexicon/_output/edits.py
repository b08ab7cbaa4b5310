"""What people have typed into an output is never overwritten unasked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lexicon._base.errors import LexiconError
from lexicon._corpus.formats.files import format_of
from lexicon._corpus.formats.opening import open_table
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


def rows_in(path: Path, key: str) -> Iterator[Sequence[str]]:
    """The header, then the rows, of the table that has the column `key`; as far as it is one."""
    with suppress(LexiconError), open_source(path, errors="replace") as source:
        table = open_table(Corpus(path), format_of(path) or "csv", source, Column(key, key))
        if key in table.names:
            yield table.names
            for _, cells in table.records(range(len(table.names))):
                if not isinstance(cells, str):
                    yield cells


def has_added_columns(path: Path, last: str, *optional: str) -> bool:
    """Whether any stands after the one that we write last."""
    names = list(next(rows_in(path, last), [last]))
    return any(name and name not in optional for name in names[names.index(last) + 1 :])
