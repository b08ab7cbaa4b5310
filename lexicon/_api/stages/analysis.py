"""The stages from a dictionary and its spool to findings, themes and a report."""

from collections.abc import Sequence
from dataclasses import replace

from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._findings.analysis import Analysis
from lexicon._findings.discovering import codebook_of
from lexicon._findings.grouping.codebook import Definition
from lexicon._findings.job import Job
from lexicon._findings.pairs import pairs_of
from lexicon._findings.passages import sample_passages
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._output.tables import Write
from lexicon._report.contents import Contents, contents_of, listed_entries
from lexicon._report.selection import sampled_cells
from lexicon._spool.spool import Resources, Spool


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
