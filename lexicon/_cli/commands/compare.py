from __future__ import annotations

from typing import TYPE_CHECKING

import click

import lexicon
from lexicon._base.visible import visible
from lexicon._cli import options
from lexicon._cli.terminal import coloured, goes_to_terminal, print_csv, say, table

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
            shares = (f"{share or 0:.1%}" for share in (change.share_a, change.share_b))
            cells = shares if change.kind == "usage" else scores
            rows.append([f"  {visible(change.term[:40])}", *cells])
    return table(rows, "<>>") + "\n\nPass -o changes.csv or -o changes.html to see more."


@click.command(epilog=options.example("compare kitchen.csv hotel.csv -o changes.html"))
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@options.output("CSV, or HTML if it ends in .html. [default: standard output]")
@click.option("--all", "lists_all", is_flag=True, help="Also list what chance could explain.")
@options.force
@options.list_encoding
@options.quiet
def compare(
    a: str, b: str, output: str | None, lists_all: bool, force: bool, list_encoding: str | None
) -> None:
    """List the terms on which two dictionaries really differ."""
    differences = lexicon.compare(
        a, b, output, all=lists_all, list_encoding=list_encoding, force=force
    )._differences
    if goes_to_terminal(output):
        say(_tables(differences))
    elif output is None:
        print_csv(differences.table())
