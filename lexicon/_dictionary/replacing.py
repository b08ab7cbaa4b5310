"""The checks that every output passes before any work is done. People's edits are never replaced
unasked, whichever command or option names their file."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._output.files import check_writable


def _is_edited_dictionary(path: Path, names: Sequence[str]) -> bool:
    from lexicon._dictionary.entry import COLUMNS
    from lexicon._dictionary.record import is_as_written
    from lexicon._dictionary.scoring_cell import SCORING, WORDS, table_id
    from lexicon._dictionary.term_lists import read_entries

    try:
        if is_as_written(path):
            return False
        with warnings.catch_warnings(action="ignore"):
            found, record, _ = read_entries([path], Progress(), None)
    except LexiconError:
        return False
    if "table" in record:
        return record["table"] != table_id(found.values()) or bool(
            {*names} - {"", *COLUMNS, SCORING, WORDS}
        )
    # An earlier format, or a codebook of the user's own: our themes are named by their terms.
    return any(term not in found for e in found.values() if e.theme for term in e.theme.split(", "))


def _cure_if_edited(path: Path, kept: Collection[str], themes: Collection[str]) -> str | None:
    from lexicon._output.edits import is_edited_table, rows_in
    from lexicon._output.sheets import is_resaved

    names = next(rows_in(path), ())
    if is_resaved(path) or is_edited_table(path, kept, themes):
        if "wordings" in names:
            return "pass it as `codebook` to count by it, "
        return "pass it as `overrides` to keep any corrections, " * (path.suffix == ".xlsx")
    if [*names] == ["term", "score"]:  # As the report saves a reader's corrections.
        return "pass it as `overrides` to keep its corrections, "
    return "" if "term" in names and _is_edited_dictionary(path, names) else None


def check_outputs(
    outputs: Iterable[Path | None],
    inputs: Sequence[Path],
    force: bool,
    kept: Collection[str] = (),
    themes: Collection[str] = (),
) -> None:
    """`kept` and `themes` are as for `is_edited_table`."""
    seen = set()
    for output in filter(None, outputs):
        check_writable(output, inputs)
        if output.resolve() in seen:
            raise LexiconError(f"two outputs would be written to {output}; give each its own name")
        seen.add(output.resolve())
        if force or not output.is_file():
            continue
        if (cure := _cure_if_edited(output, kept, themes)) is not None:
            raise LexiconError(
                f"{output} may hold somebody's edits; {cure}name another output, or pass "
                "`force=True` to replace it"
            )
