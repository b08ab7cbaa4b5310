from collections.abc import Iterable

from lexicon._api.model import ModelLike, loaded
from lexicon._api.resources import open_resources
from lexicon._api.stages.analysis import report_contents
from lexicon._api.stages.categories import paths_of, scheme_of, themes_of
from lexicon._api.stages.reading import interpreted
from lexicon._base.arguments import check_count, optional_path
from lexicon._base.choices import BestRating, Device, EngineName, PathLike, Period
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike
from lexicon._corpus.groups import grouping_of
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.replacing import check_outputs
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._grouping.codebook import read_codebook
from lexicon._output.files import written_together
from lexicon._output.tables import format_of_output
from lexicon._report.coding_sheet import drawn_terms, write_coding_sheet
from lexicon._report.report import page_of
from lexicon._report.result import Report, check_report_name
from lexicon._spool.cleaning import clean_spool
from lexicon._spool.spool import Reading


def report(
    dictionary: DictionaryLike,
    corpus: CorpusLike,
    output: PathLike | None = None,
    *,
    model: ModelLike = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    language: str | None = None,
    by: Iterable[object] | None = None,
    period: Period | None = None,
    day_first: bool | None = None,
    keep_duplicates: bool = False,
    codebook: PathLike | None = None,
    labels: Iterable[object] | None = None,
    coding_sheet: PathLike | None = None,
    sample: int = 150,
    seed: int = 0,
    list_encoding: str | None = None,
    show_personal_data: bool = False,
    force: bool = False,
    best_rating: BestRating | None = None,
    categories: FrameLike | None = None,
    coded: CodedLike | None = None,
    weights: Iterable[object] | None = None,
) -> Report:
    """Show a corpus's findings by a dictionary: one offline page, or a workbook if .xlsx.

    by, period, day_first, weights, keep_duplicates, show_personal_data, force: as for `themes`.
    codebook, labels, best_rating, categories, coded: as for `findings`.
    coding_sheet: also write a `sample` of terms in their passages, with the scores hidden, for
        people to rate. Filled in, it is a `gold` list for `evaluate`.

    >>> dictionary = lexicon.build("examples/reviews.csv")
    >>> "leaks" in lexicon.report(dictionary, "examples/reviews.csv", "report.html").html
    True
    """
    progress, output = current_progress(), optional_path("output", output)
    sheet, sample = optional_path("coding_sheet", coding_sheet), check_count("sample", sample)
    grouping, documents = (
        grouping_of(by, period, day_first),
        interpreted(corpus, labels, by, weights),
    )
    book = optional_path("codebook", codebook)
    definitions = read_codebook(book, list_encoding) if book else None
    reader, given = (
        loaded(model, engine, device, language),
        dictionary_of("dictionary", dictionary, progress, list_encoding),
    )
    inputs, terms = (
        documents.paths + given.paths + reader.paths + [*filter(None, [book])],
        given.dictionary,
    )
    inputs += paths_of(scheme := scheme_of(categories, coded, reader, list_encoding))
    check_outputs([output, sheet], inputs, force)
    check_report_name(output)
    format_of_output(sheet)
    keep_duplicates |= terms.record.get("settings", {}).get("keep_duplicates") is True
    reading = Reading(
        documents,
        LabelOptions(best_rating=best_rating),
        grouping=grouping,
        keep_duplicates=keep_duplicates,
        keeps_text=True,
        shows_personal_data=show_personal_data,
        learns_from_labels=False,
    )
    drawn = drawn_terms(terms, sample, check_count("seed", seed, 0)) if sheet else []
    with open_resources(reader, threads) as resources:
        spool = clean_spool(reading, resources)
        framed = themes_of(scheme, spool, resources)
        contents = report_contents(
            terms, definitions, documents, spool, resources, drawn, None, framed
        )
    made = Report(page_of(contents), contents, inputs)
    with written_together():
        if output:
            made.save(output, force=True)
        if sheet:
            write_coding_sheet(sheet, contents, drawn, sample, seed)
    for path in filter(None, (output, sheet)):
        progress.note(f"Wrote {path}")
    return made
