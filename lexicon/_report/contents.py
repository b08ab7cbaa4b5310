"""What a report holds, whatever form it takes."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, columns_read
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._findings.passages import Passage, Passages
from lexicon._findings.results import Findings
from lexicon._spool.account import Account, what_was_set_aside
from lexicon._spool.spool import Spool

_TERMS_LISTED, _TERMS_WITH_PASSAGES = 60_000, 6000

MEANINGS = {
    "score": "Above zero, a term goes with {positive}; below zero, with {negative}. The further "
    "from zero, the more strongly.",
    "interval": "The range that the true score lies in, with {level} certainty. Where it takes in "
    "zero, the term is called neutral.",
    "specificity": "High for opinions that are common here and rare in other text: this field's "
    "own words.",
    "share": "The part of all documents that speak of a theme in that way. A document may speak of "
    "several themes.",
    "group share": "The part of a group's documents with {negative} on a theme. Small groups are "
    "drawn towards the whole. Higher and lower mark what is more than chance.",
}


class Contents(NamedTuple):
    dictionary: Dictionary
    findings: Findings
    entries: list[Entry]  # The most interesting first.
    explained: int  # So many of them have passages.
    passages: Passages
    title: str
    facts: dict[str, str]
    corpus_hash: str
    account: Account

    @property
    def overrides(self) -> dict[str, float | None]:
        given = self.dictionary.record.get("settings", {}).get("overrides")
        items = given.items() if isinstance(given, dict) else ()
        return {term: score for term, score in items if isinstance(score, int | float | None)}

    def meaning(self, figure: str) -> str:
        level = self.dictionary.record.get("settings", {}).get("significance")
        level = 1 - (level if isinstance(level, float) else 0.05)
        return MEANINGS[figure].format(**self.findings.verbs, level=f"{100 * level:g}%")

    def passages_of(self, entry: Entry) -> list[Passage]:
        """Those on its own side first."""
        sides = entry.score > 0, entry.score <= 0
        return [p for side in sides for p in self.passages.sampled.get((entry.term, side), [])]


def _by_interest(dictionary: Dictionary) -> list[Entry]:
    """The top of each list in turn, so that a cut anywhere leaves the terms that readers open."""
    size = len(dictionary)
    commonest = sorted(dictionary.values(), key=lambda entry: -(entry.documents or 0))
    lists = (
        most(size)
        for most in (dictionary.most_positive, dictionary.most_negative, dictionary.most_specific)
    )
    mixed = filter(None, chain.from_iterable(zip_longest(*lists, commonest)))
    return list({entry.term: entry for entry in mixed}.values())


def _named(files: Sequence[str]) -> str:
    names = ["standard input" if name == "-" else name for name in files[:3]]
    return ", ".join(names) + f" and {len(files) - 3:,} more files" * (len(files) > 3)


def _facts(record: dict[str, Any], documents: Documents, name: str, spool: Spool) -> dict[str, str]:
    survey, file, corpus = spool.survey, spool.survey.models[0].file, record.get("corpus", {})
    built_with = record.get("model") or {"name": file.file_name, "sha256": file.sha256}
    settings = (
        f"{key.replace('_', ' ')}: {len(value) if isinstance(value, list | dict) else value}"
        for key, value in record.get("settings", {}).items()
        if value
    )
    read = [f"text from {names}" for names in columns_read(documents, "text")]
    read += [f"labels from {corpus['label_column']!r}"] if corpus.get("label_column") else []
    read += [f"groups from {spool.groups.column!r}"] if spool.groups else []
    return {
        "Corpus": f"{name}: {survey.tokens:,} words",
        "Rows": str(spool.account()),
        "Columns": "; ".join(read) or "None: the documents are plain text",
        "Languages": survey.languages.summary() or "Not looked for",
        "Set aside": what_was_set_aside(spool.set_aside) or "No repeated record or boilerplate",
        "Labels": str(corpus.get("labels") or ("None were used" if record else "Not recorded")),
        "Model": f"{built_with.get('name')} (SHA-256 {str(built_with.get('sha256'))[:12]})",
        "Highlights": f"By {file.file_name}, which knows {survey.coverage:.0%} of the words",
        "Settings": "; ".join(settings) or "Not recorded",
        "Release": str(record.get("release", "Not recorded")),
        "Corpus hash": spool.sha256[:16],
    }


def listed_entries(dictionary: Dictionary) -> tuple[list[Entry], int]:
    """And how many of the first get passages."""
    entries = _by_interest(dictionary)[:_TERMS_LISTED]
    return entries, min(len(entries), _TERMS_WITH_PASSAGES)


def contents_of(
    dictionary: Dictionary,
    findings: Findings,
    passages: Passages,
    documents: Documents,
    spool: Spool,
    progress: Progress,
) -> Contents:
    entries, explained = listed_entries(dictionary)
    built_with, used = dictionary.record.get("model", {}), [m.file for m in spool.survey.models]
    if built_with.get("sha256", used[0].sha256) not in [file.sha256 for file in used]:
        progress.warn(
            f"the dictionary was built with {built_with.get('name')}, but {used[0].name} "
            "highlights the passages; pass the same `model` or `language`"
        )
    name = _named([path.name for path in documents.paths] or [documents.name])
    facts = _facts(dictionary.record, documents, name, spool)
    return Contents(
        dictionary,
        findings,
        entries,
        explained,
        passages,
        f"Findings in {name}",
        facts,
        spool.sha256,
        spool.account(),
    )
