"""The stages from a spool to findings, themes and a report."""

from collections.abc import Sequence
from dataclasses import replace

from lexicon._analysis.analysis import Analysis
from lexicon._analysis.job import Job
from lexicon._analysis.pairs import Pair, pairs_of
from lexicon._analysis.passages import Passages, sample_passages
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._grouping.codebook import Codebook
from lexicon._grouping.corpus_themes import CorpusThemes, with_themes
from lexicon._grouping.defining import codebook_of
from lexicon._grouping.matching import Matcher
from lexicon._grouping.said import Themer
from lexicon._grouping.sample import sample_of
from lexicon._grouping.space import Space
from lexicon._grouping.term_themes import TermThemes
from lexicon._report.contents import Contents, contents_of, listed_entries
from lexicon._report.selection import sampled_cells
from lexicon._spool.spool import Resources, Spool


def analysis_job(
    dictionary: Dictionary | None,
    given: Codebook | None,
    spool: Spool,
    resources: Resources,
    theme_count: int | None = None,
    needs_findings: bool = True,
    framed: Themer | None = None,
) -> Job:
    """The themes are the frame's, or else the dictionary's if it has any. On another axis than
    praise and complaint, there are no findings."""
    terms = None if dictionary is None else TermThemes.of(dictionary, spool, resources)
    sides, model = (dictionary or Dictionary([]))._sides, resources.model
    given_themes = framed or (terms if terms and terms.names else None)
    nothing = Matcher([], Space(), model)
    if given_themes and not (needs_findings and (not terms or terms.is_sentiment)):
        return Job(given_themes, nothing, terms, sides)
    sample = sample_of(spool, resources, given_themes)
    themes = given_themes or CorpusThemes.of(sample, theme_count)
    if terms and not terms.is_sentiment:
        return Job(themes, nothing, terms, sides)
    book = codebook_of(sample, given, model)
    matcher = Matcher(book.definitions, book.space, model, len(given.definitions) if given else 0)
    own = sample.given_themes
    if isinstance(themes, CorpusThemes):
        own = themes.clusters.nearest(sample.every.vectors)[0]
    elif framed:  # The frame's names replace any that a codebook has.
        book = book._replace(
            definitions=[
                d._replace(theme=d.theme * (d.theme in framed.names)) for d in book.definitions
            ]
        )
    themed = with_themes(
        book.definitions, matcher.match(sample.points), own[sample.topics], themes.names
    )
    return Job(themes, replace(matcher, definitions=themed), terms, sides, sample.checksum)


def report_contents(
    dictionary: Dictionary,
    given: Codebook | None,
    documents: Documents,
    spool: Spool,
    resources: Resources,
    also_wanted: Sequence[str] = (),
    pairs: list[Pair] | None = None,
    framed: Themer | None = None,
) -> Contents:
    job = analysis_job(dictionary, given, spool, resources, framed=framed)
    assert job.terms
    if pairs is None or not dictionary._is_sentiment:
        pairs = (
            pairs_of(dictionary, job.terms, spool, resources) if dictionary._is_sentiment else []
        )
    analysis = replace(job, sampled=sampled_cells).run(spool, resources)
    entries, explained = listed_entries(dictionary, also_wanted)
    wanted = {entry.term for entry in entries[:explained]}.union(also_wanted)
    passages = sample_passages(job.terms, wanted, spool, resources)
    return contents_of(
        dictionary,
        (entries, explained),
        analysis,
        pairs,
        passages,
        documents,
        given.path if given else None,
        spool,
        resources.progress,
    )


def findings_contents(
    analysis: Analysis,
    dictionary: Dictionary | None,
    given: Codebook | None,
    documents: Documents,
    spool: Spool,
) -> Contents:
    """Of a report without terms."""
    record = {"corpus": dictionary.record.get("corpus", {})} if dictionary else {}
    empty, book = Dictionary([], record), given.path if given else None
    return contents_of(
        empty, ([], 0), analysis, [], Passages({}, {}), documents, book, spool, Progress()
    )
