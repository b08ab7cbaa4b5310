"""From a spool and its codebooks to an analysis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from tempfile import TemporaryFile

from lexicon._analysis.analysis import Analysis, Cell
from lexicon._analysis.counting.chunks import MISSES, Counting
from lexicon._analysis.counting.hits import THEME_SIDES, Subjects
from lexicon._analysis.counting.impact import RATING_STEPS, Regression
from lexicon._analysis.counting.totals import Totals, Weighting
from lexicon._analysis.evidence.picks import Limits, Picks
from lexicon._analysis.evidence.quoting import Quotation, Quoter
from lexicon._analysis.rows import Rows
from lexicon._grouping.codebook import REJECTED
from lexicon._grouping.matching import Matcher
from lexicon._grouping.said import Themer
from lexicon._grouping.term_themes import TermThemes
from lexicon._output.tables import Write
from lexicon._spool.spool import Resources, Spool
from lexicon._statements.opinions import Kind

_SAMPLED_IN_ALL, _LEAST_SAMPLE, _SAMPLE_OF_A_GROUP = 1_000_000, 50, 10


def _rating_unit(ratings: set[float]) -> str:
    return "%" if ratings <= {0, 0.5, 1} else "stars" if max(ratings) <= 5 else "points"


@dataclass(frozen=True)
class Job:
    themes: Themer
    matcher: Matcher
    terms: TermThemes | None  # A dictionary's.
    sides: dict[str, str]
    checksum: str = ""  # Of the documents.
    evidence: Write | None = None
    assignments: Write | None = None
    counts_themes: bool = True
    # Picks the counts that are to have a sample of their documents, with its size.
    sampled: Callable[[Analysis], Mapping[Cell, int]] | None = None

    def _theme_terms(self) -> dict[str, str]:
        """Each theme's name, with its typical words. A codebook's findings may name more."""
        found = dict(zip(self.themes.names, self.themes.terms, strict=True))
        known = {name.casefold() for name in found}
        others = {d.theme.casefold(): d.theme for d in self.matcher.definitions if d.theme}
        return found | {name: "" for folded, name in others.items() if folded not in known}

    def run(self, spool: Spool, resources: Resources) -> Analysis:
        groups, quoter = spool.groups, Quoter.of(spool, resources)
        themes = self._theme_terms() if self.counts_themes else {}
        definitions = self.matcher.definitions
        subjects = Subjects(len(definitions), len(themes))
        sizes = max(_LEAST_SAMPLE, _SAMPLED_IN_ALL // max(subjects.size, 1)), _SAMPLE_OF_A_GROUP
        limits = Limits(subjects.size, *(sizes if self.sampled else (0, 0)))
        ratings, lists = (
            spool.ratings if definitions else None,
            (bool(self.evidence), bool(self.assignments)),
        )
        counting = Counting(
            quoter,
            self.themes,
            [*themes],
            self.matcher,
            self.terms,
            groups,
            ratings,
            limits,
            *lists,
            spool.has_questions,
        )
        cells = [Cell("finding", d.name * (d.status != REJECTED), d.polarity) for d in definitions]
        cells += [Cell("theme", name, side) for name in themes for side in THEME_SIDES]
        group_names = [None, *(groups.names if groups else ())]

        def cell_of(number: int) -> Cell:
            return Cell(*cells[number % len(cells)][:3], group_names[number // len(cells)])

        def quoted(picks: Picks, count: Callable[[Cell], int]) -> dict[Cell, list[Quotation]]:
            found = quoter.quotations(picks.of_cells(lambda number: count(cell_of(number))))
            return {cell_of(number): quotations for number, quotations in found.items()}

        with (
            TemporaryFile(dir=spool.workspace.folder) as draft,
            resources.progress.bar("Counting", len(spool.names), "chunk") as advance,
        ):
            totals = Totals(Weighting.of(spool), subjects, limits, Regression(draft))
            for counted in resources.runner.map(counting, range(len(spool.names))):
                totals.add(counted)
                if self.evidence:
                    self.evidence(counted.evidence)
                if self.assignments:
                    self.assignments(counted.assignments)
                advance(1)
            examples = {cell: found[0] for cell, found in quoted(totals.best, lambda _: 1).items()}
            rows = Rows(totals, groups if groups and groups.names else None, examples)
            findings, findings_by_group = rows.findings(self.matcher, self.checksum)
        whole_themes, themes_by_group = rows.themes(themes)
        by_side = {"negative": [Kind.COMPLAINT, Kind.REQUEST], "positive": [Kind.PRAISE]}
        rated, counts = float(totals.rated[:, -1].sum()), totals.documents.tolist()
        analysis = Analysis(
            documents=sum(counts),
            findings=findings,
            themes=whole_themes,
            examples=examples,
            samples={},
            missed={},
            statements={side: int(totals.kinds[:, kinds].sum()) for side, kinds in by_side.items()},
            unjoined={side: int(totals.kinds[-1, kinds].sum()) for side, kinds in by_side.items()},
            sides=self.sides,
            mean_rating=float(totals.ratings[:, -1].sum()) / rated / RATING_STEPS
            if rated
            else None,
            rating_unit=_rating_unit({*(spool.ratings or {}).values()}),
            column=groups.column if groups else None,
            period=groups.period if groups else None,
            sizes={g: n for g, n in zip(groups.names if groups else (), counts, strict=False) if n},
            findings_by_group=findings_by_group,
            themes_by_group=themes_by_group,
            group_terms=[*rows.group_terms(self.terms.index)] if self.terms else [],
            movements=rows.movements,
            stray_periods=rows.stray_periods(),
            shares=dict(
                zip(
                    cells,
                    (totals.whole[0] / max(totals.whole[1], 1e-9)).round(4).tolist(),
                    strict=True,
                )
            ),
            effective_size=totals.whole[1] if totals.weighting.is_weighted else None,
        )
        if not self.sampled:
            return analysis
        wanted = self.sampled(analysis)
        samples = quoted(totals.sampled, lambda cell: wanted.get(cell, 0))
        return analysis._replace(samples=samples, missed=quoted(totals.missed, lambda _: MISSES))
