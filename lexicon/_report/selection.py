"""Which of an analysis's counts a report shows, and how many passages it holds of each."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lexicon._analysis.analysis import Analysis, Cell
from lexicon._analysis.series import Series, finding_series, theme_series

LEADING = 10  # Findings of each side on the first screen.
PASSAGES_OF_A_COUNT, _OF_A_GROUP, _IN_A_WORKBOOK = 50, 10, 50_000
_MOST_FINDINGS, _MOST_GROUPS, _MOST_POINTS, _FEWEST_CHARTS = 24, 24, 5000, 4


class Compared(NamedTuple):
    findings: list[Series]
    themes: list[Series]
    groups: list[str]


def compared(analysis: Analysis) -> Compared:
    """The findings that rise, fall or differ, and the biggest complaints; and every theme."""
    every, themes = [*finding_series(analysis)], [*theme_series(analysis)]
    moving = [s for s in every if s.trend] + [s for s in every if any(p.differs for p in s.points)]
    largest = [series for series in every if series.cell.side == "negative"][:LEADING]
    order = (
        [*moving[: _MOST_FINDINGS - LEADING], *largest] if analysis.period else [*largest, *moving]
    )
    findings, groups = [*{s.cell: s for s in order}.values()][:_MOST_FINDINGS], [*analysis.sizes]
    if not analysis.period:
        differing = Counter(p.group for s in findings + themes for p in s.points if p.differs)
        groups.sort(key=lambda group: (not differing[group], -analysis.sizes[group]))
        del groups[_MOST_GROUPS:]
    room = max(_MOST_POINTS // max(len(groups), 1), _FEWEST_CHARTS)
    return Compared(findings[: max(room // 2, room - len(themes))], themes[:room], groups)


def _evidence_of_each(analysis: Analysis) -> int:
    """The most that lets all findings together fit a workbook."""
    counts = np.sort([finding.documents for finding in analysis.findings])
    fitting = (_IN_A_WORKBOOK - (counts.cumsum() - counts)) // np.arange(len(counts), 0, -1)
    return max(int(fitting[counts > fitting][:1].min(initial=_IN_A_WORKBOOK)), PASSAGES_OF_A_COUNT)


def sampled_cells(analysis: Analysis) -> dict[Cell, int]:
    size, (findings, themes, groups) = _evidence_of_each(analysis), compared(analysis)
    cells = {Cell("finding", each.finding, each.polarity): size for each in analysis.findings}
    for theme in analysis.themes:
        cells |= {Cell("theme", theme.theme, side): PASSAGES_OF_A_COUNT for side in analysis.sides}
    return cells | {
        s.cell._replace(group=g): _OF_A_GROUP for s in findings + themes for g in groups
    }
