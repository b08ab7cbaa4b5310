from typing import Any

import click

import lexicon
from lexicon._cli import options


@click.command(epilog=options.example("report dictionary.csv reviews.csv -o report.html"))
@click.argument("dictionary", type=options.PATH)
@options.output("The report, one HTML file.", required=True)
@options.model_choice
@options.corpus()
@options.threads
@options.list_encoding
@options.quiet
def report(**arguments: Any) -> None:
    """Show a dictionary and its evidence in one HTML file."""
    lexicon.report(**arguments)
