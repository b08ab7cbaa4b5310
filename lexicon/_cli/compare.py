from __future__ import annotations

from typing import TYPE_CHECKING

import click

import lexicon
from lexicon._cli import options
from lexicon._cli.terminal import coloured, destination, goes_to_terminal, say, table
from lexicon._visible import visible

if TYPE_CHECKING:
    from lexicon._exchange.differences import Differences

_ROWS_SHOWN = 10


def _tables(comparison: Differences) -> str:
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
@options.quiet
def compare(a: str, b: str, output: str | None) -> None:
    """List the terms on which two dictionaries differ."""
    differences = lexicon.compare(a, b, output)._differences
    if goes_to_terminal(output):
        say(_tables(differences))
    elif output is None:
        with destination(None) as file:
            differences.write_csv(file)
