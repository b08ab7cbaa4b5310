"""What a build writes beside its dictionary. A plain build is spared these imports."""

from pathlib import Path

from lexicon._api.stages.analysis import report_contents, theme_analysis
from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._findings.analysis import Analysis
from lexicon._findings.grouping.codebook import read_codebook
from lexicon._findings.pairs import PAIR_COLUMNS, pairs_of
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
        self._definitions = read_codebook(codebook, list_encoding) if codebook else None
        check_report_name(report)

    def write(
        self,
        dictionary: Dictionary,
        documents: Documents,
        inputs: list[Path],
        spool: Spool,
        resources: Resources,
    ) -> Analysis | None:
        analysis = None
        if self._pairs:
            write_table(self._pairs, table_of(pairs_of(dictionary, spool, resources), PAIR_COLUMNS))
        if self._report:
            contents = report_contents(
                dictionary, dictionary, self._definitions, documents, spool, resources
            )
            Report(page_of(contents), contents, inputs).save(self._report, force=True)
            analysis = contents.analysis
        elif spool.groups:
            analysis = theme_analysis(dictionary, spool, resources)
        if self._groups and analysis:
            write_table(self._groups, analysis.group_table())
        return analysis
