"""The stages from a clean spool to a dictionary, as several commands need them."""

from functools import partial

from lexicon._base.build_settings import BuildSettings
from lexicon._dictionary.dictionary import Dictionary
from lexicon._grouping.term_themes import ExcerptThemes, themes_of_terms
from lexicon._running.runner import meanwhile
from lexicon._spool.spool import Reading, Resources, Spool
from lexicon._terms.curation import Curation
from lexicon._terms.job import Build, TooFewDocumentsError


def themed_dictionary(job: Build, spool: Spool, resources: Resources) -> Dictionary:
    begun = job.begin(spool, resources)
    clustering = partial(ExcerptThemes.of, begun.tagged.said, job.settings.themes, resources.model)
    themes = meanwhile(clustering, resources.runner.threads)
    vocabulary = job.finish(begun, spool, resources)
    return vocabulary.dictionary(themes_of_terms(vocabulary, themes()))


def plain_dictionary(
    reading: Reading, settings: BuildSettings, spool: Spool, resources: Resources
) -> Dictionary:
    """Without themes. It is empty where no term recurs."""
    try:
        return Build(reading, settings, Curation([], {})).run(spool, resources).dictionary()
    except TooFewDocumentsError:
        return Dictionary([])
