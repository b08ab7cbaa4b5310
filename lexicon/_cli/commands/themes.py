from typing import Any

import click

import lexicon
from lexicon._base.build_settings import BuildSettings
from lexicon._base.progress import current_progress
from lexicon._cli import options
from lexicon._cli.analysis_summary import group_differences, theme_list
from lexicon._cli.terminal import goes_to_terminal, print_csv, say


@click.command(
    epilog=options.example(
        "themes reviews.csv -o themes.csv", "themes reviews.csv --by date --period quarter"
    )
)
@options.printed_output("The themes, as CSV.")
@options.categories
@options.dictionary("Count by its theme column.")
@options.themes
@click.option("--assignments", type=options.PATH, help="Write each document's themes.")
@options.grouping
@options.groups
@options.keep_duplicates
@options.show_personal_data
@options.force
@click.option(
    "--min-docs", default=BuildSettings.min_docs, help="Leave rarer terms out of --groups."
)
@options.model_choice
@options.corpus("id_column", "weight_column", "speaker", "question")
@options.workspace
@options.threads
def themes(output: str | None, **arguments: Any) -> None:
    """Count the praise and the complaints on each theme of a corpus."""
    found = lexicon.themes(output=output, **arguments)
    summary = theme_list(found._analysis) + group_differences(found._analysis)
    if goes_to_terminal(output):
        say(summary + "\nPass -o themes.csv to keep the figures.")
        return
    if output is None:
        print_csv(found._table())
    if not current_progress().quiet:
        say(summary, error=True)
