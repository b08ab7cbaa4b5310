from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lexicon._api.model import ModelLike, loaded
from lexicon._api.resources import open_resources
from lexicon._api.stages.categories import paths_of, scheme_of, themes_of
from lexicon._api.stages.dictionary import themed_dictionary
from lexicon._api.stages.reading import interpreted
from lexicon._base.arguments import ArgumentError, optional_path
from lexicon._base.build_settings import DEFAULT_MEMORY, MIN_DOCS, BuildSettings, rarity_settings
from lexicon._base.choices import BestRating, Device, EngineName, Method, Order, PathLike, Period
from lexicon._base.errors import LexiconError
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, columns_read, has_labels
from lexicon._corpus.groups import grouping_of
from lexicon._corpus.values.labels import LabelOptions
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.record import record_path, recorded_settings, write_record
from lexicon._dictionary.replacing import check_outputs
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._model.tokenizer import Tokenizer
from lexicon._output.files import written_together
from lexicon._output.tables import format_of_output
from lexicon._spool.cleaning import clean_spool
from lexicon._spool.spool import Reading
from lexicon._terms.curation import Curation, Overrides, StopWords
from lexicon._terms.job import Build

if TYPE_CHECKING:
    from lexicon._analysis.analysis import Analysis


class Built(Dictionary):
    """With the analysis of its build, which the command sums up."""

    analysis: "Analysis | None" = None

    @classmethod
    def of(cls, dictionary: Dictionary) -> Self:
        return cls(dictionary.values(), dictionary.record)


def _with_recorded_overrides(
    curation: Curation, has_none: bool, output: Path, tokenizer: Tokenizer
) -> Curation:
    earlier = recorded_settings(output)
    if not (dropped := curation.dropped(earlier, tokenizer)):
        return curation
    if not has_none:
        raise LexiconError(
            f"{output} records overrides that the new ones lack, such as {dropped[0]!r}; add them, "
            "or pass `force=True` to drop them"
        )
    current_progress().note(
        f"Keeping the overrides recorded for {output}; `force=True` drops them."
    )
    kept = Curation.read(None, earlier["overrides"], None).overrides
    return replace(curation, overrides=kept, overrides_file=earlier.get("overrides_file"))


