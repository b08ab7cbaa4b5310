from typing import Any

import click

import lexicon
from lexicon._base.progress import current_progress
from lexicon._cli import options
from lexicon._cli.analysis_summary import finding_list, group_differences
from lexicon._cli.terminal import goes_to_terminal, print_csv, say


@click.command(
    epilog=options.example(
        "findings reviews.csv -o findings.csv --report report.html",
        "findings reviews.csv --label-column stars --by date --period month",
    )
)
@options.printed_output("The findings, as CSV.")
@options.once("--evidence", type=options.PATH, help="Write every statement, with its sentence.")
@options.once("--report", type=options.PATH, help="Write a page to read and correct, or an .xlsx.")
@options.keep_columns
@options.categories
@options.codebook
@options.dictionary("Take the themes from its theme column.")
@options.grouping
@options.keep_duplicates
@options.show_personal_data
@options.force
@options.model_choice
@options.once("--positive", metavar="LABEL", help="Which of two labels is the better.")
@options.best_rating
@options.corpus("id_column", "label_column", "weight_column", "speaker", "question")
@options.workspace
@options.scheduler
@options.threads
def findings(output: str | None, **arguments: Any) -> None:
    """Name a corpus's complaints, requests and praises, and count who made them."""
    found = lexicon.findings(output=output, **arguments)
    summary = finding_list(found._analysis) + group_differences(found._analysis)
    if goes_to_terminal(output):
        say(summary + "\nPass -o findings.csv to keep all, or --report report.html to read them.")
        return
    if output is None:
        print_csv(found._table())
    if not current_progress().quiet:
        say(summary, error=True)
