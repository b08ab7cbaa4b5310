from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lexicon._api.model import ModelLike, loaded
from lexicon._arguments import byte_size, optional_path
from lexicon._build.curation import Curation, Overrides, StopWords
from lexicon._build.job import Build
from lexicon._build.settings import DEFAULT_MEMORY, BuildSettings
from lexicon._choices import Device, EngineName, Method, Order, PathLike
from lexicon._corpus.documents import CorpusLike, documents_of
from lexicon._corpus.labels import LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.record import had_overrides, record_path
from lexicon._output import check_outputs
from lexicon._progress import current_progress
from lexicon._running.cluster import open_runner
from lexicon._running.workspace import open_workspace


def build(
    corpus: CorpusLike,
    *,
    model: ModelLike = None,
    labels: Iterable[object] | None = None,
    positive: str | None = None,
    negative_max: float | None = None,
    positive_min: float | None = None,
    method: Method = BuildSettings.method,
    min_docs: int = BuildSettings.min_docs,
    phrase_words: int = BuildSettings.phrase_words,
    significance: float = BuildSettings.significance,
    max_terms: int | None = BuildSettings.max_terms,
    sort: Order = BuildSettings.sort,
    stop_words: StopWords | None = None,
    overrides: Overrides | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    output: PathLike | None = None,
    report: PathLike | None = None,
    memory: int | str = DEFAULT_MEMORY,
    work_dir: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
    language: str | None = None,
) -> Dictionary:
    """Build the polarity dictionary of a corpus: a path, a `Corpus`, or an iterable of texts.

    labels: one for each text; optional. `positive` names the positive one of two, or
        `negative_max` and `positive_min` divide ratings.
    min_docs, phrase_words, max_terms: how rare, how long and how many the terms may be.
    significance: the chance that a neutral term is called polar; 0.05 gives 95% intervals.
    stop_words: a path, or the words. overrides: a path, or scores by term; None removes a term.
    language: a code such as "de", for all documents. By default each is read in its own.
    output, report: also write the CSV file and the HTML report, checking both before the work.
    memory, work_dir, resume, scheduler: for large corpora; see docs/large-jobs.md.

    >>> dictionary = lexicon.build("examples/reviews.csv", min_docs=3)
    >>> dictionary["leaks"].polarity
    'negative'
    """
    progress = current_progress()
    output, report = optional_path("output", output), optional_path("report", report)
    work_dir = optional_path("work_dir", work_dir)
    job = Build(
        settings=BuildSettings(method, min_docs, phrase_words, significance, max_terms, sort),
        labels=LabelOptions(positive, negative_max, positive_min),
        memory=byte_size("memory", memory),
        documents=documents_of(corpus, progress, labels),
        model=loaded(model, engine, device, language),
        curation=Curation.read(stop_words, overrides),
    )
    check_outputs([output, output and record_path(output), report], job.inputs)
    if output and overrides is None and had_overrides(output):
        progress.warn(f"{output} was built with overrides; pass `overrides` again to keep them")
    if not work_dir and (resume or scheduler not in (None, "local")):
        # The temporary folder is one machine's own, and may not outlast a restart.
        work_dir = output.parent if output else Path()
    kept_as = f".{output.name[:100] if output else 'lexicon'}.resume" if resume else None
    with (
        open_workspace(work_dir, kept_as) as workspace,
        open_runner(scheduler, threads, progress) as runner,
    ):
        if report:
            job = replace(job, documents=job.documents.rereadable(workspace.folder))
        dictionary = job.run(runner, workspace, progress)
        if output:
            dictionary.save(output)
            progress.note(f"Wrote {output}")
        if report:
            from lexicon._api.reporting import report_of

            report_of(dictionary, job.documents, job.model, threads, job.inputs, report)
    return dictionary
