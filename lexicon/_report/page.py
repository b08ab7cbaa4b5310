"""The report's HTML. The findings are plain markup, so that a mail preview shows them."""

import base64
import hashlib
from itertools import groupby
from pathlib import Path
from string import Template
from typing import get_args

from lexicon._analysis.passages import PER_SIDE
from lexicon._dictionary.dictionary import Leading
from lexicon._dictionary.entry import Entry
from lexicon._output.markup import escaped, page, stylesheet
from lexicon._report.contents import MEANINGS, Contents
from lexicon._report.findings_view import findings_section, themes_section
from lexicon._report.groups_view import groups_section
from lexicon._report.writing import Writing

_BARS = 12
_SCRIPTS = "common search tables corrections codebook passages terms counts panel plot table start"


def _asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def _bar(entry: Entry, widest: float, writing: Writing) -> str:
    interval, term = "", escaped(entry.term)
    if entry.ci_low is not None and entry.ci_high is not None and entry.ci_low < entry.ci_high:
        near, far = sorted((abs(entry.ci_low), abs(entry.ci_high)))
        interval = f'<i style="left:{near / widest:.1%};width:{(far - near) / widest:.1%}"></i>'
    return (
        f'<li><button data-term="{term}">{writing.name(entry.term)}<span class="bar '
        f'{entry.polarity}">'
        f'<b style="width:{abs(entry.score) / widest:.1%}"></b>{interval}</span>'
        f"<span>{entry.score:+z.1f}</span></button></li>"
    )


def _bars(contents: Contents) -> dict[str, str]:
    lists = {of: contents.dictionary._leading(of, _BARS) for of in get_args(Leading)}
    shown = [entry for entries in lists.values() for entry in entries]
    widest = max((abs(x or 0) for e in shown for x in (e.score, e.ci_low, e.ci_high)), default=0)
    return {
        f"most_{name}": "".join(_bar(e, widest or 1, contents.writing) for e in entries)
        or "<li>None stands out.</li>"
        for name, entries in lists.items()
    }


def _categories(contents: Contents) -> str:
    sections, writing, listed = [], contents.writing, {entry.term for entry in contents.entries}
    for name, own in groupby(contents.category_terms, lambda each: each.category):
        items = [
            "<li><button "
            f'data-term="{escaped(each.term)}">{writing.name(each.term)}<span class="bar neutral">'
            f'<b style="width:{each.score:.0%}"></b></span>'
            f"<span>{each.score:.2f}</span></button></li>"
            for each in own
            if each.term in listed
        ]
        rest = (
            f"<details><summary>{len(items) - _BARS} more</summary>"
            f"<ol>{''.join(items[_BARS:])}</ol></details>"
        )
        sections.append(
            f"<section><h3>{writing.name(name)}</h3>"
            f"<ol>{''.join(items[:_BARS])}</ol>{rest * (len(items) > _BARS)}</section>"
        )
    return (
        '<h2>The terms of each category</h2><p class="meaning">The nearer to '
        "1, the more surely a term "
        "means its category. Choose one to read its passages, or to reject it.</p>"
        f'<div class="columns lists">{"".join(sections)}</div>'
    ) * bool(sections)


def _left_out(contents: Contents) -> str:
    size, listed = len(contents.dictionary), len(contents.entries)
    cuts = [f"Passages are a random sample, up to {PER_SIDE} for each side of a term."]
    if contents.explained < size:
        cuts.append(
            f"Only the {contents.explained:,} strongest and commonest of the {size:,} terms have "
            "them."
        )
    if listed < size:
        cuts.append(f"{size - listed:,} weak terms are not listed; the CSV file has all.")
    return " ".join(cuts)


def report_page(contents: Contents, data: str) -> str:
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS.split())
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    analysis, facts = (
        contents.analysis,
        contents.facts | ({"Left out": _left_out(contents)} if contents.dictionary else {}),
    )
    account = contents.account
    body = Template(_asset("report.html")).substitute(
        _bars(contents)
        | {figure: escaped(contents.meaning(figure)) for figure in MEANINGS}
        | {side: escaped(name) for side, name in analysis.sides.items()},
        title=escaped(contents.title),
        terms_hidden=" hidden" * (not contents.dictionary),
        size=f"{len(contents.dictionary):,}",
        documents=f"{analysis.documents:,} document{'s' * (analysis.documents != 1)}",
        set_aside=f" (rows: {account})" * (account.read > account.counted),
        rating=f", with {contents.rated(analysis.mean_rating)}" if analysis.mean_rating else "",
        weighting=analysis.weighting_note(),
        findings=findings_section(contents),
        themes=themes_section(contents),
        categories=_categories(contents),
        groups=groups_section(contents),
        facts="".join(f"<dt>{name}</dt><dd>{escaped(said)}</dd>" for name, said in facts.items()),
        data=data,
        script=script,
    )
    style = stylesheet() + _asset("report.css")
    return page(contents.title, body, style, f"script-src 'sha256-{allowed}'")
