"""The report as a workbook."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from lexicon._findings.results import Findings, Quotation
from lexicon._output.sheets import MOST_ROWS, Look, Sheet, new_workbook
from lexicon._report.contents import MEANINGS, Contents

_COLOURS = {"positive": "#0072B2", "negative": "#D55E00"}
_COUNT: Look = 12, {"num_format": "#,##0"}
_SHARE: Look = 12, {"num_format": "0.0%"}
_SCORE: Look = 10, {"num_format": "+0.00;-0.00;0.00"}
_PROSE: Look = 60, {"text_wrap": True}
_LOOKS = {
    **dict.fromkeys(["documents", "occurrences", "group's documents"], _COUNT),
    **dict.fromkeys(["share", "share elsewhere", "from", "to"], _SHARE),
    **dict.fromkeys(["score", "ci_low", "ci_high"], _SCORE),
    **dict.fromkeys(["its terms", "quotation", "value"], _PROSE),
    "specificity": (12, {"num_format": "0.00"}),
    "correction": (12, {"bg_color": "#FFF8DC"}),
    "passage": (110, {}),
    "distinctive term": (26, {}),
    "about": (18, {"bold": True}),
}
_THEMES_CHARTED, _LINES_CHARTED = 15, 5
_HOW_TO_CORRECT = (
    "In the correction column of Terms, type your own score, or positive, negative, neutral or "
    "remove. Save, and run lexicon build again with --overrides and this file."
)


def _themes(book: Any, findings: Findings) -> None:
    sides = "negative", "positive"
    counts = [f"documents: {findings.verbs[side]}" for side in sides]
    quotes = [f"quotation: {findings.verbs[side]}" for side in sides]
    names = ["theme", "documents", "share", *counts, *quotes, "its terms"]
    looks = _LOOKS | dict.fromkeys(counts, _COUNT) | dict.fromkeys(quotes, _PROSE)
    with Sheet(book, "Themes", names, looks) as sheet:
        for t in findings.whole:
            quoted = (findings.quotations.get((t.theme, side), Quotation()).text for side in sides)
            sheet.add([[t.theme, t.documents, t.share, t.negative, t.positive, *quoted, t.terms]])
    if last := min(sheet.rows, _THEMES_CHARTED):
        chart = book.add_chart({"type": "bar"})
        for column, side in enumerate(sides, 3):
            cells = {
                "categories": ["Themes", 1, 0, last, 0],
                "values": ["Themes", 1, column, last, column],
            }
            look = {"fill": {"color": _COLOURS[side]}, "gap": 60}
            chart.add_series({"name": ["Themes", 0, column], **cells, **look})
        chart.set_y_axis({"reverse": True})
        chart.set_legend({"position": "bottom"})
        chart.set_size({"width": 760, "height": 120 + 34 * last})
        sheet.worksheet.insert_chart(sheet.rows + 2, 0, chart)


def _term_rows(contents: Contents) -> Iterator[Sequence[Any]]:
    overrides = contents.overrides
    for term, score in overrides.items():
        if score is None:
            yield [term, 0, "neutral", "remove"]
    for e in list(contents.dictionary.values())[: MOST_ROWS - len(overrides)]:
        bounds = (None, None) if e.term in overrides else (e.ci_low, e.ci_high)
        passage = next((passage.text for passage in contents.passages_of(e)), None)
        figures = *bounds, e.documents, e.occurrences, e.specificity
        yield [
            e.term,
            e.score,
            e.polarity,
            overrides.get(e.term),
            *figures,
            e.kind,
            e.family,
            e.theme,
            passage,
        ]


def _groups(book: Any, findings: Findings, sizes: dict[str, int]) -> None:
    title, rows = "Periods" if findings.period else "Groups", findings.by_group or []
    count = f"documents: {findings.verbs['negative']}"
    names = [
        "theme",
        "group",
        "group's documents",
        count,
        "share",
        "from",
        "to",
        "differs",
        "quotation",
    ]
    with Sheet(book, title, names, _LOOKS | {count: _COUNT}) as sheet:
        sheet.add(
            [
                r.theme,
                r.group,
                sizes[r.group or ""],
                r.negative,
                r.complaint_share,
                r.ci_low,
                r.ci_high,
                r.differs,
                r.example,
            ]
            for r in rows
        )
    if findings.period and rows:
        chart = book.add_chart({"type": "line"})
        for first in range(1, len(rows) + 1, len(sizes))[:_LINES_CHARTED]:
            periods, shares = ([title, first, c, first + len(sizes) - 1, c] for c in (1, 4))
            chart.add_series({"name": [title, first, 0], "categories": periods, "values": shares})
        chart.set_size({"width": 760, "height": 380})
        sheet.worksheet.insert_chart(1, len(names) + 1, chart)
    names = ["group", "distinctive term", "score", "documents", "share", "share elsewhere"]
    with Sheet(book, "Distinctive terms", names, _LOOKS) as sheet:
        sheet.add(zip(*findings.group_table().columns, strict=True))


def write_workbook(contents: Contents, file: BinaryIO) -> None:
    findings = contents.findings
    with new_workbook(file) as book:
        _themes(book, findings)
        names = ["term", "score", "polarity", "correction", "ci_low", "ci_high", "documents"]
        names += ["occurrences", "specificity", "kind", "family", "theme", "passage"]
        with Sheet(book, "Terms", names, _LOOKS) as sheet:
            sheet.add(_term_rows(contents))
        if findings.sizes:
            _groups(book, findings, findings.sizes)
        meanings = {figure.capitalize(): contents.meaning(figure) for figure in MEANINGS}
        with Sheet(book, "About", ["about", "value"], _LOOKS) as sheet:
            sheet.add((contents.facts | meanings | {"Corrections": _HOW_TO_CORRECT}).items())
