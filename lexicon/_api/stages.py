"""The stages from a clean spool to a dictionary, as several commands need them."""

from collections.abc import Sequence
from dataclasses import replace

from lexicon._base.build_settings import BuildSettings
from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._findings.analysis import Analysis
from lexicon._findings.discovering import codebook_of
from lexicon._findings.grouping.codebook import Definition
from lexicon._findings.job import Job
from lexicon._findings.pairs import pairs_of
from lexicon._findings.passages import sample_passages
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._findings.themes.naming import themes_of
from lexicon._output.tables import Write
from lexicon._report.contents import Contents, contents_of, listed_entries
from lexicon._report.selection import sampled_cells
from lexicon._spool.spool import Reading, Resources, Spool
from lexicon._terms.curation import Curation
from lexicon._terms.job import Build


def themed_dictionary(job: Build, spool: Spool, resources: Resources) -> Dictionary:
    vocabulary = job.run(spool, resources)
    themes = themes_of(vocabulary, job.settings.themes)
    return vocabulary.dictionary(themes.names_of_terms(vocabulary.ranked.names))


def with_themes(
    given: Dictionary | None,
    reading: Reading,
    spool: Spool,
    resources: Resources,
    settings: BuildSettings | None = None,
) -> Dictionary:
    """A dictionary that has none takes those of the corpus."""
    if given is not None and any(entry.theme for entry in given.values()):
        return given
    job = Build(reading, settings or BuildSettings(), Curation([], {}))
    built = themed_dictionary(job, spool, resources)
    if given is None:
        return built
    resources.progress.note("The dictionary has no themes, so they were found in the corpus.")
    return given._with_themes_of(built)


def theme_analysis(
    dictionary: Dictionary, spool: Spool, resources: Resources, assignments: Write | None = None
) -> Analysis:
    codebook = ThemeCodebook.of(dictionary, spool, resources)
    return Job(dictionary, codebook, assignments=assignments).run(spool, resources)


def finding_job(
    dictionary: Dictionary, given: Sequence[Definition] | None, spool: Spool, resources: Resources
) -> Job:
    themes = ThemeCodebook.of(dictionary, spool, resources)
    return Job(dictionary, themes, codebook_of(spool, resources, given), len(given or ()))


def report_contents(
    dictionary: Dictionary,
    themed: Dictionary,
    given: Sequence[Definition] | None,
    documents: Documents,
    spool: Spool,
    resources: Resources,
    also_wanted: Sequence[str] = (),
) -> Contents:
    """On another axis than praise and complaint, there are only themes."""
    if dictionary._is_sentiment:
        job, pairs = (
            finding_job(themed, given, spool, resources),
            pairs_of(dictionary, spool, resources),
        )
    else:
        job, pairs = Job(themed, ThemeCodebook.of(themed, spool, resources)), []
    analysis = replace(job, sampled=sampled_cells).run(spool, resources)
    entries, explained = listed_entries(dictionary)
    wanted = {entry.term for entry in entries[:explained]}.union(also_wanted)
    passages = sample_passages(job.themes, wanted, spool, resources)
    return contents_of(dictionary, analysis, pairs, passages, documents, spool, resources.progress)
