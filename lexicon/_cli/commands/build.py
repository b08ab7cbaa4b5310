from typing import Any

import click

import lexicon
from lexicon._base import choices as _choices
from lexicon._base.build_settings import BuildSettings
from lexicon._base.progress import current_progress
from lexicon._cli import options
from lexicon._cli.analysis_summary import group_differences
from lexicon._cli.options import PATH, choice
from lexicon._cli.summary import top_terms
from lexicon._cli.terminal import goes_to_terminal, print_csv, say


def _setting(name: str, kind: Any, meaning: str) -> options.Decorator:
    flag, default = f"--{name.replace('_', '-')}", getattr(BuildSettings, name)
    return click.option(flag, type=kind, default=default, show_default=True, help=meaning)


@click.command(
    epilog=options.example(
        "build reviews.csv -o dictionary.csv", "build corpus.txt --model cam2.onnx"
    )
)
@options.printed_output("The dictionary, as CSV.")
@options.once("--report", type=PATH, help="Also write a report: .html, or an .xlsx workbook.")
@_setting("method", choice(_choices.Method), "The evidence used.")
@click.option(
    "--min-docs",
    type=int,
    help="Leave out rarer terms.  [default: 5, or 2 for an opinion in a small corpus]",
)
@_setting("phrase_words", int, "Most words in a term, up to 3.")
@_setting("significance", float, "Level of the intervals.")
@_setting("max_terms", int, "Keep only the strongest terms.")
@_setting("sort", choice(_choices.Order), "What ranks the terms.")
@options.once("--stop-words", type=PATH, help="A file of words to leave out.")
@options.once("--overrides", type=PATH, help="A CSV file of terms to pin or remove.")
@options.once("--pairs", type=PATH, help="Write each opinion's polarity with each of its targets.")
@options.categories
@options.codebook
@options.themes
@options.grouping
@options.groups
@options.keep_duplicates
@options.show_personal_data
@options.force
@options.model_choice
@options.labels
@options.corpus("id_column", "label_column", "weight_column", "speaker", "question")
@options.workspace
@click.option("--resume", is_flag=True, help="Keep progress, and go on from any that was kept.")
@options.scheduler
@options.threads
@options.list_encoding
def build(output: str | None, **arguments: Any) -> None:
    """Build a ranked dictionary of polarity, or of your categories, from a corpus."""
    from lexicon._api.building import Built

    dictionary = lexicon.build(output=output, **arguments)
    if isinstance(dictionary, Built):
        summary = top_terms(dictionary) + group_differences(dictionary.analysis)
    else:
        from lexicon._cli.coding import top_category_terms

        summary = top_category_terms(dictionary)
    if goes_to_terminal(output):
        say(summary + "\nPass -o dictionary.csv to keep all terms.")
        return
    if output is None:
        print_csv(dictionary._table())
    if not current_progress().quiet:
        say(summary, error=True)
