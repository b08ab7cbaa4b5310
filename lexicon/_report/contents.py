"""What a report holds, whatever form it takes."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from lexicon._analysis.analysis import Analysis
from lexicon._analysis.pairs import Pair
from lexicon._analysis.passages import Passage, Passages
from lexicon._base.percentages import percent
from lexicon._base.progress import Progress
from lexicon._base.release import release
from lexicon._corpus.documents import Documents, columns_read, id_name
from lexicon._corpus.weights import weight_columns
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._grouping.categories.results import CategoryTerm
from lexicon._grouping.said import main_language
from lexicon._report.selection import PASSAGES_OF_A_COUNT
from lexicon._report.writing import Writing
from lexicon._spool.account import Account, what_was_set_aside
from lexicon._spool.spool import Spool

_TERMS_LISTED, _TERMS_WITH_PASSAGES = 60_000, 6000

MEANINGS = {
    "score": "Above zero, a term goes with {positive}; below zero, with {negative}. The further "
    "from zero, the more strongly.",
    "interval": "The range that the true score lies in, with {level} certainty. It takes in zero "
    "for a neutral term: one that is unclear, or that only goes with a side, as a topic does.",
    "specificity": "High for opinions that are common here and rare in other text: this field's "
    "own words.",
    "share": "The part of all documents that say it, with the range that the true share lies in, "
    "with 95% certainty. A document may say several things.",
    "cost": "How far the mean rating would rise without a finding that costs, or fall without one "
    "that adds, allowing for all other findings; with its 95% interval. It is an association, and "
    "no proof of a cause.",
    "group share": "The part of a group's documents that say it. Higher and lower mark what "
    "is more than chance, also among documents of like length. A trend or a spike is also more "
    "than the share's own ups and downs.",
}


class Contents(NamedTuple):
    dictionary: Dictionary
    analysis: Analysis
    pairs: list[Pair]
    entries: list[Entry]  # The most interesting first.
    explained: int  # So many of them have passages.
    passages: Passages
    title: str
    facts: dict[str, str]
    corpus_hash: str
    account: Account
    writing: Writing
    passages_of_a_count: int = PASSAGES_OF_A_COUNT
    category_terms: Sequence[CategoryTerm] = ()

    @property
    def overrides(self) -> dict[str, float | None]:
        given = self.dictionary.record.get("settings", {}).get("overrides")
        items = given.items() if isinstance(given, dict) else ()
        return {term: score for term, score in items if isinstance(score, int | float | None)}

    def meaning(self, figure: str) -> str:
        level = self.dictionary.record.get("settings", {}).get("significance")
        level = 1 - (level if isinstance(level, float) else 0.05)
        return MEANINGS[figure].format(**self.analysis.verbs, level=f"{100 * level:g}%")

    def rated(self, mean: float) -> str:
        is_share = self.analysis.rating_unit == "%"
        return f"{percent(mean)} positive" if is_share else f"a mean rating of {mean:.2f}"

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
    names = ["standard input" if name == "-" else PurePath(name).name for name in files[:3]]
    return ", ".join(names) + f" and {len(files) - 3:,} more files" * (len(files) > 3)


def _origin(corpus: dict[str, Any], spool: Spool) -> str:
    if not corpus:
        return "Its origin is not recorded"
    files = _named([*map(str, corpus.get("files") or ["texts in memory"])])
    is_same = corpus.get("sha256") == spool.sha256
    source = "this corpus" if is_same else f"another corpus, {files}"
    if not corpus.get("labels"):
        return f"Built from {source}, with no labels"
    column = f" in {corpus['label_column']!r}" if corpus.get("label_column") else ""
    return f"Built from {source}, with its labels{column}: {corpus['labels']}"


def _facts(
    dictionary: Dictionary, documents: Documents, name: str, codebook: Path | None, spool: Spool
) -> dict[str, str]:
    record = dictionary.record
    survey, file, corpus = spool.survey, spool.survey.models[0].file, record.get("corpus", {})
    built_with = record.get("model") or {"name": file.file_name, "sha256": file.sha256}
    settings = (
        f"{key.replace('_', ' ')}: {len(value) if isinstance(value, list | dict) else value}"
        for key, value in record.get("settings", {}).items()
        if value
    )
    read = [f"text from {names}" for names in columns_read(documents, "text")]
    read += [f"ratings from {name!r}" for name in columns_read(documents, "label")]
    read += [f"groups from {spool.groups.column!r}"] if spool.groups else []
    read += [f"ids from {name!r}" for name in [id_name(documents)] if name]
    read += [f"weights from {column.name!r}" for column in weight_columns(documents)]
    facts = {
        "Corpus": f"{name}: {survey.tokens:,} words",
        "Rows": str(spool.account()),
        "Columns": "; ".join(read) or "None: the documents are plain text",
        "Codebook": codebook.name if codebook else "None: the findings were found in this corpus",
        "Languages": survey.languages.summary() or "Not looked for",
        "Set aside": what_was_set_aside(spool.set_aside) or "No repeated record or boilerplate",
        "Model": f"{PurePath(str(built_with.get('name'))).name} "
        f"(SHA-256 {str(built_with.get('sha256'))[:12]})",
        "Corpus hash": spool.sha256[:16],
    }
    of_terms = {
        "Dictionary": _origin(corpus, spool),
        "Highlights": f"By {file.file_name}, which knows {survey.coverage:.0%} of the words",
        "Settings": "; ".join(settings) or "Not recorded",
        "Release": str(record.get("release", "Not recorded")),
    }
    return facts | (of_terms if dictionary else {"Release": release()})


def listed_entries(dictionary: Dictionary, leading: Sequence[str]) -> tuple[list[Entry], int]:
    """And how many of the first get passages."""
    first = {*leading}
    entries = sorted(_by_interest(dictionary), key=lambda e: e.term not in first)[:_TERMS_LISTED]
    return entries, min(len(entries), _TERMS_WITH_PASSAGES)


def contents_of(
    dictionary: Dictionary,
    listed: tuple[list[Entry], int],
    analysis: Analysis,
    pairs: list[Pair],
    passages: Passages,
    documents: Documents,
    codebook: Path | None,
    spool: Spool,
    progress: Progress,
) -> Contents:
    built_with, used = dictionary.record.get("model", {}), [m.file for m in spool.survey.models]
    if built_with.get("sha256", used[0].sha256) not in [file.sha256 for file in used]:
        progress.warn(
            f"the dictionary was built with {built_with.get('name')}, but {used[0].name} "
            "highlights the passages; pass the same `model` or `language`"
        )
    name = _named([path.name for path in documents.paths] or [documents.name])
    facts = _facts(dictionary, documents, name, codebook, spool)
    return Contents(
        dictionary,
        analysis,
        pairs,
        *listed,
        passages,
        f"Findings in {name}",
        facts,
        spool.sha256,
        spool.account(),
        Writing.of([main_language(spool), *spool.survey.languages.shares]),
    )
