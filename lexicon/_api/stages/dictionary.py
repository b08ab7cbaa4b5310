"""The stages from a clean spool to a dictionary, as several commands need them."""

from lexicon._base.build_settings import BuildSettings
from lexicon._dictionary.dictionary import Dictionary
from lexicon._findings.themes.naming import themes_of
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
