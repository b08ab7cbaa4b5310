from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from lexicon._base.arguments import ArgumentError, optional_path
from lexicon._base.choices import Period
from lexicon._base.progress import current_progress
from lexicon._cli import options
from lexicon._cli.summary import first_scores
from lexicon._cli.terminal import destination, goes_to_terminal, say
from lexicon._dictionary.replacing import check_outputs
from lexicon._output.files import written_together

if TYPE_CHECKING:
    from lexicon._corpus.input.corpus import Corpus


@click.command(
    epilog=options.example(
        "score reviews.csv -o scores.csv",
        "score reviews.csv --dictionary dictionary.csv --list-terms",
        "score answers.csv --categories frame.csv --coded coded.csv -o codes.csv",
        "score reviews.csv --by date --period month --summary index.csv -o scores.csv",
    )
)
@options.printed_output("The scores, as CSV.")
@options.categories
@options.dictionary("Score with this list of terms, and no model.")
@click.option("--list-terms", is_flag=True, help="Add a column of the polar terms matched.")
@options.per_category
@options.once(
    "--coding-sheet", type=options.PATH, help="Write a random sample, for people to code."
)
@click.option("--sample", default=200, show_default=True, help="Documents on the coding sheet.")
@click.option("--seed", default=0, help="Of that sample.")
@options.show_personal_data
@options.keep_columns
@options.grouping
@options.once("--summary", type=options.PATH, help="Write each group's mean score, or shares.")
@options.force
@options.negate
@options.model_choice
@options.corpus("id_column", "weight_column")
@options.scheduler
@options.threads
def score(
    corpus: Corpus,
    output: str | None,
    keep_columns: tuple[str, ...],
    by: str | None,
    period: Period | None,
    day_first: bool | None,
    summary: str | None,
    scheduler: str | None,
    force: bool,
    categories: str | None,
    coded: str | None,
    per_category: bool,
    coding_sheet: str | None,
    sample: int,
    seed: int,
    show_personal_data: bool,
    **how: Any,
) -> None:
    """Give each document a label and a score, or your categories."""
    from lexicon._api.scoring import category_coder, scored_rows, scorer_of
    from lexicon._api.stages.reading import interpreted
    from lexicon._corpus.documents import integer_columns
    from lexicon._corpus.groups import grouping_of
    from lexicon._output.tables import format_of_output, table_of, write_table
    from lexicon._scoring.results import more_columns, scores_of, write_scores
    from lexicon._scoring.summary import SUMMARY_COLUMNS, Summary

    # As lexicon.score does, but in whole chunks: an object for each row would take most of the
    # time.
    progress, path, kept = current_progress(), optional_path("output", output), keep_columns
    index, grouping = optional_path("summary", summary), grouping_of(by, period, day_first)
    documents, sheet = (
        interpreted(corpus, keeps_rows=True),
        optional_path("coding_sheet", coding_sheet),
    )
    coder = category_coder(categories, coded, per_category, sheet, **how)
    if bool(index) != bool(grouping) and not (coder and index):
        raise ArgumentError("`by` and `summary` go together: the column of groups, and their file")
    if coder:
        from lexicon._api.coding import SheetRequest
        from lexicon._cli.coding import write_coded

        request = SheetRequest(sheet, sample, seed, show_personal_data)
        coding = request.coding(coder, grouping, documents, [path, index], force, kept)
        write_coded(coding, documents, (path, index, request), kept, scheduler, how["threads"])
        return
    scorer = scorer_of(**how)
    check_outputs([path, index], [*documents.paths, *scorer.inputs], force, kept)
    format_of_output(index)
    kind, more = format_of_output(path), more_columns(how["list_terms"], kept)
    sources = {"id": corpus.id_column, **dict(zip(more[-2::-1], kept[::-1], strict=False))}
    sums = Summary(grouping) if grouping else None
    scored = scored_rows(documents, scorer, kept, scheduler, how["threads"], progress, sums)
    with written_together(), closing(scored) as rows, destination(path) as file:
        if goes_to_terminal(path):
            say(first_scores(scores_of(rows)))
        else:
            write_scores(rows, more, file, kind, integer_columns(documents, sources))
        if sums and index:
            write_table(index, table_of(sums.rows(progress), SUMMARY_COLUMNS))
    if index:
        progress.note(f"Wrote {index}")
