"""The report as a workbook."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from lexicon._analysis.analysis import Analysis, Cell, Finding
from lexicon._analysis.evidence.quoting import OPINION, TARGET, Quotation
from lexicon._analysis.pairs import PAIR_COLUMNS
from lexicon._analysis.results import finding_columns
from lexicon._grouping.categories.results import TERM_COLUMNS
from lexicon._output.sheets import MOST_ROWS, Look, Sheet, new_workbook
from lexicon._output.tables import table_of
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
    **dict.fromkeys(["its terms", "quotation", "value", "wordings", "example"], _PROSE),
    **dict.fromkeys(
        ["impact", "impact_low", "impact_high"], (12, {"num_format": "+0.000;-0.000;0"})
    ),
    **dict.fromkeys(["finding", "opinion", "target", "place"], (24, {})),
    "rating": (10, {"num_format": "0.00"}),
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
_HOW_TO_GET_ALL = (
    "Evidence has a row for each document of each finding; where its column held says sample, a "
    "random sample of them. lexicon findings with --evidence writes all."
)


def _findings(book: Any, title: str, rows: list[Finding], analysis: Analysis) -> None:
    names = [
        name
        for name in finding_columns(analysis)
        if name not in ("more_wordings", "excluded", "method")
    ]
    looks = _LOOKS | dict.fromkeys(["ci_low", "ci_high"], _SHARE)
    with Sheet(book, title, names, looks) as sheet:
        sheet.add(zip(*table_of(rows, names).columns, strict=True))


def _evidence(book: Any, analysis: Analysis) -> None:
    names = ["finding", "polarity", "id", "opinion", "target", "passage", "place", "held"]
    with Sheet(book, "Evidence", names, _LOOKS) as sheet:
        for each in analysis.findings:
            sample = analysis.samples.get(Cell("finding", each.finding, each.polarity), [])
            held = "sample" if len(sample) < each.documents else "all"
            sheet.add(
                [
                    each.finding,
                    each.polarity,
                    q.id,
                    q.marked(OPINION),
                    q.marked(TARGET),
                    q.text,
                    q.place,
                    held,
                ]
                for q in sample
            )


def _themes(book: Any, analysis: Analysis) -> None:
    sides = "negative", "positive"
    counts = [f"documents: {analysis.verbs[side]}" for side in sides]
    quotes = [f"quotation: {analysis.verbs[side]}" for side in sides]
    names = ["theme", "documents", "share", *counts, *quotes, "its terms"]
    looks = _LOOKS | dict.fromkeys(counts, _COUNT) | dict.fromkeys(quotes, _PROSE)
    with Sheet(book, "Themes", names, looks) as sheet:
        for t in analysis.themes:
            quoted = (
                analysis.examples.get(Cell("theme", t.theme, side), Quotation()).text
                for side in sides
            )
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


def _groups(book: Any, analysis: Analysis, sizes: dict[str, int]) -> None:
    title, rows = "Periods" if analysis.period else "Groups", analysis.themes_by_group
    count = f"documents: {analysis.verbs['negative']}"
    names = [
        "theme",
        "group",
        "group's documents",
        count,
        "share",
        "from",
        "to",
        "differs",
        *["trend"] * bool(analysis.period),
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
                *[r.trend] * bool(analysis.period),
                r.example,
            ]
            for r in rows
        )
    if analysis.period and rows:
        chart = book.add_chart({"type": "line"})
        for first in range(1, len(rows) + 1, len(sizes))[:_LINES_CHARTED]:
            periods, shares = ([title, first, c, first + len(sizes) - 1, c] for c in (1, 4))
            chart.add_series({"name": [title, first, 0], "categories": periods, "values": shares})
        chart.set_size({"width": 760, "height": 380})
        sheet.worksheet.insert_chart(1, len(names) + 1, chart)
    names = ["group", "distinctive term", "score", "documents", "share", "share elsewhere"]
    with Sheet(book, "Distinctive terms", names, _LOOKS) as sheet:
        sheet.add(zip(*analysis.group_table().columns, strict=True))


def write_workbook(contents: Contents, file: BinaryIO) -> None:
    analysis = contents.analysis
    with new_workbook(file) as book:
        if analysis.findings:
            _findings(book, "Findings", analysis.findings, analysis._replace(column=None))
            _evidence(book, analysis)
        _themes(book, analysis)
        if contents.category_terms:
            with Sheet(
                book, "Categories", TERM_COLUMNS, _LOOKS | {"score": _LOOKS["rating"]}
            ) as sheet:
                sheet.add(
                    zip(*table_of(contents.category_terms, TERM_COLUMNS).columns, strict=True)
                )
        names = ["term", "score", "polarity", "correction", "ci_low", "ci_high", "documents"]
        names += ["occurrences", "specificity", "kind", "family", "theme", "passage"]
        if contents.dictionary:
            with Sheet(book, "Terms", names, _LOOKS) as sheet:
                sheet.add(_term_rows(contents))
        if contents.pairs:
            with Sheet(book, "Targets", ["opinion", *PAIR_COLUMNS[1:]], _LOOKS) as sheet:
                sheet.add(zip(*table_of(contents.pairs, PAIR_COLUMNS).columns, strict=True))
        if analysis.findings_by_group:
            title = f"Findings by {'period' if analysis.period else 'group'}"
            _findings(book, title, analysis.findings_by_group, analysis)
        if analysis.sizes:
            _groups(book, analysis, analysis.sizes)
        meanings = {figure.capitalize(): contents.meaning(figure) for figure in MEANINGS}
        meanings["Impact"] = f"Above zero, a finding costs. {meanings.pop('Cost')}"
        with Sheet(book, "About", ["about", "value"], _LOOKS) as sheet:
            notes = {
                "Evidence": _HOW_TO_GET_ALL,
                "Not counted": " ".join(map(analysis.not_counted, analysis.sides)),
            }
            notes |= {"Corrections": _HOW_TO_CORRECT} if contents.dictionary else {}
            notes |= {"Weights": analysis.weighting_note()} if analysis.effective_size else {}
            sheet.add((contents.facts | meanings | notes).items())
