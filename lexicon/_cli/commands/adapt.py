from typing import Any

import click

import lexicon
from lexicon._cli import options


@click.command(epilog=options.example("adapt headlines.txt --seed-words seeds.csv -o finance.onnx"))
@options.output("The new model.", required=True)
@options.model
@options.once("--seed-words", type=options.PATH, help="A file with lines such as rises,positive.")
@options.tokenizer
@click.option("--seed", type=int, default=0, help="Of the random numbers.")
@options.corpus()
@options.device
@options.threads
@options.force
@options.list_encoding
def adapt(**arguments: Any) -> None:
    """Teach a model your seed words and a domain's new vocabulary."""
    lexicon.adapt(**arguments)
