"""The findings and their themes, as HTML."""

from collections import defaultdict

from lexicon._analysis.analysis import Analysis, Cell, Finding
from lexicon._analysis.evidence.quoting import Quotation
from lexicon._base.percentages import percent
from lexicon._grouping.codebook import REJECTED
from lexicon._output.markup import escaped
from lexicon._report.contents import Contents
from lexicon._report.selection import LEADING
from lexicon._report.writing import leads_to

ARROWS = {"higher": "▲", "lower": "▼", "rising": "▲", "falling": "▼"}
_FINDINGS_LISTED, _FINDINGS_OF_A_THEME = 100, 4
_SIDES = "negative", "positive"
_TITLES = {"complaint": "Complaints", "request": "Requests", "praise": "Praise"}


def interval(low: float, high: float, decimals: int = 0) -> str:
    return f"{percent(low, decimals)[:-1]}–{percent(high, decimals)}"


def bar(side: str, share: float, low: float, high: float, widest: float) -> str:
    return (
        f'<span class="bar {side}"><b style="width:{share / widest:.1%}"></b>'
        f'<i style="left:{low / widest:.1%};width:{(high - low) / widest:.1%}"></i></span>'
    )


def _notes(finding: Finding, analysis: Analysis) -> str:
    notes = [f"{ARROWS[finding.trend]} {finding.trend}"] if finding.trend else []
    notes += [finding.status] * bool(finding.status)
    notes += [analysis.cost(finding)] * finding._is_felt
    return "".join(f" <em>{note}</em>" for note in notes)


def _item(contents: Contents, finding: Finding, widest: float) -> str:
    cell, writing = Cell("finding", finding.finding, finding.polarity), contents.writing
    bounds, cost = (
        (finding.ci_low, finding.ci_high),
        (finding.impact or 0) * (1 if cell.side == "negative" else -1),
    )
    return (
        f'<li data-count="{finding.documents}" data-cost="{cost}">'
        f"<span>{writing.cell_opener(cell)}{_notes(finding, contents.analysis)}</span>"
        f'<button class="count" {leads_to(cell)}><b>{percent(finding.share)}</b> '
        f"<small>({interval(*bounds)}) · <u>{finding.documents:,}</u></small></button>"
        f"{bar(finding.polarity, finding.share, *bounds, widest)}"
        f"{writing.quotation(contents.analysis.examples.get(cell, Quotation()))}</li>"
    )


def _kind(contents: Contents, kind: str, widest: float) -> str:
    every = [each for each in contents.analysis.findings if each.kind == kind and each.documents]
    if not every:
        return f"<section><h2>{_TITLES[kind]}</h2><p>None recurs.</p></section>" * (
            kind != "request"
        )
    items = [_item(contents, finding, widest) for finding in every[:_FINDINGS_LISTED]]
    first, rest = "".join(items[:LEADING]), "".join(items[LEADING:])
    cut = f"<p><small>The workbook has {len(every) - len(items):,} more.</small></p>" * (
        len(every) > len(items)
    )
    more = (
        f"<details><summary>{len(items) - LEADING} more</summary><ol "
        f'class="findings">{rest}</ol>{cut}</details>'
    )
    return (
        f'<section class="kind"><h2>{_TITLES[kind]}</h2><ol '
        f'class="findings">{first}</ol>{more * bool(rest)}</section>'
    )


def findings_section(contents: Contents) -> str:
    analysis = contents.analysis
    if not contents.dictionary._is_sentiment:
        return ""
    widest, is_rated = (
        max((f.ci_high for f in analysis.findings), default=1),
        analysis.mean_rating is not None,
    )
    explained = (
        f"<b>{name.capitalize()}.</b> {escaped(contents.meaning(name))}"
        for name in ["share", *["cost"] * is_rated]
    )
    order = (
        '<label class="controls">Order <select id="finding-order"><option '
        'value="count">by count</option>'
        '<option value="cost">by cost</option></select></label>'
    )
    rejected = ", ".join(
        contents.writing.cell_opener(Cell("finding", f.finding, f.polarity))
        for f in analysis.findings
        if f.status == REJECTED
    )
    return (
        f'<p class="meaning">{" ".join(map(analysis.not_counted, _SIDES))}</p>{order * is_rated}'
        '<div class="columns '
        f'kinds">{"".join(_kind(contents, kind, widest) for kind in _TITLES)}</div>'
        + f"<p>Rejected, and not counted: {rejected}</p>" * bool(rejected)
        + f'<p class="meaning">{" ".join(explained)}</p>'
    )


def themes_section(contents: Contents) -> str:
    analysis, writing, members = contents.analysis, contents.writing, defaultdict(list)
    if not analysis.themes:
        return "<h2>Themes</h2><p>No theme stands out in so few documents.</p>"
    for side in _SIDES:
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
        f'<th scope="col">{escaped(analysis.verbs[s].capitalize())}</th>' for s in _SIDES
    )
    body = "".join(
        f'<tr><th scope="row">{writing.opener("theme", t.theme)}<br>'
        f"<small>in {t.documents:,} document{'s' * (t.documents != 1)}</small></th>"
        f"{cell(t.theme, 'negative', t.negative)}{cell(t.theme, 'positive', t.positive)}</tr>"
        for t in analysis.themes
    )
    return (
        f'<h2>Themes</h2><table class="themes"><thead><tr><th scope="col">Theme</th>{head}</tr>'
        f"</thead><tbody>{body}</tbody></table>"
    )
