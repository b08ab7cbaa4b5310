"""A finding's or a theme's shares group by group, in one shape for all views."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lexicon._base.percentages import told_apart
from lexicon._findings.analysis import Analysis, Cell, Differs, Trend

THIN = 30  # A period with fewer documents tells little.


class Point(NamedTuple):
    group: str
    size: int
    documents: int
    share: float
    low: float
    high: float
    differs: Differs | None


class Series(NamedTuple):
    cell: Cell
    documents: int
    share: float  # Of all documents.
    trend: Trend | None
    points: list[Point]

    def course(self) -> str:
        """Such as "rising, from 2% to 12%": between its first and last periods that are not thin,
        or its first and last thirds where chance has put those two out of line."""
        points = [point for point in self.points if point.size >= THIN]
        if not self.trend:
            return ""
        sign, third = 1 if self.trend == "rising" else -1, -(-len(self.points) // 3)
        ends = [
            sum(p.documents for p in part) / sum(p.size for p in part)
            for part in (self.points[:third], self.points[-third:])
        ]
        if (
            len(points) > 1
            and sign * (points[-1].share - points[0].share) >= sign * (ends[1] - ends[0]) / 2 > 0
        ):
            ends, when = [points[0].share, points[-1].share], (points[0].group, points[-1].group)
            return "{}, from {} to {} ({} to {})".format(self.trend, *told_apart(*ends), *when)
        return "{}, from {} to {} (the first third of the periods, and the last)".format(
            self.trend, *told_apart(*ends)
        )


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
        ]
        if whole.documents:
            cell = Cell("finding", whole.finding, whole.polarity)
            yield Series(cell, whole.documents, whole.share, whole.trend, points)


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
        ]
        cell, share = Cell("theme", whole.theme, "negative"), whole.negative / analysis.documents
        yield Series(cell, whole.negative, round(share, 4), whole.trend, points)
