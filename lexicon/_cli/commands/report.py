from typing import Any

import click

import lexicon
from lexicon._cli import options


@click.command(epilog=options.example("report dictionary.csv reviews.csv -o report.html"))
@click.argument("dictionary", type=options.PATH)
@options.output("The report: one HTML file, or an .xlsx workbook.")
@click.option(
    "--coding-sheet", type=options.PATH, help="Write terms for people to rate, as .xlsx or .csv."
)
@click.option("--sample", default=150, show_default=True, help="Terms on the coding sheet.")
@click.option("--seed", default=0, help="Of that sample.")
@options.categories
@options.codebook
@options.grouping
@options.keep_duplicates
@options.show_personal_data
@options.force
@options.model_choice
@options.best_rating
@options.corpus("id_column", "label_column", "weight_column", "speaker", "question")
@options.threads
@options.list_encoding
def report(**arguments: Any) -> None:
    """Show a corpus's findings and a dictionary's evidence, as a page or a workbook."""
    if arguments["output"] is None and arguments["coding_sheet"] is None:
        raise click.UsageError("Missing option '-o' / '--output', or '--coding-sheet'.")
    lexicon.report(**arguments)
