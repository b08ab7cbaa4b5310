"""What a build writes beside its dictionary. A plain build is spared these imports."""

from collections.abc import Sequence
from pathlib import Path

from lexicon._analysis.analysis import Analysis
from lexicon._analysis.pairs import PAIR_COLUMNS, pairs_of
from lexicon._api.stages.analysis import analysis_job, report_contents
from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._grouping.categories.results import CategoryTerm
from lexicon._grouping.codebook import read_codebook
from lexicon._grouping.said import Themer
from lexicon._grouping.term_themes import TermThemes
from lexicon._output.tables import table_of, write_table
from lexicon._report.report import page_of
from lexicon._report.result import Report, check_report_name
from lexicon._spool.spool import Resources, Spool


class Companions:
    def __init__(
        self,
        report: Path | None,
        pairs: Path | None,
        groups: Path | None,
        codebook: Path | None,
        list_encoding: str | None,
    ) -> None:
        self._report, self._pairs, self._groups = report, pairs, groups
        self._codebook = read_codebook(codebook, list_encoding) if codebook else None
        check_report_name(report)

    def write(
        self,
        dictionary: Dictionary,
        documents: Documents,
        inputs: list[Path],
        spool: Spool,
        resources: Resources,
        framed: Themer | None,
        category_terms: Sequence[CategoryTerm],
    ) -> Analysis | None:
        analysis, pairs = None, None
        if self._pairs:
            pairs = pairs_of(
                dictionary, TermThemes.of(dictionary, spool, resources), spool, resources
            )
            write_table(self._pairs, table_of(pairs, PAIR_COLUMNS))
        if self._report:
            contents = report_contents(
                dictionary,
                self._codebook,
                documents,
                spool,
                resources,
                [each.term for each in category_terms],
                pairs,
                framed,
            )._replace(category_terms=category_terms)
            Report(page_of(contents), contents, inputs).save(self._report, force=True)
            analysis = contents.analysis
        elif spool.groups:
            job = analysis_job(dictionary, None, spool, resources, None, False, framed)
            analysis = job.run(spool, resources)._replace(findings=[], findings_by_group=[])
        if self._groups and analysis:
            write_table(self._groups, analysis.group_table())
        return analysis
