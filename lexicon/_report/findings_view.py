"""The themes, groups and periods, as HTML."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from lexicon._corpus.values.dates import start_of
from lexicon._findings.results import Findings, Quotation, Theme
from lexicon._output.markup import escaped
from lexicon._report.contents import Contents

_THEMES_SHOWN, _THEMES_COMPARED, _GROUPS_SIDE_BY_SIDE = 8, 12, 8
_PERIODS_DRAWN, _GROUPS_WITH_TERMS, _TERMS_OF_EACH = 400, 20, 5
_ARROWS = {"higher": "▲", "lower": "▼"}
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 312, 10, 112


def _button(kind: str, name: str) -> str:
    shown = f"<bdi>{escaped(name[:80])}</bdi>"
    return f'<button class="term" data-{kind}="{escaped(name)}">{shown}</button>'


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.0095 else f"{share:.0%}"


def _themes_of_side(findings: Findings, side: str, widest: int) -> str:
    items = []
    for theme in sorted(findings.whole, key=lambda theme: -getattr(theme, side)):
        count, quoted = (
            getattr(theme, side),
            findings.quotations.get((theme.theme, side), Quotation()),
        )
        if count:
            items.append(
                f"<li>{_button('theme', theme.theme)}"
                f"<span><b>{_percent(count / findings.documents)}</b> "
                f"<small>{count:,}</small></span>"
                f'<span class="bar {side}"><b style="width:{count / widest:.1%}"></b></span>'
                f'<q dir="auto">{escaped(quoted.text)}</q></li>'
            )
    listed = (
        f'<ol class="themes">{"".join(items[:_THEMES_SHOWN])}</ol>' if items else "<p>None.</p>"
    )
    if rest := items[_THEMES_SHOWN:]:
        listed += (
            f"<details><summary>{len(rest)} more</summary>"
            f'<ol class="themes">{"".join(rest[:200])}</ol></details>'
        )
    return listed


def themes_section(contents: Contents) -> str:
    findings = contents.findings
    if not findings.whole:
        return "<p>No theme stands out in so few documents.</p>"
    titles = {"negative": "What people complain of", "positive": "What people praise"}
    if findings.verbs == findings.sides:
        titles = {side: f"Where it is {findings.sides[side]}" for side in titles}
    widest = max(max(theme.positive, theme.negative) for theme in findings.whole)
    columns = (
        f"<section><h2>{escaped(title)}</h2>{_themes_of_side(findings, side, widest)}</section>"
        for side, title in titles.items()
    )
    return (
        f'<p class="meaning"><b>Share.</b> {escaped(contents.meaning("share"))}</p>'
        f'<div class="columns">{"".join(columns)}</div>'
    )


def _figures(row: Theme) -> tuple[float, float, float]:
    return row.complaint_share or 0, row.ci_low or 0, row.ci_high or 0


def _cell(row: Theme, widest: float) -> str:
    share, low, high = _figures(row)
    mark = f" <em>{_ARROWS[row.differs]} {row.differs}</em>" if row.differs else ""
    return (
        f'<td class="{row.differs or ""}"><b>{_percent(share)}</b>{mark}<span class="bar negative">'
        f'<b style="width:{share / widest:.1%}"></b>'
        f'<i style="left:{low / widest:.1%};width:{(high - low) / widest:.1%}"></i></span>'
        f"<small>{100 * low:.0f}–{high:.0%}</small></td>"
    )


def _side_by_side(
    findings: Findings, by_theme: dict[str, list[Theme]], sizes: dict[str, int]
) -> str:
    differences = Counter(row.group for row in findings.by_group or () if row.differs)
    shown = sorted(sizes, key=lambda group: (not differences[group], -sizes[group]))
    shown = shown[:_GROUPS_SIDE_BY_SIDE]
    cells = {(row.theme, row.group): row for rows in by_theme.values() for row in rows}
    widest = max((_figures(cells[t, g])[2] for t in by_theme for g in shown), default=1)
    whole = {theme.theme: theme.negative / findings.documents for theme in findings.whole}
    head = "".join(
        f'<th scope="col"><bdi>{escaped(g[:40])}</bdi><br>'
        f"<small>{sizes[g]:,} documents</small></th>"
        for g in shown
    )
    body = "".join(
        f'<tr><th scope="row">{_button("theme", theme)}</th><td>{_percent(whole[theme])}</td>'
        f"{''.join(_cell(cells[theme, group], widest) for group in shown)}</tr>"
        for theme in by_theme
    )
    cut = (
        f"<p><small>These are {len(shown)} of {len(sizes):,} groups: first those that differ, then "
        "the largest. The workbook has all.</small></p>"
    )
    return (
        '<div class="wide-table" tabindex="0" role="group" aria-label="Groups side by side">'
        '<table class="groups"><thead><tr><th scope="col">Theme</th><th scope="col">All</th>'
        f"{head}</tr></thead><tbody>{body}</tbody></table></div>{cut * (len(shown) < len(sizes))}"
    )


def _line_chart(theme: str, rows: list[Theme], whole: float) -> str:
    rows = rows[-_PERIODS_DRAWN:]
    days = [start_of(row.group or "").toordinal() for row in rows]
    top = max(round(max(_figures(row)[2] for row in rows) + 0.05, 1), 0.1)
    xs = [_LEFT + (_RIGHT - _LEFT) * (day - days[0]) / max(days[-1] - days[0], 1) for day in days]

    def y(share: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * share / top

    shares, lows, highs = (
        [f"{x:.0f},{y(share):.0f}" for x, share in zip(xs, column, strict=True)]
        for column in zip(*map(_figures, rows), strict=True)
    )
    marked = [(x, row) for x, row in zip(xs, rows, strict=True) if row.differs]
    said = "; ".join(
        f"{r.differs} in {r.group}, at {_percent(_figures(r)[0])}" for _, r in marked[:6]
    )
    said = said[:1].upper() + said[1:] or "No period differs beyond chance"
    dots = "".join(f'<circle cx="{x:.0f}" cy="{y(_figures(r)[0]):.0f}" r="4"/>' for x, r in marked)
    return (
        f"<figure><h3>{_button('theme', theme)}</h3>"
        f'<svg class="periods" viewBox="0 0 320 132" role="img" '
        f'aria-label="{escaped(theme)} by period">'
        f'<path class="axis" d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}"/>'
        f'<polygon points="{" ".join(highs + lows[::-1])}"/>'
        f'<path class="whole" d="M{_LEFT} {y(whole):.0f}H{_RIGHT}"/>'
        f'<polyline points="{" ".join(shares)}"/>{dots}'
        f'<text class="end" x="{_LEFT - 4}" y="{_TOP + 4}">{top:.0%}</text>'
        f'<text class="end" x="{_LEFT - 4}" y="{_BOTTOM + 4}">0%</text>'
        f'<text class="start" x="{_LEFT}" y="128">{rows[0].group}</text>'
        f'<text class="end" x="{_RIGHT}" y="128">{rows[-1].group}</text></svg>'
        f"<figcaption>{said}.</figcaption></figure>"
    )


def _own_terms(findings: Findings) -> Iterator[str]:
    for group, found in groupby(findings.group_terms or (), key=lambda each: each.group):
        terms = (
            f"{_button('term', t.term)} <small>{_percent(t.share)}, elsewhere "
            f"{_percent(t.share_elsewhere)}</small>"
            for t in list(found)[:_TERMS_OF_EACH]
        )
        yield f"<dt><bdi>{escaped(group[:40])}</bdi></dt><dd>{'; '.join(terms)}</dd>"


def groups_section(contents: Contents) -> str:
    findings, by_theme = contents.findings, defaultdict[str, list[Theme]](list)
    if not findings.sizes:
        return ""
    for row in findings.by_group or ():
        if row.theme in by_theme or len(by_theme) < _THEMES_COMPARED:
            by_theme[row.theme].append(row)
    if findings.period:
        whole = {theme.theme: theme.negative / findings.documents for theme in findings.whole}
        charts = "".join(_line_chart(theme, rows, whole[theme]) for theme, rows in by_theme.items())
        key = "The band is its 95% interval, and the dashed line is the share over all periods."
        view = f'<div class="columns">{charts}</div>'
    else:
        key, view = (
            "The line on a bar is its 95% interval.",
            _side_by_side(findings, by_theme, findings.sizes),
        )
    by, terms = escaped(findings.period or findings.column), list(_own_terms(findings))
    shown = terms[-_GROUPS_WITH_TERMS:] if findings.period else terms[:_GROUPS_WITH_TERMS]
    more = f"<p><small>The workbook has {len(terms) - len(shown):,} more.</small></p>"
    return (
        f"<h2>{escaped(findings.verbs['negative'].capitalize())} by {by}</h2>"
        f'<p class="meaning"><b>Share.</b> {escaped(contents.meaning("group share"))} {key}</p>'
        f"{view}"
        f"<h3>Terms that set a {'period' if findings.period else 'group'} apart</h3>"
        + (f"<dl>{''.join(shown)}</dl>" if terms else "<p>None, beyond chance.</p>")
        + more * (len(shown) < len(terms))
    )
