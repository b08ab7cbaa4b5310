"""The page's data, within the size that can be mailed."""

import base64
import gzip
import json
from itertools import chain, islice
from typing import Any

import numpy as np

from lexicon._analysis.analysis import Cell, Finding, Theme
from lexicon._analysis.evidence.quoting import Quotation
from lexicon._analysis.passages import Passage
from lexicon._base.percentages import percent
from lexicon._base.visible import visible
from lexicon._dictionary.entry import Entry
from lexicon._grouping.codebook import REJECTED
from lexicon._report.contents import MEANINGS, Contents
from lexicon._report.findings_view import interval
from lexicon._report.page import report_page
from lexicon._report.period_chart import caption
from lexicon._report.selection import compared

MOST_BYTES = 4_800_000
_COMPRESSION = 4  # The usual level takes twice as long, to save a twentieth.
_STRONGEST_SHADE, _TARGETS_OF_A_TERM = 9, 20


def _counts(contents: Contents) -> dict[str, Any]:
    """Every figure comes ready to show, so that the page cannot round otherwise than the files."""
    analysis, most = contents.analysis, contents.passages_of_a_count
    findings, themes, groups = compared(analysis)
    shown, documents = {*groups}, {"": 0}

    def quoted(own: Quotation) -> list[Any]:
        pieces = [(visible(piece), role) for piece, role in own.pieces]
        whole = documents.setdefault(visible(own.document), len(documents))
        return [
            visible(own.id),
            visible(own.place),
            own.wording,
            whole,
            *chain.from_iterable(pieces),
        ]

    def passages(cell: Cell) -> list[Any]:
        return [
            *map(quoted, analysis.samples.get(cell, [])[: -(-most // 5) if cell.group else most])
        ]

    def figures(f: Finding) -> list[str]:
        said = [
            f"{f.documents:,} {'document says' if f.documents == 1 else 'documents say'} "
            f"it: {percent(f.share)} of all "
            f"({interval(f.ci_low, f.ci_high)})."
        ]
        if f.rating is not None:
            theirs, whole = map(contents.rated, (f.rating, analysis.mean_rating or 0))
            said.append(f"They have {theirs}, and all documents {whole}.")
        if cost := analysis.cost(f):
            said.append(f"It {cost}.")
        return said

    def of_theme(theme: Theme, side: str) -> list[Any]:
        count = getattr(theme, side)
        return [
            count,
            percent(analysis.shares[Cell("theme", theme.theme, side)]),
            passages(Cell("theme", theme.theme, side)),
        ]

    return {
        "findings": [
            [
                f.finding,
                f.polarity,
                f.theme,
                f.wordings,
                f.more_wordings,
                f.status,
                f.excluded,
                f.method,
                f.documents,
                figures(f),
                passages(Cell("finding", f.finding, f.polarity)) * (f.status != REJECTED),
                f.kind,
                [
                    *map(
                        quoted,
                        analysis.missed.get(Cell("finding", f.finding, f.polarity), [])[:most],
                    )
                ],
            ]
            for f in analysis.findings
        ],
        "themes": [
            [
                t.theme,
                t.documents,
                percent(t.share),
                {side: of_theme(t, side) for side in analysis.sides},
            ]
            for t in analysis.themes
        ],
        "series": [
            [
                *s.cell[:3],
                caption(s) if analysis.period else "",
                [
                    [
                        p.group,
                        p.size,
                        p.documents,
                        percent(p.share),
                        interval(p.low, p.high),
                        p.differs,
                        passages(s.cell._replace(group=p.group)),
                    ]
                    for p in s.points
                    if p.group in shown
                ],
            ]
            for s in findings + themes
        ],
        "documents": [*documents],
    }


def _targets(contents: Contents) -> list[Any]:
    by_term: dict[str, list[Any]] = {}
    for pair in contents.pairs:
        if len(own := by_term.setdefault(pair.term, [])) < _TARGETS_OF_A_TERM:
            own.append(
                [pair.target, pair.polarity, pair.score, pair.documents, visible(pair.example)]
            )
    return [*by_term.items()]


def _packed(contents: Contents) -> str:
    (sampled, uses), overrides = contents.passages, contents.overrides
    every = [passage for kept in sampled.values() for passage in kept]
    scores = np.concatenate([np.zeros(1, np.float32), *(passage.scores for passage in every)])
    full = float(np.quantile(np.abs(scores, dtype=float), 0.98)) or 1
    in_turn = iter(
        np.rint(np.clip(scores[1:] / full, -1, 1) * _STRONGEST_SHADE).astype(int).tolist()
    )

    def shown(p: Passage) -> list[Any]:
        shades = [*islice(in_turn, len(p.scores))]
        return [p.place, "\t".join(p.pieces), shades, p.term.start, p.term.stop]

    passages = {slot: [*map(shown, kept)] for slot, kept in sampled.items()}

    def row(e: Entry) -> list[Any]:
        # Nobody measured a pinned score.
        bounds = (None, None) if e.term in overrides else (e.ci_low, e.ci_high)
        numbers = (x and (round(x, 2) or round(x, 4)) for x in (e.score, *bounds, e.specificity))
        family = None if e.family == e.term else e.family
        return [e.term, e.polarity, e.documents, e.occurrences, *numbers, e.kind, family, e.theme]

    def of_sides(term: str) -> list[Any]:
        slots = (term, True), (term, False)
        return [term, *([uses.get(s, 0), passages.get(s, [])] for s in slots)]

    analysis = contents.analysis
    data = _counts(contents) | {
        "terms": list(map(row, sorted(contents.entries, key=lambda entry: entry.rank))),
        "passages": [of_sides(entry.term) for entry in contents.entries[: contents.explained]],
        "targets": _targets(contents),
        "sides": analysis.sides,
        "verbs": analysis.verbs,
        "writing": contents.writing._asdict(),
        "meanings": {figure: contents.meaning(figure) for figure in MEANINGS},
        "overrides": list(overrides.items()),
        "corpus": contents.corpus_hash,
    }
    text = json.dumps(data, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    packed = gzip.compress(text.encode(errors="replace"), _COMPRESSION, mtime=0)
    return base64.b64encode(packed).decode()


def page_of(contents: Contents) -> str:
    while True:
        page, listed = report_page(contents, _packed(contents)), len(contents.entries)
        if len(page.encode(errors="replace")) <= MOST_BYTES or not (
            listed or contents.passages_of_a_count
        ):
            return page
        listed = listed * 9 // 10 if contents.explained < 3000 else listed
        contents = contents._replace(
            entries=contents.entries[:listed],
            explained=contents.explained * 2 // 3,
            passages_of_a_count=contents.passages_of_a_count * 2 // 3,
        )
