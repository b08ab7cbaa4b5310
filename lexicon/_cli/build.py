from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexicon import _choices
from lexicon._cli import options
from lexicon._cli.options import COUNT, PATH
from lexicon._cli.summary import top_terms
from lexicon._cli.terminal import TerminalProgress, destination, goes_to_terminal, say

if TYPE_CHECKING:
    from lexicon._corpus.corpus import Corpus
    from lexicon._corpus.labels import LabelOptions
    from lexicon._pipeline.scanner import ModelChoice

_settings = options.bundle(
    "settings",
    dict,
    method=click.option(
        "--method",
        type=options.choice(_choices.Method),
        default="combined",
        help="The evidence used.",
    ),
    min_docs=click.option(
        "--min-docs", type=COUNT, default=5, show_default=True, help="Leave out rarer terms."
    ),
    phrase_words=click.option(
        "--phrase-words",
        type=click.IntRange(1, 3),
        default=3,
        show_default=True,
        help="Most words in a term.",
    ),
    significance=click.option(
        "--significance",
        type=float,
        default=0.05,
        show_default=True,
        help="Level of the intervals.",
    ),
    max_terms=click.option("--max-terms", type=COUNT, help="Keep only the strongest terms."),
    sort=click.option(
        "--sort", type=options.choice(_choices.Order), default="score", help="What ranks the terms."
    ),
)


@click.command(
    epilog=options.example(
        "build reviews.csv -o dictionary.csv", "build corpus.txt --model cam2.onnx"
    )
)
@options.output("The dictionary, as CSV. [default: standard output]")
@click.option("--report", type=PATH, help="Also write an HTML report.")
@_settings
@click.option("--stop-words", type=PATH, help="A file of words to leave out.")
@click.option("--overrides", type=PATH, help="A CSV file of terms to pin or remove.")
@options.model_choice
@options.labels
@options.corpus("label_column")
@click.option(
    "--memory",
    type=options.byte_size,
    default="512MB",
    metavar="SIZE",
    show_default=True,
    help="Cap on the tally.",
)
@click.option("--work-dir", type=PATH, help="For temporary files; a cluster must share it.")
@click.option("--resume", is_flag=True, help="Keep progress, and go on from any that was kept.")
@options.scheduler
@options.threads
@options.progress
def build(
    corpus: Corpus,
    output: Path | None,
    report: Path | None,
    settings: dict[str, Any],
    stop_words: Path | None,
    overrides: Path | None,
    choice: ModelChoice,
    labels: LabelOptions,
    memory: int,
    work_dir: Path | None,
    resume: bool,
    scheduler: str | None,
    threads: int | None,
    progress: TerminalProgress,
) -> None:
    """Build a ranked polarity dictionary from a corpus."""
    from lexicon._corpus.documents import Files
    from lexicon._dictionary.building import Build
    from lexicon._dictionary.curation import Curation
    from lexicon._dictionary.record import had_overrides, record_path
    from lexicon._dictionary.settings import BuildSettings
    from lexicon._output import check_outputs
    from lexicon._pipeline.cluster import open_runner
    from lexicon._pipeline.runner import thread_count
    from lexicon._pipeline.scanner import Scanner
    from lexicon._pipeline.workspace import open_workspace

    if not work_dir and (resume or scheduler not in (None, "local")):
        # The temporary folder is one machine's own, and may not outlast a restart.
        work_dir = output.parent if output else Path()
    files = Files.of(corpus, progress)
    job = Build(
        files,
        Scanner(choice, thread_count(threads)),
        BuildSettings(**settings),
        Curation.read(stop_words, overrides),
        labels,
        memory,
    )
    check_outputs([output, output and record_path(output), report], job.inputs)
    if output and not overrides and had_overrides(output):
        progress.warn(f"{output} was built with overrides; pass --overrides again to keep them")
    kept_as = f".{output.name[:100] if output else 'lexicon'}.resume" if resume else None
    with (
        open_workspace(work_dir, kept_as) as workspace,
        open_runner(scheduler, threads, progress) as runner,
    ):
        if report:
            files = files.rereadable(workspace.folder)
            job = replace(job, documents=files)
        dictionary = job.run(runner, workspace, progress)
        if output:
            dictionary.save(output)
            progress.note(f"Wrote {output}")
        elif not goes_to_terminal(output):
            with destination(None) as file:
                dictionary._write_csv(file)
        if report:
            from lexicon._report.report import write_report

            write_report(dictionary, files, job.scanner, report, threads, progress)
    if goes_to_terminal(output):
        say(top_terms(dictionary) + "\nPass -o dictionary.csv to keep them all.")
    elif not progress.quiet:
        say(top_terms(dictionary), error=True)
