from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace

from lexicon._analysis.counting.chunks import ASSIGNMENT_COLUMNS
from lexicon._analysis.results import Themes
from lexicon._api.model import ModelLike, loaded
from lexicon._api.resources import open_resources
from lexicon._api.stages.analysis import analysis_job
from lexicon._api.stages.categories import paths_of, scheme_of, themes_of
from lexicon._api.stages.dictionary import plain_dictionary
from lexicon._api.stages.reading import interpreted
from lexicon._base.arguments import ArgumentError, optional_path
from lexicon._base.build_settings import DEFAULT_MEMORY, BuildSettings
from lexicon._base.choices import Device, EngineName, PathLike, Period
from lexicon._base.errors import LexiconError
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import CorpusLike, id_name, integer_columns
from lexicon._corpus.groups import grouping_of
from lexicon._dictionary.given import DictionaryLike, dictionary_of
from lexicon._dictionary.replacing import check_outputs
from lexicon._grouping.categories.given import CodedLike, FrameLike
from lexicon._output.files import written_together
from lexicon._output.tables import format_of_output, table_writer, write_table
from lexicon._spool.cleaning import clean_spool
from lexicon._spool.spool import Reading


def themes(
    corpus: CorpusLike,
    *,
    dictionary: DictionaryLike | None = None,
    themes: int | None = None,
    by: Iterable[object] | None = None,
    period: Period | None = None,
    day_first: bool | None = None,
    keep_duplicates: bool = False,
    min_docs: int = BuildSettings.min_docs,
    output: PathLike | None = None,
    assignments: PathLike | None = None,
    groups: PathLike | None = None,
    model: ModelLike = None,
    language: str | None = None,
    engine: EngineName = "auto",
    device: Device = "auto",
    threads: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    work_dir: PathLike | None = None,
    list_encoding: str | None = None,
    show_personal_data: bool = False,
    force: bool = False,
    categories: FrameLike | None = None,
    coded: CodedLike | None = None,
    weights: Iterable[object] | None = None,
) -> Themes:
    """Find what a corpus is about, and count the praise and the complaints on each theme.

    dictionary: count by its `theme` column, in place of finding themes.
    categories, coded: as for `score`. The categories are then the themes.
    themes: how many to find. By default the corpus decides.
    by: a column's name, or for texts a group for each. With `period` ("day", "week", "month",
        "quarter" or "year") these are dates, and `day_first` says how to read 03/04/2015.
    weights: a survey's, one for each text. For files, give `Corpus` a `weight_column`.
    keep_duplicates: also count repeated records, retweets, boilerplate and quoted replies.
    show_personal_data: leave addresses, long numbers and links unmasked in quotations.
    force: also replace an output that somebody has edited.
    output, assignments, groups: also write the themes, each document's themes, and the terms that
        set each group apart.

    >>> len(lexicon.themes("examples/reviews.csv", themes=3))
    3
    """
    progress, settings = current_progress(), BuildSettings(min_docs=min_docs, themes=themes)
    named = {"output": output, "assignments": assignments, "groups": groups}
    output, assignments, groups = outputs = [optional_path(*item) for item in named.items()]
    if groups and by is None:
        raise ArgumentError("`groups` needs a column to group by; name it with `by`")
    grouping, documents = grouping_of(by, period, day_first), interpreted(corpus, None, by, weights)
    reading = Reading(
        documents,
        grouping=grouping,
        keep_duplicates=keep_duplicates,
        keeps_text=True,
        shows_personal_data=show_personal_data,
    )
    reader = loaded(model, engine, device, language)
    given = (
        None
        if dictionary is None
        else dictionary_of("dictionary", dictionary, progress, list_encoding)
    )
    is_codebook = given is not None and any(entry.theme for entry in given.dictionary.values())
    if is_codebook and themes is not None:
        raise ArgumentError("the dictionary has its themes; leave out `themes` or `dictionary`")
    scheme = scheme_of(categories, coded, reader, list_encoding)
    if scheme and themes is not None:
        raise ArgumentError("the categories are the themes; leave out `themes`")
    inputs = [*paths_of(scheme), *documents.paths, *reader.paths, *(given.paths if given else [])]
    for path in outputs:
        format_of_output(path)
    known = [entry.theme or "" for entry in given.dictionary.values()] if given else []
    check_outputs(outputs, inputs, force, themes=scheme.frame.names if scheme else known)
    with written_together(), open_resources(reader, threads, memory, work_dir) as resources:
        spool = clean_spool(reading, resources)
        terms = given.dictionary if given else None
        if terms is None and grouping:  # For the terms that set a group apart.
            terms = plain_dictionary(reading, settings, spool, resources)
        job = analysis_job(
            terms, None, spool, resources, themes, False, themes_of(scheme, spool, resources)
        )
        with (
            table_writer(
                assignments,
                ASSIGNMENT_COLUMNS,
                integer_columns(documents, {"id": id_name(documents)}),
            )
            if assignments
            else nullcontext() as assign
        ):
            analysis = replace(job, assignments=assign).run(spool, resources)
            analysis = analysis._replace(findings=[], findings_by_group=[])
            if not analysis.themes and is_codebook and not scheme:
                raise LexiconError(
                    f"no term that has a theme stands in {documents.name}; check both"
                )
        found = Themes(analysis, inputs)
        if output:
            found.save(output, force=True)
        if groups:
            write_table(groups, analysis.group_table())
    if not analysis.themes:
        progress.warn(
            "no document has any of the categories"
            if scheme
            else "no theme stands out; give more documents"
        )
    for path in filter(None, outputs):
        progress.note(f"Wrote {path}")
    return found
