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


def _finding_tables(comparison: lexicon.FindingComparison) -> str:
    rows = [["", *map(visible, comparison._names)]]
    for title, own in comparison._sections():
        rows += [
            [f"{title}: {len(own):,}", "", ""],
            *([f"  {visible(name[:50])}", *rest] for name, *rest in own[: _ROWS_SHOWN // 2]),
        ]
    return (
        table(rows, "<>>") + "\n\nPass -o changes.csv or -o changes.html to keep all."
        if rows[1:]
        else ""
    )


@click.command(
    epilog=options.example(
        "compare may.csv june.csv -o changes.html", "compare kitchen.csv hotel.csv -o changes.html"
    )
)
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@options.printed_output("CSV, or HTML if it ends in .html.")
@click.option("--all", "lists_all", is_flag=True, help="Also list what chance could explain.")
@options.force
@options.list_encoding
def compare(
    a: str, b: str, output: str | None, lists_all: bool, force: bool, list_encoding: str | None
) -> None:
    """List what really differs between two findings files, or two dictionaries."""
    found = lexicon.compare(a, b, output, all=lists_all, list_encoding=list_encoding, force=force)
    is_of_terms = isinstance(found, lexicon.Comparison)
    if goes_to_terminal(output):
        say(_tables(found._differences) if is_of_terms else _finding_tables(found))
    elif output is None:
        print_csv(found._differences.table() if is_of_terms else found._table())
