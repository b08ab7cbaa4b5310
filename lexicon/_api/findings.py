from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace

from lexicon._analysis.counting.chunks import EVIDENCE_COLUMNS
from lexicon._analysis.results import Findings, effects_of_edits
from lexicon._api.model import ModelLike, loaded
from lexicon._api.resources import open_resources
from lexicon._api.stages.analysis import analysis_job, findings_contents
from lexicon._api.stages.categories import paths_of, scheme_of, themes_of
from lexicon._api.stages.reading import interpreted
from lexicon._base.arguments import ArgumentError, optional_path
from lexicon._base.build_settings import DEFAULT_MEMORY
from lexicon._base.choices import BestRating, Device, EngineName, PathLike, Period
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, Files, id_name, integer_columns
from lexicon._corpus.groups import grouping_of
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.replacing import check_outputs
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._grouping.codebook import NEW, read_codebook
from lexicon._output.files import written_together
from lexicon._output.tables import format_of_output, kept_names, table_writer
from lexicon._report.report import page_of
from lexicon._report.result import Report, check_report_name
from lexicon._report.selection import sampled_cells
from lexicon._spool.cleaning import clean_spool
from lexicon._spool.spool import Reading


def findings(
    corpus: CorpusLike,
    *,
    codebook: PathLike | None = None,
    dictionary: DictionaryLike | None = None,
    labels: Iterable[object] | None = None,
    positive: str | None = None,
    by: Iterable[object] | None = None,
    period: Period | None = None,
    day_first: bool | None = None,
    output: PathLike | None = None,
    evidence: PathLike | None = None,
    keep_columns: Sequence[str] = (),
    keep_duplicates: bool = False,
    model: ModelLike = None,
    language: str | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    work_dir: PathLike | None = None,
    scheduler: str | None = None,
    list_encoding: str | None = None,
    show_personal_data: bool = False,
    force: bool = False,
    best_rating: BestRating | None = None,
    categories: FrameLike | None = None,
    coded: CodedLike | None = None,
    weights: Iterable[object] | None = None,
    report: PathLike | None = None,
) -> Findings:
    """Group a corpus's statements into complaints, requests and praises, and count their documents.

    codebook: an earlier findings file, edited or not, to count by. What it lacks is marked new.
    dictionary: take the themes from its `theme` column.
    categories, coded: as for `score`. The categories are then the themes.
    labels: a rating for each text, which gives each finding its `rating` and `impact`. For files,
        give `Corpus` a `label_column`. `positive` names the better one of two labels, and
        `best_rating` is as for `build`.
    output, evidence: also write the findings, and each statement with its id, kind and sentence.
    report: also write a page in which they can be read and corrected, or a workbook if .xlsx.
    keep_columns: columns of the corpus's files to carry into the evidence.
    by, period, day_first, weights, keep_duplicates, show_personal_data, force: as for `themes`.

    >>> found = lexicon.findings(["The staff were rude.", "Such rude staff!", "A fine view."])
    >>> found[0].finding, found[0].documents
    ('staff were rude', 2)
    """
    progress, book_path = current_progress(), optional_path("codebook", codebook)
    output, evidence, report = outputs = [
        optional_path(*item)
        for item in (("output", output), ("evidence", evidence), ("report", report))
    ]
    grouping, documents = (
        grouping_of(by, period, day_first),
        interpreted(corpus, labels, by, weights),
    )
    kept = [keep_columns] if isinstance(keep_columns, str) else [*keep_columns]
    if kept and not (evidence and isinstance(documents, Files)):
        raise ArgumentError(
            "kept columns go from a file into the evidence; name it with `evidence`"
        )
    reading = Reading(
        documents,
        LabelOptions(positive, best_rating=best_rating),
        grouping,
        keep_duplicates,
        keeps_text=True,
        shows_personal_data=show_personal_data,
        learns_from_labels=False,
        kept_columns=kept,
    )
    reader, book = (
        loaded(model, engine, device, language),
        read_codebook(book_path, list_encoding) if book_path else None,
    )
    given = (
        None
        if dictionary is None
        else dictionary_of("dictionary", dictionary, progress, list_encoding)
    )
    scheme = scheme_of(categories, coded, reader, list_encoding)
    inputs = [
        *paths_of(scheme),
        *documents.paths,
        *reader.paths,
        *(given.paths if given else []),
        *filter(None, [book_path]),
    ]
    check_outputs(outputs, inputs, force, kept)
    check_report_name(report)
    for path in (output, evidence):
        format_of_output(path)
    carried = kept_names([*EVIDENCE_COLUMNS, "kind"], kept)
    with written_together(), ExitStack() as stack:
        resources = stack.enter_context(
            open_resources(reader, threads, memory, work_dir, None, False, scheduler)
        )
        spool = clean_spool(reading, resources)
        framed = themes_of(scheme, spool, resources)
        job = analysis_job(
            given.dictionary if given else None, book, spool, resources, framed=framed
        )
        if evidence:
            sources = {"id": id_name(documents), **dict(zip(carried, kept, strict=True))}
            writer = table_writer(
                evidence,
                [
                    *EVIDENCE_COLUMNS,
                    *carried,
                    "kind",
                    *kept_names(carried, ["question"] * spool.has_questions),
                ],
                integer_columns(documents, sources),
            )
            job = replace(job, evidence=stack.enter_context(writer))
        # Only a report, and the summary of groups, show the themes' own counts.
        job = replace(job, counts_themes=bool(report or spool.groups))
        analysis = replace(job, sampled=sampled_cells if report else None).run(spool, resources)
        found = Findings(analysis, inputs)
        if report:
            contents = findings_contents(
                analysis, given.dictionary if given else None, book, documents, spool
            )
            Report(page_of(contents), contents, inputs).save(report, force=True)
        if output:
            found.save(output, force=True)
    if not any(each.documents for each in analysis.findings):
        progress.warn("no complaint or praise recurs; give more documents")
    elif book:
        for line in effects_of_edits(book, job.checksum, analysis):
            progress.note(line)
        new = sum(each.status == NEW for each in analysis.findings)
        progress.note(f"Findings that {book_path} lacks, and that are marked {NEW}: {new:,}.")
    for path in filter(None, outputs):
        progress.note(f"Wrote {path}")
    return found
