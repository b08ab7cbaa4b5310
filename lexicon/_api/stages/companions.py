"""What a build writes beside its dictionary. A plain build is spared these imports."""

from functools import partial
from pathlib import Path

from lexicon._api.stages.analysis import report_contents, theme_analysis
from lexicon._corpus.documents import Documents
from lexicon._dictionary.dictionary import Dictionary
from lexicon._findings.analysis import Analysis
from lexicon._findings.grouping.codebook import read_codebook
from lexicon._findings.pairs import PAIR_COLUMNS, pairs_of
from lexicon._output.edits import has_added_columns, keep_edits
from lexicon._output.tables import table_of, write_table
from lexicon._report.report import page_of
from lexicon._report.result import Report, check_report_name
from lexicon._spool.spool import Resources, Spool


class Companions:
    def __init__(
        self, report: Path | None, pairs: Path | None, groups: Path | None, codebook: Path | None
    ) -> None:
        self._report, self._pairs, self._groups = report, pairs, groups
        self._definitions = read_codebook(codebook) if codebook else None
        check_report_name(report)

    def keep_edits(self, force: bool, is_carried: bool) -> None:
        keep_edits(
            self._report,
            force or is_carried,
            cure="pass it as `overrides` to keep its corrections, ",
        )
        keep_edits(self._groups, force)
        keep_edits(self._pairs, force, partial(has_added_columns, last=PAIR_COLUMNS[-1]))

    def write(
        self,
        dictionary: Dictionary,
        documents: Documents,
        inputs: list[Path],
        spool: Spool,
        resources: Resources,
    ) -> Analysis | None:
        analysis, progress = None, resources.progress
        if self._pairs:
            write_table(self._pairs, table_of(pairs_of(dictionary, spool, resources), PAIR_COLUMNS))
            progress.note(f"Wrote {self._pairs}")
        if self._report:
            contents = report_contents(
                dictionary, dictionary, self._definitions, documents, spool, resources
            )
            Report(page_of(contents), contents, inputs).save(self._report, force=True)
            analysis = contents.analysis
            progress.note(f"Wrote {self._report}")
        elif spool.groups:
            analysis = theme_analysis(dictionary, spool, resources)
        if self._groups and analysis:
            write_table(self._groups, analysis.group_table())
            progress.note(f"Wrote {self._groups}")
        return analysis
