"""The report's HTML. The opening lists are plain markup, so that a mail preview shows them."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple

from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._display.markup import escaped, page, stylesheet
from lexicon._report.passages import PER_SIDE
from lexicon._running.survey import Survey

_BARS = 12
_SCRIPTS = ("common.js", "overrides.js", "evidence.js", "plot.js", "table.js", "start.js")


class Contents(NamedTuple):
    dictionary: Dictionary
    listed: int
    explained: int
    files: list[str]
    survey: Survey
    data: str


def _asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def _bar(entry: Entry, widest: float) -> str:
    interval = ""
    if entry.ci_low is not None and entry.ci_high is not None:
        near, far = sorted((abs(entry.ci_low), abs(entry.ci_high)))
        interval = f'<i style="left:{near / widest:.1%};width:{(far - near) / widest:.1%}"></i>'
    term = escaped(entry.term)
    return (
        f'<li><button data-term="{term}"><bdi title="{term}">{term}</bdi><span class="bar '
        f'{entry.polarity}">'
        f'<b style="width:{abs(entry.score) / widest:.1%}"></b>{interval}</span>'
        f"<span>{entry.score:+.1f}</span></button></li>"
    )


def _bars(dictionary: Dictionary) -> dict[str, str]:
    lists = {
        "positive": dictionary.most_positive(_BARS),
        "negative": dictionary.most_negative(_BARS),
        "specific": dictionary.most_specific(_BARS),
    }
    sizes = (
        abs(x or 0)
        for entries in lists.values()
        for e in entries
        for x in (e.score, e.ci_low, e.ci_high)
    )
    widest = max(sizes, default=0) or 1
    return {
        name: "".join(_bar(e, widest) for e in entries) or "<li>None stands out.</li>"
        for name, entries in lists.items()
    }


def _named(files: Sequence[str]) -> str:
    names = ["standard input" if name == "-" else name for name in files[:3]]
    return ", ".join(names) + f" and {len(files) - 3:,} more files" * (len(files) > 3)


def _facts(contents: Contents) -> str:
    record, survey, file = (
        contents.dictionary.record,
        contents.survey,
        contents.survey.models[0].file,
    )
    built_with = record.get("model") or {"name": file.file_name, "sha256": file.sha256}
    settings = (
        f"{name.replace('_', ' ')}: {len(value) if isinstance(value, list | dict) else value}"
        for name, value in record.get("settings", {}).items()
        if value
    )
    size = len(contents.dictionary)
    cuts = [
        f"It shows a random sample of passages: up to {PER_SIDE} that read positive and {PER_SIDE} "
        "that read negative."
    ]
    if contents.explained < size:
        cuts.append(
            f"Only the {contents.explained:,} strongest and commonest of the {size:,} terms have "
            "them."
        )
    if contents.listed < size:
        cuts.append(f"{size - contents.listed:,} weak terms are not listed; the CSV file has all.")
    facts = {
        "Corpus": f"{_named(contents.files)}: {survey.rows.read:,} documents, {survey.tokens:,} "
        "words",
        "Languages": survey.languages.summary() or "Not looked for",
        "Labels": record.get("corpus", {}).get("labels")
        or ("None were used" if record else "Not recorded"),
        "Model": f"{built_with.get('name')} (SHA-256 {str(built_with.get('sha256'))[:12]})",
        "Highlights": f"By {file.file_name}, which knows {survey.coverage:.0%} of the words",
        "Settings": "; ".join(settings) or "Not recorded",
        "Left out": " ".join(cuts),
    }
    return "".join(f"<dt>{name}</dt><dd>{escaped(value)}</dd>" for name, value in facts.items())


def report_page(contents: Contents) -> str:
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    title = f"Polarity dictionary of {_named(contents.files)}"
    body = Template(_asset("report.html")).substitute(
        _bars(contents.dictionary),
        title=escaped(title),
        size=f"{len(contents.dictionary):,}",
        documents=f"{contents.survey.rows.read:,}",
        facts=_facts(contents),
        data=contents.data,
        script=script,
    )
    return page(title, body, stylesheet() + _asset("report.css"), f"script-src 'sha256-{allowed}'")
