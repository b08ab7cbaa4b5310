"""From a spool and its codebooks to an analysis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from tempfile import TemporaryFile

from lexicon._dictionary.dictionary import Dictionary
from lexicon._findings.analysis import Analysis, Cell
from lexicon._findings.counting.chunks import Counting
from lexicon._findings.counting.hits import SIDES, Subjects
from lexicon._findings.counting.impact import RATING_STEPS, Regression
from lexicon._findings.counting.totals import Totals
from lexicon._findings.evidence.picks import Limits, Picks
from lexicon._findings.evidence.quoting import Quotation, Quoter
from lexicon._findings.grouping.codebook import REJECTED, Codebook
from lexicon._findings.rows import Rows
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._output.tables import Write
from lexicon._spool.spool import Resources, Spool

_SAMPLED_IN_ALL, _LEAST_SAMPLE, _SAMPLE_OF_A_GROUP = 1_000_000, 50, 10


@dataclass(frozen=True)
class Job:
    dictionary: Dictionary
    themes: ThemeCodebook
    findings: Codebook | None = None
    given: int = 0  # So many of the findings are the user's.
    evidence: Write | None = None
    assignments: Write | None = None
    # Picks the counts that are to have a sample of their documents, with its size.
    sampled: Callable[[Analysis], Mapping[Cell, int]] | None = None

    def _cells(self, spool: Spool) -> dict[Cell, int]:
        """Each count's number."""
        definitions = self.findings.definitions if self.findings else []
        subjects = [
            Cell("finding", d.name * (d.status != REJECTED), d.polarity) for d in definitions
        ]
        subjects += [Cell("theme", name, side) for name in self.themes.names for side in SIDES]
        groups = [None, *(spool.groups.names if spool.groups else ())]
        cells = (Cell(*subject[:3], group) for group in groups for subject in subjects)
        return {cell: number for number, cell in enumerate(cells)}

    def run(self, spool: Spool, resources: Resources) -> Analysis:
        groups, quoter, cells = spool.groups, Quoter.of(spool, resources), self._cells(spool)
        definitions = self.findings.definitions if self.findings else []
        subjects = Subjects(len(definitions), len(self.themes.names))
        sizes = max(_LEAST_SAMPLE, _SAMPLED_IN_ALL // max(subjects.size, 1)), _SAMPLE_OF_A_GROUP
        limits = Limits(subjects.size, *(sizes if self.sampled else (0, 0)))
        ratings, lists = (
            spool.ratings if self.findings else None,
            (bool(self.evidence), bool(self.assignments)),
        )
        counting = Counting(quoter, self.themes, self.findings, groups, ratings, limits, *lists)

        def quoted(picks: Picks, wanted: Mapping[Cell, int]) -> dict[Cell, list[Quotation]]:
            numbers = {cells[cell]: cell for cell in wanted if cell in cells}
            found = quoter.quotations(
                picks.of_cells({n: wanted[cell] for n, cell in numbers.items()})
            )
            return {numbers[number]: quotations for number, quotations in found.items()}

        with (
            TemporaryFile(dir=spool.workspace.folder) as draft,
            resources.progress.bar("Counting", len(spool.names), "chunk") as advance,
        ):
            totals = Totals(
                max(len(groups.names) if groups else 0, 1), subjects, limits, Regression(draft)
            )
            for counted in resources.runner.map(counting, range(len(spool.names))):
                totals.add(counted)
                if self.evidence:
                    self.evidence(counted.evidence)
                if self.assignments:
                    self.assignments(counted.assignments)
                advance(1)
            examples = {
                cell: found[0]
                for cell, found in quoted(totals.best, dict.fromkeys(cells, 1)).items()
            }
            rows = Rows(totals, groups if groups and groups.names else None, examples)
            findings, findings_by_group = rows.findings(definitions, self.themes.names, self.given)
        themes, themes_by_group = rows.themes(self.dictionary, self.themes.names)
        tallies = dict(zip(SIDES[::2], totals.opinions[::2].tolist(), strict=True))
        rated, counts = int(totals.rated[:, -1].sum()), totals.sizes.sum(axis=1).tolist()
        analysis = Analysis(
            documents=sum(counts),
            findings=findings,
            themes=themes,
            examples=examples,
            samples={},
            opinions={side: sum(both) for side, both in tallies.items()},
            unjoined={side: both[1] for side, both in tallies.items()},
            sides=self.dictionary._sides,
            mean_rating=int(totals.ratings[:, -1].sum()) / rated / RATING_STEPS if rated else None,
            column=groups.column if groups else None,
            period=groups.period if groups else None,
            sizes={g: n for g, n in zip(groups.names if groups else (), counts, strict=False) if n},
            findings_by_group=findings_by_group,
            themes_by_group=themes_by_group,
            group_terms=[*rows.group_terms(self.themes.index)],
            movements=rows.movements,
            stray_periods=rows.stray_periods(),
        )
        if self.sampled:
            return analysis._replace(samples=quoted(totals.sampled, self.sampled(analysis)))
        return analysis
