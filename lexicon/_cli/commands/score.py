from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from lexicon._base.arguments import optional_path
from lexicon._base.progress import current_progress
from lexicon._cli import options
from lexicon._cli.summary import first_scores
from lexicon._cli.terminal import destination, goes_to_terminal, say
from lexicon._output.files import check_outputs

if TYPE_CHECKING:
    from lexicon._corpus.input.corpus import Corpus


@click.command(
    epilog=options.example(
        "score reviews.csv -o scores.csv",
        "score reviews.csv --dictionary dictionary.csv --list-terms",
    )
)
@options.output("The scores, as CSV. [default: standard output]")
@options.dictionary("Score with this list of terms, and no model.")
@click.option("--list-terms", is_flag=True, help="Add a column of the polar terms matched.")
@click.option(
    "--keep-column", "kept", multiple=True, metavar="NAME", help="Carry a column along; repeatable."
)
@options.force
@options.negate
@options.model_choice
@options.corpus("id_column")
@options.scheduler
@options.threads
@options.quiet
def score(
    corpus: Corpus,
    output: str | None,
    kept: tuple[str, ...],
    scheduler: str | None,
    force: bool,
    **how: Any,
) -> None:
    """Give each document a label and a score."""
    from lexicon._api.scoring import scored_rows, scorer_of
    from lexicon._corpus.documents import documents_of, integer_columns
    from lexicon._output.edits import has_added_columns, keep_edits
    from lexicon._output.tables import format_of_output
    from lexicon._scoring.results import more_columns, scores_of, write_scores

    # As iter_scores does, but in whole chunks: an object for each row would take most of the time.
    progress, path = current_progress(), optional_path("output", output)
    documents, scorer = documents_of(corpus, progress), scorer_of(**how)
    check_outputs([path], [*documents.paths, *scorer.inputs])
    kind, more = format_of_output(path), more_columns(how["list_terms"], kept)
    sources = {"id": corpus.id_column, **dict(zip(more[-2::-1], kept[::-1], strict=False))}
    keep_edits(path, force, partial(has_added_columns, last="polarity"))
    with closing(scored_rows(documents, scorer, kept, scheduler, how["threads"], progress)) as rows:
        if goes_to_terminal(path):
            say(first_scores(scores_of(rows)))
        else:
            with destination(path) as file:
                write_scores(rows, more, file, kind, integer_columns(documents, sources))
