from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexicon._cli import options
from lexicon._output import check_output
from lexicon._progress import Progress

if TYPE_CHECKING:
    from lexicon._corpus.corpus import Corpus
    from lexicon._pipeline.scanner import ModelChoice


@click.command(epilog=options.example("report dictionary.csv reviews.csv -o report.html"))
@click.argument("dictionary", type=options.PATH)
@options.output("The report, one HTML file.", required=True)
@options.model_choice
@options.corpus()
@options.threads
@options.progress
def report(
    dictionary: Path,
    corpus: Corpus,
    output: Path,
    choice: ModelChoice,
    threads: int | None,
    progress: Progress,
) -> None:
    """Show a dictionary and its evidence in one HTML file."""
    from lexicon._corpus.documents import Files
    from lexicon._dictionary.dictionary import Dictionary
    from lexicon._dictionary.record import record_path
    from lexicon._pipeline.scanner import Scanner
    from lexicon._report.report import write_report

    files, scanner = Files.of(corpus, progress), Scanner(choice)
    check_output(output, [*files.paths, dictionary, record_path(dictionary), scanner.path])
    write_report(Dictionary._load(dictionary, progress), files, scanner, output, threads, progress)
