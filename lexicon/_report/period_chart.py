"""A share period by period, as SVG."""

import math
from collections.abc import Iterator

from lexicon._analysis.series import Point, Series
from lexicon._analysis.trends import THIN
from lexicon._base.percentages import percent, told_apart
from lexicon._corpus.values.dates import start_of
from lexicon._output.markup import escaped
from lexicon._report.writing import leads_to

_LEFT, _RIGHT, _TOP, _BOTTOM, _SIZES_END = 52, 326, 16, 116, 152
_ALL_LABELLED, _LABEL_WIDTH, _NAMED_IN_A_CAPTION = 12, 7, 3


def caption(series: Series) -> str:
    marked = [point for point in series.points if point.differs]
    said = series.course() or "; ".join(
        "{} in {}, at {} against {} overall".format(
            p.differs, p.group, *told_apart(p.share, series.share)
        )
        for p in sorted(marked, key=lambda p: -abs(p.share - series.share))[:_NAMED_IN_A_CAPTION]
    )
    more = len(marked) - _NAMED_IN_A_CAPTION
    said += f"; and {more} more, ringed" * (more > 0 and not series.movement)
    return f"{said[:1].upper()}{said[1:]}." if said else "No change beyond chance."


def _step(top: float) -> float:
    """Between ticks: 1, 2 or 5 of some power of ten."""
    power = 10.0 ** math.floor(math.log10(top / 4))
    return next(power * factor for factor in (1, 2, 5, 10) if 4 * power * factor >= top)


class _Chart:
    def __init__(self, series: Series) -> None:
        self.series, self.points = series, series.points
        # Where all periods are thin, they are all that there is to draw.
        self.sound = [point for point in self.points if point.size >= THIN] or self.points
        highest = max(*(point.high for point in self.sound), series.share, 0.02)
        self.step = _step(highest)
        self.top = self.step * math.ceil(highest / self.step - 1e-9)
        days = {point.group: start_of(point.group).toordinal() for point in self.points}
        first, span = min(days.values()), max(max(days.values()) - min(days.values()), 1)
        self.x = {
            g: round(_LEFT + (_RIGHT - _LEFT) * (day - first) / span, 1) for g, day in days.items()
        }

    def y(self, share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(share / self.top, 1), 1)

    def _spaced(self, points: list[Point], room: float) -> list[Point]:
        """The last, and as many before it as have room for a label."""
        kept: list[Point] = []
        for point in reversed(points):
            if not kept or self.x[kept[-1].group] - self.x[point.group] >= room:
                kept.append(point)
        if kept and kept[-1] is not points[0] and len(kept) > 1:
            kept[-1] = points[0]
        return kept

    def axes(self) -> Iterator[str]:
        for tick in range(round(self.top / self.step) + 1):
            y = self.y(tick * self.step)
            yield f'<path class="grid" d="M{_LEFT - 10} {y}H{_RIGHT + 10}"/>'
            yield (
                f'<text class="end" x="{_LEFT - 14}" y="{y + 3}">{100 * tick * self.step:g}%</text>'
            )
        yield f'<path class="whole" d="M{_LEFT - 10} {self.y(self.series.share)}H{_RIGHT + 10}"/>'
        for point in self._spaced(self.points, _LABEL_WIDTH * len(self.points[0].group) + 4):
            x = self.x[point.group]
            yield f'<path class="axis" d="M{x} {_SIZES_END}v4"/>'
            yield f'<text x="{x}" y="{_SIZES_END + 15}">{point.group}</text>'

    def sizes(self) -> Iterator[str]:
        largest = max(point.size for point in self.points)
        width = min(12, max(0.7 * (_RIGHT - _LEFT) / len(self.points), 0.5))
        bars = (
            f"M{self.x[p.group]} {_SIZES_END}v{-max(16 * p.size / largest, 0.5):.1f}"
            for p in self.points
        )
        yield f'<path class="sizes" stroke-width="{width:.1f}" d="{"".join(bars)}"/>'
        yield f'<text class="end" x="{_LEFT - 14}" y="{_SIZES_END - 2}">size</text>'
        for p in self._spaced(self.points, 6 * len(f"{largest:,}") + 4):
            yield (
                f'<text class="small" x="{self.x[p.group]}" y="{_SIZES_END - 19}">{p.size:,}</text>'
            )

    def line(self) -> Iterator[str]:
        shares, lows, highs = (
            [f"{self.x[p.group]},{self.y(getattr(p, figure))}" for p in self.sound]
            for figure in ("share", "low", "high")
        )
        yield f'<polygon points="{" ".join(highs + lows[::-1])}"/>'
        yield f'<polyline points="{" ".join(shares)}"/>'
        for p in self._spaced(self.sound, 34 if len(self.sound) <= _ALL_LABELLED else 50):
            yield (
                f'<text class="value" x="{self.x[p.group]}" y="{self.y(p.share) - 7}">'
                f"{percent(p.share)}</text>"
            )
        for p in self.points:
            kind = (
                "thin"
                if p.size < THIN
                else "differs"
                if p.differs and not self.series.trend
                else "sound"
            )
            yield (
                f'<circle class="{kind}" cx="{self.x[p.group]}" cy="{self.y(p.share)}" r="3" '
                f"{leads_to(self.series.cell._replace(group=p.group))}><title>{p.group}: "
                f"{percent(p.share)}; {p.documents:,} of {p.size:,}</title></circle>"
            )


def period_chart(series: Series) -> str:
    chart = _Chart(series)
    return (
        f'<svg class="periods {series.cell.side}" viewBox="0 0 360 172" role="img" '
        f'aria-label="{escaped(series.cell.name)} by period. Its heading opens the figures.">'
        f"{''.join([*chart.axes(), *chart.sizes(), *chart.line()])}</svg>"
    )
