"""The page's data, within the size that can be mailed."""

import base64
import gzip
import json
from typing import Any

import numpy as np

from lexicon._dictionary.entry import Entry
from lexicon._findings.passages import Passage
from lexicon._report.contents import MEANINGS, Contents
from lexicon._report.page import report_page

MOST_BYTES = 4_800_000
_STRONGEST_SHADE = 9


def _packed(contents: Contents) -> str:
    (sampled, uses), overrides = contents.passages, contents.overrides
    scores = np.concatenate([[0], *(p.scores for kept in sampled.values() for p in kept)])
    full = float(np.quantile(np.abs(scores), 0.98)) or 1

    def shown(p: Passage) -> list[Any]:
        shades = np.rint(np.clip(p.scores / full, -1, 1) * _STRONGEST_SHADE).astype(int)
        return [p.place, "\t".join(p.pieces), shades.tolist(), p.term.start, p.term.stop]

    def row(e: Entry) -> list[Any]:
        # Nobody measured a pinned score.
        bounds = (None, None) if e.term in overrides else (e.ci_low, e.ci_high)
        numbers = (x and (round(x, 2) or round(x, 4)) for x in (e.score, *bounds, e.specificity))
        family = None if e.family == e.term else e.family
        return [e.term, e.polarity, e.documents, e.occurrences, *numbers, e.kind, family, e.theme]

    def of_sides(term: str) -> list[Any]:
        slots = (term, True), (term, False)
        return [term, *([uses.get(s, 0), list(map(shown, sampled.get(s, [])))] for s in slots)]

    findings = contents.findings
    data = {
        "terms": list(map(row, sorted(contents.entries, key=lambda entry: entry.rank))),
        "passages": [of_sides(entry.term) for entry in contents.entries[: contents.explained]],
        "themes": [
            [t.theme, t.documents, t.positive, t.negative]
            + [findings.quotations.get((t.theme, side)) for side in ("positive", "negative")]
            for t in findings.whole
        ],
        "documents": findings.documents,
        "sides": findings.sides,
        "verbs": findings.verbs,
        "meanings": {figure: contents.meaning(figure) for figure in MEANINGS},
        "overrides": list(overrides.items()),
        "corpus": contents.corpus_hash,
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(errors="replace"), 6, mtime=0)).decode()


def page_of(contents: Contents) -> str:
    while True:
        page, listed = report_page(contents, _packed(contents)), len(contents.entries)
        if len(page.encode(errors="replace")) <= MOST_BYTES or not listed:
            return page
        listed = listed * 9 // 10 if contents.explained < 3000 else listed
        contents = contents._replace(
            entries=contents.entries[:listed], explained=contents.explained * 3 // 4
        )
