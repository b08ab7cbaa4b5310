from typing import Any

import click

import lexicon
from lexicon._base.choices import Target
from lexicon._cli import options


@click.command(epilog=options.example("convert dictionary.csv --to vader -o vader.txt"))
@click.argument("dictionary", type=options.PATH)
@click.option("--to", type=options.choice(Target), required=True, help="The format.")
@options.output("The converted file.", required=True)
@click.option("--merge", is_flag=True, help="With --to vader: lay the terms over VADER's own list.")
@options.per_category
@options.force
@options.list_encoding
def convert(**arguments: Any) -> None:
    """Write a dictionary in another tool's format."""
    lexicon.convert(**arguments)
