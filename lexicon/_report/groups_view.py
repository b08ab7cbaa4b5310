"""Findings and themes by group or by period, as HTML."""

from collections.abc import Iterator
from itertools import groupby, islice

from lexicon._analysis.series import Point, Series
from lexicon._analysis.trends import THIN
from lexicon._base.percentages import percent, told_apart
from lexicon._output.markup import escaped
from lexicon._report.contents import Contents
from lexicon._report.findings_view import ARROWS, bar, interval
from lexicon._report.period_chart import caption, period_chart
from lexicon._report.selection import compared
from lexicon._report.writing import leads_to

_SIDE_BY_SIDE, _GROUPS_WITH_TERMS, _TERMS_OF_EACH = 6, 20, 5


def _shown_shares(series: Series, points: list[Point]) -> list[str]:
    """The whole's and the points', with the decimals that the closest marked difference needs."""
    apart = (told_apart(p.share, series.share) for p in series.points if p.differs)
    decimals = max((len(both[0][:-1].partition(".")[2]) for both in apart), default=0)
    return [percent(share, decimals) for share in (series.share, *(p.share for p in points))]


def _heading(contents: Contents, series: Series) -> str:
    return contents.writing.cell_opener(series.cell) + " <small>praise</small>" * (
        series.cell.side == "positive"
    )


def _row(contents: Contents, series: Series, groups: list[str], widest: float) -> str:
    by_group = {point.group: point for point in series.points}
    whole, *shares = _shown_shares(
        series,
        points := [by_group.get(g) or Point.empty(g, contents.analysis.sizes[g]) for g in groups],
    )
    cells = (
        f'<td class="{p.differs or ""}" data-name="{escaped(p.group)}">'
        f'<button class="count" {leads_to(series.cell._replace(group=p.group))}><b>{share}</b> '
        f"<small><u>{p.documents:,}</u></small></button>"
        f"{bar(series.cell.side, p.share, p.low, p.high, widest)}<small>"
        f"{interval(p.low, p.high, len(share[:-1].partition('.')[2]))}</small>"
        f"{f' <em>{ARROWS[p.differs]} {p.differs}</em>' if p.differs else ''}</td>"
        for p, share in zip(points, shares, strict=True)
    )
    return (
        f'<tr><th scope="row">{_heading(contents, series)}</th>'
        f'<td data-name="All"><button class="count" {leads_to(series.cell)}>{whole}</button></td>'
        f"{''.join(cells)}</tr>"
    )


def _tables(contents: Contents, every: list[Series], groups: list[str]) -> Iterator[str]:
    """Of a few groups each, so that they fit on paper."""
    kind, sizes = every[0].cell.kind.capitalize(), contents.analysis.sizes
    widest = max((p.high for s in every for p in s.points if p.group in groups), default=0) or 1
    width = -(-len(groups) // -(-len(groups) // _SIDE_BY_SIDE))
    for first in range(0, len(groups), width):
        own = groups[first : first + width]
        head = "".join(
            f'<th scope="col">{contents.writing.name(g)}<br><small>{sizes[g]:,} '
            f"document{'s' * (sizes[g] != 1)}</small></th>"
            for g in own
        )
        yield (
            f'<div class="wide-table" tabindex="0" role="group" aria-label="{kind}s by group">'
            f'<table class="groups stacks"><thead><tr><th scope="col">{kind}</th>'
            '<th scope="col">All</th>'
            f"{head}</tr></thead><tbody>{''.join(_row(contents, s, own, widest) for s in every)}"
            "</tbody></table></div>"
        )


def _charts(contents: Contents, every: list[Series]) -> str:
    figures = (
        f"<figure><h4>{_heading(contents, series)}</h4><figcaption>{escaped(caption(series))}"
        f"</figcaption>{period_chart(series)}</figure>"
        for series in every
    )
    return f'<div class="columns charts">{"".join(figures)}</div>'


def _own_terms(contents: Contents) -> str:
    analysis, listed = contents.analysis, []
    for group, found in groupby(analysis.group_terms, key=lambda each: each.group):
        terms = (
            "{} <small>{}, elsewhere {}</small>".format(
                contents.writing.opener("term", t.term), *told_apart(t.share, t.share_elsewhere)
            )
            for t in islice(found, _TERMS_OF_EACH)
        )
        listed.append(f"<dt>{contents.writing.name(group)}</dt><dd>{'; '.join(terms)}</dd>")
    shown = listed[-_GROUPS_WITH_TERMS:] if analysis.period else listed[:_GROUPS_WITH_TERMS]
    return (
        f"<h3>Terms that set a {'period' if analysis.period else 'group'} apart</h3>"
        + (f"<dl>{''.join(shown)}</dl>" if shown else "<p>None, beyond chance.</p>")
        + _cut(len(shown), len(listed), "groups with such terms")
    )


def _cut(shown: int, every: int, what: str) -> str:
    said = f"These are {shown:,} of {every:,} {what}. The workbook has all."
    return f"<p><small>{said}</small></p>" * (shown < every)


def groups_section(contents: Contents) -> str:
    analysis = contents.analysis
    if not analysis.sizes:
        return ""
    findings, themes, groups = compared(analysis)
    key = "The line on a bar is its 95% interval."
    if analysis.period:
        key = (
            "The band is the 95% interval, the dashed line the share overall, and the grey "
            "bars each "
            f"period's documents. A hollow point has fewer than {THIN}, and tells little."
        )
    parts = [
        f"<h2>By {escaped(analysis.period or analysis.column)}</h2>"
        f'<p class="meaning"><b>Share.</b> {escaped(contents.meaning("group share"))} {key} '
        f"{analysis.stray_note()}</p>",
        _cut(len(groups), len(analysis.sizes), "groups: first those that differ, then the largest"),
    ]
    for title, every, cut in (
        (
            "Findings",
            findings,
            _cut(
                len(findings),
                len(analysis.findings),
                "findings: the biggest complaints, and what stands out",
            ),
        ),
        (
            f"{analysis.verbs['negative'].capitalize()} by theme",
            themes,
            _cut(len(themes), len(analysis.themes), "themes"),
        ),
    ):
        if every:
            view = (
                _charts(contents, every)
                if analysis.period
                else "".join(_tables(contents, every, groups))
            )
            parts += [f"<h3>{escaped(title)}</h3>", view, cut]
    return "".join(parts) + _own_terms(contents)
