"""How two dictionaries differ, and which of the differences are more than chance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

import numpy as np

from lexicon._base.arrays import Numbers
from lexicon._base.significance import FALSE_DISCOVERY_RATE, discoveries, normal_p, shares_p
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.spelling import words_of
from lexicon._dictionary.wildcards import Wildcards
from lexicon._model.segmenters import is_unspaced
from lexicon._model.tokenizer import Tokenizer
from lexicon._output.tables import Table
from lexicon._terms.estimating.estimates import undamped

_EVIDENCE = ("score", "polarity", "ci_low", "ci_high", "documents")
_OF_SIDES = (f"{name}_{side}" for side in "ab" for name in _EVIDENCE)
COLUMNS = ("term", "change", "difference", *_OF_SIDES, "share_a", "share_b", "usage", "significant")
_RATE = FALSE_DISCOVERY_RATE / 2  # Scores and usage share it.


@dataclass(frozen=True, slots=True)
class Change:
    """A term's entries in two dictionaries, `a` and `b`. Where one lacks it, that is None.

    `share_a` and `share_b` are the shares of documents that use it. `usage` says if it is really
    used "more" or "less" in `b`, and `significant` if the change is more than chance.

    >>> lexicon.compare({"sharp": 2}, {"sharp": -1}).changes[0].difference
    -3.0
    """

    term: str
    a: Entry | None
    b: Entry | None
    share_a: float | None = None
    share_b: float | None = None
    usage: str | None = None
    significant: bool = True
    _score_differs: bool | None = field(default=None, repr=False, compare=False)

    @property
    def difference(self) -> float:
        """Its score in `b` less that in `a`; a missing entry counts as zero."""
        return (self.b.score if self.b else 0) - (self.a.score if self.a else 0)

    @property
    def kind(self) -> str | None:
        """One of "sign", "strength", "usage", "only_a" and "only_b"; None where the two agree."""
        a, b = self.a, self.b
        if not (a and b):
            return "only_a" if a else "only_b"
        if {a.polarity, b.polarity} == {"positive", "negative"}:
            return "sign"
        if self.usage and not self._score_differs:
            return "usage"
        if a.ci_low is None or a.ci_high is None or b.ci_low is None or b.ci_high is None:
            return None
        are_apart = a.ci_low > b.ci_high or b.ci_low > a.ci_high
        return "strength" if self._score_differs or are_apart else None


def _by_spelling(dictionary: Dictionary, other: Dictionary) -> dict[str, Entry]:
    """A general list's "Well-made" meets our "well made"."""
    entries: dict[str, Entry] = {}
    for term, entry in dictionary.items():
        respelled = " ".join(words_of(term, Tokenizer()))
        is_meant = term not in other and respelled in other and respelled not in dictionary
        entries[respelled if is_meant and respelled not in entries else term] = entry
    for term, wildcard in Wildcards(dictionary).spread_over(other).items():
        entries.setdefault(term, dictionary[wildcard])
        if wildcard not in other:
            entries.pop(wildcard, None)
    return entries


def _number(section: dict[str, Any], name: str, default: float) -> float:
    value = section.get(name)
    return value if isinstance(value, int | float) and 0 < value < 1e18 else default


class _Side:
    """One dictionary's evidence on all terms. What it lacks is NaN."""

    def __init__(
        self, dictionary: Dictionary, entries: Sequence[Entry | None], terms: Sequence[str]
    ) -> None:
        corpus, settings = (dictionary.record.get(name, {}) for name in ("corpus", "settings"))
        self.method = settings.get("method")
        rows = [(e.score, e.ci_low, e.ci_high, e.documents) if e else [None] * 4 for e in entries]
        *numbers, self.documents = np.array(rows, float).reshape(-1, 4).T
        if self.method in ("combined", None):
            numbers = [
                undamped(column, np.nan_to_num(self.documents, nan=1e9)) for column in numbers
            ]
        self.scores, lows, highs = numbers
        level = min(max(_number(settings, "significance", 0.05), 1e-15), 0.5)
        self.errors = (highs - lows) / (-2 * NormalDist().inv_cdf(level / 2))
        is_word = np.array(
            [" " not in t and not (len(t) > 2 and is_unspaced(t[:2])) for t in terms], bool
        )
        if self.method in ("combined", None):
            # A phrase may borrow its words' interval, but only its own uses can tell of a change.
            least = np.where(
                is_word, 0, 2 / np.sqrt(np.nan_to_num(self.documents, nan=1e9).clip(1))
            )
            self.errors = np.maximum(self.errors, least)
        self.has_intervals = not np.isnan(self.errors).all()

        aside = corpus.get("set_aside")
        copies = _number(aside, "copies", 0) if isinstance(aside, dict) else 0
        self.size = _number(corpus, "documents", np.nan) - copies
        if isinstance(rows := corpus.get("rows"), dict):
            self.size = _number(rows, "counted", 0) + _number(rows, "without_group", 0)
        self.size = np.maximum(self.size, np.nanmax(self.documents, initial=1))
        self.shares = self.documents / self.size
        # A word that is missing was too rare; a phrase may only have said nothing new.
        is_uncut = not (
            settings.get("max_terms") or settings.get("stop_words") or settings.get("overrides")
        )
        is_rare = is_word & np.isnan(self.scores) & is_uncut
        self.most_documents = np.where(
            is_rare, min(_number(settings, "min_docs", 5) - 1, self.size), self.documents
        )