def build(
    corpus: CorpusLike,
    *,
    model: ModelLike = None,
    labels: Iterable[object] | None = None,
    positive: str | None = None,
    negative_max: float | None = None,
    positive_min: float | None = None,
    method: Method = BuildSettings.method,
    min_docs: int | None = None,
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
    by: Iterable[object] | None = None,
    period: Period | None = None,
    day_first: bool | None = None,
    groups: PathLike | None = None,
    themes: int | None = None,
    keep_duplicates: bool = False,
    list_encoding: str | None = None,
    show_personal_data: bool = False,
    force: bool = False,
    pairs: PathLike | None = None,
    codebook: PathLike | None = None,
    best_rating: BestRating | None = None,
    categories: FrameLike | None = None,
    coded: CodedLike | None = None,
    weights: Iterable[object] | None = None,
) -> Any:
    """Build the polarity dictionary of a corpus: a path, a `Corpus`, or an iterable of texts.

    labels: one for each text; optional. `positive` names the positive one of two, or
        `negative_max` and `positive_min` divide ratings. `best_rating` is "highest" or "lowest";
        it is needed only where bare numbers run against the texts.
    min_docs, phrase_words, max_terms: how rare, how long and how many the terms may be. By default
        a term needs five documents, but an opinion word in a small corpus only two.
    significance: the chance that a neutral term is called polar; 0.05 gives 95% intervals.
    stop_words: a path, or the words. overrides: a path, or scores by term; None removes a term.
        Without any, those recorded for `output` are kept.
    language: a code such as "de", for all documents. By default each is read in its own.
    output, report: also write the dictionary and the report, checking both before the work.
    categories, coded: as for `score`. The result is then a `CategoryDictionary`, and not a
        `Dictionary`.
    pairs: also write the polarity of each opinion with each of its targets.
    codebook: a findings file for the report to count by.
    by, period, day_first, themes, weights, keep_duplicates, show_personal_data, force: as for
        `themes`. The groups appear in the report, and the terms that set them apart in the file
        `groups`.
    memory, work_dir, resume, scheduler: for large corpora; see docs/large-jobs.md.

    >>> dictionary = lexicon.build("examples/reviews.csv", min_docs=3)
    >>> dictionary["leaks"].polarity
    'negative'
    """
    progress, groups = current_progress(), optional_path("groups", groups)
    output, report = optional_path("output", output), optional_path("report", report)
    pairs, book = optional_path("pairs", pairs), optional_path("codebook", codebook)
    if book and not report:
        raise ArgumentError("a codebook's findings stand in the report; name it with `report`")
    if groups and by is None:
        raise ArgumentError("`groups` needs a column to group by; name it with `by`")
    settings = BuildSettings(method, MIN_DOCS, phrase_words, significance, max_terms, sort, themes)
    settings = replace(settings, **rarity_settings(min_docs))
    options = LabelOptions(positive, negative_max, positive_min, best_rating)
    grouping, documents = (
        grouping_of(by, period, day_first),
        interpreted(corpus, labels, by, weights),
    )
    reading = Reading(
        documents,
        options,
        grouping,
        keep_duplicates,
        bool(report or grouping or pairs or categories),
        show_personal_data,
    )
    reader = loaded(model, engine, device, language)
    curation = Curation.read(stop_words, overrides, list_encoding)
    curation.check(reader.tokenizer)
    # A workbook's corrections go into the new one, so it may be both.
    is_carried = bool(report and report.resolve() in map(Path.resolve, curation.paths[-1:]))
    is_carried &= curation.overrides_file is not None
    inputs = [*documents.paths, *reader.paths, *curation.paths[: -1 if is_carried else None]]
    inputs += [
        *filter(None, [book]),
        *paths_of(scheme := scheme_of(categories, coded, reader, list_encoding)),
    ]
    check_outputs(
        outputs := [output, output and record_path(output), report, groups, pairs], inputs, True
    )
    check_outputs([path for path in outputs if not (is_carried and path is report)], inputs, force)
    for table in (output, groups, pairs):
        format_of_output(table)
    companions = None
    if report or grouping or pairs:
        from lexicon._api.stages.companions import Companions

        companions = Companions(report, pairs, groups, book, list_encoding)
    if output and not force:
        curation = _with_recorded_overrides(curation, overrides is None, output, reader.tokenizer)
    job = Build(reading, settings, curation)
    with open_resources(reader, threads, memory, work_dir, output, resume, scheduler) as resources:
        spool = clean_spool(reading, resources)
        if not (scheme or has_labels(documents)) and (
            ratings := columns_read(documents, "ratings")
        ):
            progress.note(
                f"The column {ratings[0]!r} holds ratings. With `label_column={ratings[0]!r}`, the "
                "scores learn from them, and tell good documents from bad more surely."
            )
        framed, by_category = themes_of(scheme, spool, resources), None
        if scheme and framed:
            from lexicon._api.stages.category_terms import category_dictionary

            vocabulary = job.run(spool, resources)
            dictionary = Built.of(vocabulary.dictionary())
            by_category = category_dictionary(vocabulary, scheme, framed.fitted, spool, resources)
        else:
            dictionary = Built.of(themed_dictionary(job, spool, resources))
        built = dictionary if by_category is None else by_category
        built._inputs = inputs
        with written_together():
            if output:
                built.save(output, force=True)
            if output and scheme and curation.overrides:  # So that the next build keeps them.
                write_record(output, dictionary.record)
            if companions:
                dictionary.analysis = companions.write(
                    dictionary, documents, inputs, spool, resources, framed, by_category or ()
                )
    for path in filter(None, (output, pairs, report, groups)):
        progress.note(f"Wrote {path}")
    return built
