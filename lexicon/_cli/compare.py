from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexicon._cli import options
from lexicon._cli.terminal import coloured, destination, goes_to_terminal, say, table
from lexicon._output import check_outputs
from lexicon._progress import Progress
from lexicon._visible import visible

if TYPE_CHECKING:
    from lexicon._exchange.comparison import Comparison

_ROWS_SHOWN = 10


def _tables(comparison: Comparison) -> str:
    rows = [["", *map(visible, comparison.names)]]
    for title, changes in comparison.sections():
        rows += [["", "", ""], [f"{visible(title)}: {len(changes):,}", "", ""]]
        for change in changes[:_ROWS_SHOWN]:
            scores = (
                coloured(f"{e.score:+.2f}", e.score) if e else "" for e in (change.a, change.b)
            )
            rows.append([f"  {visible(change.term[:40])}", *scores])
    return table(rows, "<>>") + "\n\nPass -o changes.csv or -o changes.html to see more."


@click.command(epilog=options.example("compare kitchen.csv hotel.csv -o changes.html"))
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@options.output("CSV, or HTML if it ends in .html. [default: standard output]")
@options.progress
def compare(a: Path, b: Path, output: Path | None, progress: Progress) -> None:
    """List the terms on which two dictionaries differ."""
    from lexicon._dictionary.dictionary import Dictionary
    from lexicon._dictionary.record import record_path
    from lexicon._exchange.comparison import Comparison
    from lexicon._exchange.comparison_page import comparison_page

    check_outputs([output], [a, b, record_path(a), record_path(b)])
    names = (a.name, b.name) if a.name != b.name else (str(a), str(b))
    comparison = Comparison.of(Dictionary._load(a, progress), Dictionary._load(b, progress), names)
    progress.note(f"They share {len(comparison.shared):,} terms. {comparison.caveat or ''}".strip())
    if goes_to_terminal(output):
        say(_tables(comparison))
        return
    with destination(output) as file:
        if output and output.suffix.lower() in (".html", ".htm"):
            file.write(comparison_page(comparison).encode())
        else:
            comparison.write_csv(file)
