from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexicon._cli import options
from lexicon._cli.summary import first_scores
from lexicon._cli.terminal import destination, goes_to_terminal, say
from lexicon._progress import Progress

if TYPE_CHECKING:
    from lexicon._corpus.corpus import Corpus
    from lexicon._pipeline.scanner import ModelChoice


@click.command(
    epilog=options.example(
        "score reviews.csv -o scores.csv",
        "score reviews.csv --dictionary dictionary.csv --list-terms",
    )
)
@options.output("The scores, as CSV. [default: standard output]")
@click.option(
    "--dictionary", type=options.PATH, help="Score with this list of terms, and no model."
)
@click.option("--list-terms", is_flag=True, help="Add a column of the terms matched.")
@click.option(
    "--keep-column", "kept", multiple=True, metavar="NAME", help="Carry a column along; repeatable."
)
@options.model_choice
@options.corpus("id_column")
@options.scheduler
@options.threads
@options.progress
def score(
    corpus: Corpus,
    output: Path | None,
    dictionary: Path | None,
    list_terms: bool,
    kept: tuple[str, ...],
    choice: ModelChoice,
    scheduler: str | None,
    threads: int | None,
    progress: Progress,
) -> None:
    """Give each document a label and a score."""
    from lexicon._corpus.columns import Column
    from lexicon._corpus.documents import documents_of
    from lexicon._output import check_outputs
    from lexicon._pipeline.cluster import open_runner
    from lexicon._pipeline.runner import thread_count
    from lexicon._scoring.results import more_columns, scores_of, write_scores
    from lexicon._scoring.scorers import scorer_for
    from lexicon._scoring.scoring import score_rows

    documents = documents_of(corpus, progress)
    scorer = scorer_for(choice, dictionary, progress, thread_count(threads), list_terms)
    check_outputs([output], [*documents.paths, *scorer.inputs])
    with open_runner(scheduler, threads, progress) as runner:
        rows = score_rows(
            documents, scorer, [Column("keep", name) for name in kept], runner, progress
        )
        if goes_to_terminal(output):
            say(first_scores(scores_of(rows)))
        else:
            with destination(output) as file:
                write_scores(rows, more_columns(list_terms, kept), file)
