"""`score` with categories, and what the terminal shows of categories."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._api.coding import SheetRequest, coded_rows
from lexicon._base.percentages import percent
from lexicon._base.progress import current_progress
from lexicon._base.visible import visible
from lexicon._cli.summary import ROWS_SHOWN
from lexicon._cli.terminal import destination, goes_to_terminal, say, table
from lexicon._corpus.documents import Documents, id_name, integer_columns
from lexicon._grouping.categories.coding import CodedRows, Coding
from lexicon._grouping.categories.results import coding_columns
from lexicon._grouping.categories.shares import CategoryShare, share_columns
from lexicon._output.files import written_together
from lexicon._output.tables import format_of_output, table_of, write_table, writer_of

if TYPE_CHECKING:
    from lexicon._grouping.categories.results import CategoryDictionary

_TERMS_SHOWN = 12


def _with_interval(share: float | None, low: float | None, high: float | None) -> str:
    return f"{percent(share or 0)} ({percent(low or 0)} to {percent(high or 0)})"


def share_table(shares: Sequence[CategoryShare]) -> str:
    is_corrected = any(each.coded for each in shares)
    rows = [["Category", "Documents", "Share", *["Corrected share"] * is_corrected]]
    for s in sorted(shares, key=lambda each: -each.documents)[:ROWS_SHOWN]:
        corrected = _with_interval(s.corrected_share, s.corrected_low, s.corrected_high)
        figures = f"{s.documents:,}", _with_interval(s.share, s.ci_low, s.ci_high)
        rows.append([visible(s.category[:40]), *figures, *[corrected] * is_corrected])
    rest = f"\nPass --summary to keep all {len(shares):,}." * (len(shares) > ROWS_SHOWN)
    return table(rows, "<" + ">" * (len(rows[0]) - 1)) + rest


def top_category_terms(found: CategoryDictionary) -> str:
    lines = []
    for name, own in groupby(found, lambda each: each.category):
        terms = [each.term for each in own]
        lines.append(visible(f"{name} ({len(terms):,} terms): {', '.join(terms[:_TERMS_SHOWN])}"))
    return "\n".join(["", *lines])


def _first_rows(parts: Iterable[CodedRows]) -> str:
    rows = [["id", "categories"]]
    for part in parts:
        own = islice(zip(part.ids, part.categories, strict=True), ROWS_SHOWN + 1 - len(rows))
        rows += ([visible(name[:40]), visible(", ".join(names))] for name, names in own)
    return table(rows, "<<") + "\nPass -o scores.csv to keep all rows, with their figures.\n"


def write_coded(
    coding: Coding,
    documents: Documents,
    outputs: tuple[Path | None, Path | None, SheetRequest],
    kept: Sequence[str],
    scheduler: str | None,
    threads: int | None,
) -> None:
    (path, summary, sheet), progress = outputs, current_progress()
    names, types = coding_columns(coding.names, kept), dict.fromkeys(coding.names, float)
    sources = {"id": id_name(documents), **dict(zip(names[::-1], kept[::-1], strict=False))}
    rows = coded_rows(coding, documents, kept, scheduler, threads)
    with written_together(), closing(rows), destination(path) as file:
        if goes_to_terminal(path):
            say(_first_rows(rows))
        else:
            first = [*islice(rows, 1)]  # No header is written until the input proves readable.
            integers = integer_columns(documents, sources)
            with writer_of(format_of_output(path), file, names, types, None, integers) as write:
                for parts in (first, rows):
                    for part in parts:
                        write(part.columns())
        if summary:
            write_table(summary, table_of(coding.by_group, share_columns(coding.by_group)))
        sheet.write(coding)
    if not progress.quiet:
        say(share_table(coding.whole), error=not goes_to_terminal(path))
    for written in filter(None, (summary, sheet.path)):
        progress.note(f"Wrote {written}")
