"""The findings and their themes, as HTML."""

from collections import defaultdict

from lexicon._analysis.analysis import Cell, Finding
from lexicon._analysis.evidence.quoting import Quotation
from lexicon._base.percentages import percent
from lexicon._output.markup import escaped
from lexicon._report.contents import Contents
from lexicon._report.selection import LEADING
from lexicon._report.writing import leads_to

ARROWS = {"higher": "▲", "lower": "▼", "rising": "▲", "falling": "▼"}
_FINDINGS_LISTED, _FINDINGS_OF_A_THEME = 100, 4
_TITLES = {"negative": "What people complain of or ask for", "positive": "What people praise"}


def interval(low: float, high: float, decimals: int = 0) -> str:
    return f"{percent(low, decimals)[:-1]}–{percent(high, decimals)}"


def bar(side: str, share: float, low: float, high: float, widest: float) -> str:
    return (
        f'<span class="bar {side}"><b style="width:{share / widest:.1%}"></b>'
        f'<i style="left:{low / widest:.1%};width:{(high - low) / widest:.1%}"></i></span>'
    )


def _notes(finding: Finding, unit: str) -> str:
    notes = [f"{ARROWS[finding.trend]} {finding.trend}"] if finding.trend else []
    notes += ["request"] * (finding.kind == "request") + [finding.status] * bool(finding.status)
    if (impact := finding.impact) and (finding.impact_low or 0) * (finding.impact_high or 0) > 0:
        size = f"{abs(impact):.{2 if abs(impact) >= 0.0095 else 3}f}"
        amount = f"{100 * abs(impact):.1f} % points" if unit == "%" else f"{size} {unit}"
        notes.append(f"{'costs' if impact > 0 else 'adds'} {amount}")
    return "".join(f"<em>{note}</em>" for note in notes)


def _item(contents: Contents, finding: Finding, widest: float) -> str:
    cell, writing = Cell("finding", finding.finding, finding.polarity), contents.writing
    bounds = finding.ci_low, finding.ci_high
    return (
        f"<li><span>{writing.cell_opener(cell)}{_notes(finding, contents.rating_unit)}</span>"
        f'<button class="count" {leads_to(cell)}><b>{percent(finding.share)}</b> '
        f"<small>({interval(*bounds)}) · <u>{finding.documents:,}</u></small></button>"
        f"{bar(finding.polarity, finding.share, *bounds, widest)}"
        f"{writing.quotation(contents.analysis.examples.get(cell, Quotation()))}</li>"
    )


def _side(contents: Contents, side: str, widest: float) -> str:
    analysis, every = contents.analysis, contents.analysis.leading(side)
    items = [_item(contents, finding, widest) for finding in every[:_FINDINGS_LISTED]]
    first, rest = "".join(items[:LEADING]), "".join(items[LEADING:])
    cut = f"<p><small>The workbook has {len(every) - len(items):,} more.</small></p>"
    return (
        f"<section><h2>{_TITLES[side]}</h2>"
        + (f'<ol class="findings">{first}</ol>' if items else "<p>Nothing recurs.</p>")
        + f'<details><summary>{len(items) - LEADING} more</summary><ol class="findings">{rest}</ol>'
        f"{cut * (len(every) > len(items))}</details>"
        * bool(rest)
        + f"<p><small>{analysis.not_counted(side)}</small></p></section>"
    )


def findings_section(contents: Contents) -> str:
    analysis = contents.analysis
    if not contents.dictionary._is_sentiment:
        return ""
    widest = max((finding.ci_high for finding in analysis.findings), default=1)
    meanings = ["share", *["impact"] * (analysis.mean_rating is not None)]
    explained = (
        f"<b>{name.capitalize()}.</b> {escaped(contents.meaning(name))}" for name in meanings
    )
    return (
        '<div class="columns two">'
        f"{''.join(_side(contents, side, widest) for side in _TITLES)}</div>"
        f'<p class="meaning">{" ".join(explained)}</p>'
    )


def themes_section(contents: Contents) -> str:
    analysis, writing, members = contents.analysis, contents.writing, defaultdict(list)
    if not analysis.themes:
        return "<h2>Themes</h2><p>No theme stands out in so few documents.</p>"
    for side in _TITLES:
        for each in analysis.leading(side):
            members[each.theme, side].append(
                writing.cell_opener(Cell("finding", each.finding, side))
            )
    widest = max(max(theme.positive, theme.negative, 1) for theme in analysis.themes)

    def cell(name: str, side: str, count: int) -> str:
        return (
            f'<td><button class="count" {leads_to(Cell("theme", name, side))}>'
            f"<b>{percent(analysis.shares[Cell('theme', name, side)])}</b> <small><u>{count:,}</u>"
            "</small>"
            f"</button>{bar(side, count, 0, 0, widest)}"
            f"<small>{', '.join(members[name, side][:_FINDINGS_OF_A_THEME])}</small></td>"
        )

    head = "".join(
        f'<th scope="col">{escaped(analysis.verbs[s].capitalize())}</th>' for s in _TITLES
    )
    body = "".join(
        f'<tr><th scope="row">{writing.opener("theme", t.theme)}<br>'
        f"<small>in {t.documents:,} documents</small></th>"
        f"{cell(t.theme, 'negative', t.negative)}{cell(t.theme, 'positive', t.positive)}</tr>"
        for t in analysis.themes
    )
    return (
        f'<h2>Themes</h2><table class="themes"><thead><tr><th scope="col">Theme</th>{head}</tr>'
        f"</thead><tbody>{body}</tbody></table>"
    )