def _real(p: Numbers) -> list[bool]:
    is_real, is_tested = np.zeros(len(p), bool), ~np.isnan(p)
    is_real[is_tested] = discoveries(p[is_tested], rate=_RATE)
    return list(is_real.tolist())


def _usage_p(a: _Side, b: _Side, is_informative: Sequence[bool]) -> Numbers:
    p = np.full(len(a.scores), np.nan)
    tested = ~np.isnan(a.most_documents + b.most_documents + a.size + b.size) & np.array(
        is_informative, bool
    )
    p[tested] = shares_p(a.most_documents[tested], a.size, b.most_documents[tested], b.size)
    # A missing word is taken to be as common as it can be, which must not make it the commoner.
    more_in_b = b.most_documents / b.size > a.most_documents / a.size
    p[tested & np.isnan(np.where(more_in_b, b.documents, a.documents))] = 1
    return p


def _changes(
    terms: list[str], pairs: list[list[Entry | None]], a: _Side, b: _Side
) -> Iterator[Change]:
    z = (b.scores - a.scores) / np.hypot(a.errors, b.errors).clip(1e-9)
    if a.method and b.method and a.method != b.method:
        weaker = np.minimum(*(np.abs(side.scores) / side.errors.clip(1e-9) for side in (a, b)))
        z = weaker * (a.scores * b.scores < 0)
    score_p = np.full(len(z), np.nan)
    score_p[~np.isnan(z)] = normal_p(z[~np.isnan(z)])
    entries = [(one or other) for one, other in zip(*pairs, strict=True)]
    is_informative = [e.kind != "other" or e.polarity != "neutral" for e in entries if e]
    is_measured = a.has_intervals and b.has_intervals
    for i, (term, one, other, score_differs, usage_differs) in enumerate(
        zip(terms, *pairs, _real(score_p), _real(_usage_p(a, b, is_informative)), strict=True)
    ):
        share_a, share_b = (
            None if np.isnan(s.shares[i]) else round(float(s.shares[i]), 6) for s in (a, b)
        )
        usage = None if not usage_differs else "more" if (share_b or 0) > (share_a or 0) else "less"
        # Without intervals a score is a statement, and no measurement.
        is_stated = not is_measured or bool(one and other and np.isnan(z[i]))
        is_real = score_differs or usage_differs or is_stated
        yield Change(term, one, other, share_a, share_b, usage, is_real, score_differs)


@dataclass(frozen=True)
class Differences:
    names: tuple[str, str]
    terms: list[Change]  # All of them, the largest difference first.
    caveat: str | None
    lists_all: bool

    @classmethod
    def of(
        cls, a: Dictionary, b: Dictionary, names: tuple[str, str], lists_all: bool
    ) -> "Differences":
        in_a, in_b = _by_spelling(a, b), _by_spelling(b, a)
        terms = list(in_a | in_b)
        pairs = [[entries.get(term) for term in terms] for entries in (in_a, in_b)]
        one, other = _Side(a, pairs[0], terms), _Side(b, pairs[1], terms)
        changes = sorted(
            _changes(terms, pairs, one, other), key=lambda c: (-abs(c.difference), c.term)
        )
        caveat = None
        if not (one.has_intervals and other.has_intervals):
            caveat = "A list without intervals is compared by sign alone."
        elif one.method and other.method and one.method != other.method:
            caveat = (
                "They were built by different methods, whose scales differ: only signs are tested."
            )
        elif np.isnan(one.size + other.size):
            caveat = "Usage is not compared, for lack of the .json record beside a dictionary."
        return cls(names, changes, caveat, lists_all)

    @property
    def shared(self) -> list[Change]:
        return [change for change in self.terms if change.a and change.b]

    def is_listed(self, change: Change) -> bool:
        return change.kind is not None and (change.significant or self.lists_all)

    def sections(self) -> Iterator[tuple[str, list[Change]]]:
        titles = {
            "sign": "Change sign",
            "strength": "Differ in strength",
            "usage": "Used more or less often",
            "only_a": f"Only in {self.names[0]}",
            "only_b": f"Only in {self.names[1]}",
        }
        listed = list(filter(self.is_listed, self.terms))
        for kind, title in titles.items():
            changes = [change for change in listed if change.kind == kind]
            if kind == "usage":
                changes.sort(key=lambda c: -abs((c.share_a or 0) ** 0.5 - (c.share_b or 0) ** 0.5))
            yield title, changes

    def rows(self) -> Iterator[list[Any]]:
        for _, changes in self.sections():
            for c in changes:
                difference = round(float(c.difference), 4) if c.a and c.b else None
                evidence = (e and getattr(e, name) for e in (c.a, c.b) for name in _EVIDENCE)
                usage = c.share_a, c.share_b, c.usage, "yes" if c.significant else "no"
                yield [c.term, c.kind, difference, *evidence, *usage]

    def table(self) -> Table:
        return Table(COLUMNS, list(zip(*self.rows(), strict=True)) or [[] for _ in COLUMNS])
