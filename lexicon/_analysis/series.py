"""A finding's or a theme's shares group by group, in one shape for all views."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, Self

from lexicon._analysis.analysis import Analysis, Cell, Differs, Movement, Trend
from lexicon._base.percentages import told_apart
from lexicon._base.significance import share_interval

_SPIKES_NAMED = 4


class Point(NamedTuple):
    group: str
    size: int
    documents: int
    share: float
    low: float
    high: float
    differs: Differs | None

    @classmethod
    def empty(cls, group: str, size: int) -> Self:
        return cls(group, size, 0, 0, 0, round(float(share_interval(0, size)[1]), 4), None)


class Series(NamedTuple):
    cell: Cell
    documents: int
    share: float  # Of all documents.
    movement: Movement | None
    points: list[Point]

    @property
    def trend(self) -> Trend | None:
        return self.movement.trend if self.movement else None

    def course(self) -> str:
        """Such as "rising, from 2% to 12%", or "a spike in 2024-10"; or nothing."""
        if not self.movement:
            return ""
        trend, periods, shares, spikes = self.movement
        line = "{}, from {} to {} along the fitted line ({} to {})"
        said = [line.format(trend, *told_apart(*shares), *periods)] * bool(trend)
        if spikes:
            parts = (
                [p for p in self.points if (p.group in spikes) == way] for way in (True, False)
            )
            within, outside = told_apart(
                *(sum(p.share * p.size for p in part) / sum(p.size for p in part) for part in parts)
            )
            named = ", ".join(spikes[:_SPIKES_NAMED])
            named += f" and {len(spikes) - _SPIKES_NAMED} more" * (len(spikes) > _SPIKES_NAMED)
            kind = "a spike" if len(spikes) == 1 else "spikes"
            said.append(f"{kind} in {named}, at {within} against {outside} at other times")
        return "; ".join(said)


def finding_series(analysis: Analysis) -> Iterator[Series]:
    by_finding = groupby(
        analysis.findings_by_group, key=lambda r: (r.finding, r.polarity, r.status)
    )
    for whole, (_, rows) in zip(analysis.findings, by_finding, strict=False):
        points = [
            Point(
                r.group or "",
                analysis.sizes[r.group or ""],
                r.documents,
                r.share,
                r.ci_low,
                r.ci_high,
                r.differs,
            )
            for r in rows
            if r.group not in analysis.stray_periods
        ]
        if analysis.period and len(points) < len(analysis.sizes) - len(analysis.stray_periods):
            told, usual = (
                {p.group: p for p in points},
                analysis.sizes.keys() - analysis.stray_periods,
            )
            points = [told.get(g) or Point.empty(g, analysis.sizes[g]) for g in sorted(usual)]
        if whole.documents:
            cell = Cell("finding", whole.finding, whole.polarity)
            yield Series(cell, whole.documents, whole.share, analysis.movements.get(cell), points)


def theme_series(analysis: Analysis) -> Iterator[Series]:
    """Of the complaints."""
    by_theme = groupby(analysis.themes_by_group, key=lambda row: row.theme)
    for whole, (_, rows) in zip(analysis.themes, by_theme, strict=False):
        points = [
            Point(
                r.group or "",
                analysis.sizes[r.group or ""],
                r.negative,
                r.complaint_share or 0,
                r.ci_low or 0,
                r.ci_high or 0,
                r.differs,
            )
            for r in rows
            if r.group not in analysis.stray_periods
        ]
        cell = Cell("theme", whole.theme, "negative")
        yield Series(
            cell, whole.negative, analysis.shares[cell], analysis.movements.get(cell), points
        )
