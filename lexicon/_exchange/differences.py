"""How two dictionaries differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

from lexicon._dictionary.dictionary import Dictionary, number_cell
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.spelling import words_of
from lexicon._model.tokenizer import Tokenizer
from lexicon._output import text_cell

_EVIDENCE = ("score", "polarity", "ci_low", "ci_high", "documents")
COLUMNS = ("term", "change", "difference", *(f"{n}_{side}" for side in "ab" for n in _EVIDENCE))


@dataclass(frozen=True, slots=True)
class Change:
    """A term's entries in two dictionaries, `a` and `b`. Where one lacks it, that is None.

    >>> lexicon.compare({"sharp": 2}, {"sharp": -1}).changes[0].difference
    -3.0
    """

    term: str
    a: Entry | None
    b: Entry | None

    @property
    def difference(self) -> float:
        """Its score in `b` less that in `a`; a missing entry counts as zero."""
        return (self.b.score if self.b else 0) - (self.a.score if self.a else 0)

    @property
    def kind(self) -> str | None:
        """One of "sign", "strength", "only_a" and "only_b"; None where the two agree."""
        a, b = self.a, self.b
        if not (a and b):
            return "only_a" if a else "only_b"
        if {a.polarity, b.polarity} == {"positive", "negative"}:
            return "sign"
        if a.ci_low is None or a.ci_high is None or b.ci_low is None or b.ci_high is None:
            return None
        return "strength" if a.ci_low > b.ci_high or b.ci_low > a.ci_high else None


def _by_spelling(dictionary: Dictionary, other: Dictionary) -> dict[str, Entry]:
    """A general list's "Well-made" meets our "well made"."""
    entries: dict[str, Entry] = {}
    for term, entry in dictionary.items():
        respelled = " ".join(words_of(term, Tokenizer()))
        is_meant = term not in other and respelled in other and respelled not in dictionary
        entries[respelled if is_meant and respelled not in entries else term] = entry
    return entries


@dataclass(frozen=True)
class Differences:
    names: tuple[str, str]
    terms: list[Change]  # All of them, the largest difference first.
    caveat: str | None

    @classmethod
    def of(cls, a: Dictionary, b: Dictionary, names: tuple[str, str]) -> "Differences":
        in_a, in_b = _by_spelling(a, b), _by_spelling(b, a)
        terms = [Change(term, in_a.get(term), in_b.get(term)) for term in in_a | in_b]
        terms.sort(key=lambda change: (-abs(change.difference), change.term))
        methods = [d.record.get("settings", {}).get("method") for d in (a, b)]
        caveat = None
        if not all(any(entry.ci_low is not None for entry in d.values()) for d in (a, b)):
            caveat = "A list without intervals is compared by sign alone."
        elif all(methods) and methods[0] != methods[1]:
            caveat = (
                "The two were built by different methods, whose scales differ: trust only the "
                "signs."
            )
        return cls(names, terms, caveat)

    @property
    def shared(self) -> list[Change]:
        return [change for change in self.terms if change.a and change.b]

    def sections(self) -> Iterator[tuple[str, list[Change]]]:
        titles = {
            "sign": "Change sign",
            "strength": "Differ beyond their intervals",
            "only_a": f"Only in {self.names[0]}",
            "only_b": f"Only in {self.names[1]}",
        }
        for kind, title in titles.items():
            yield title, [change for change in self.terms if change.kind == kind]

    def rows(self) -> Iterator[list[Any]]:
        for _, changes in self.sections():
            for c in changes:
                difference = round(c.difference, 4) if c.a and c.b else None
                evidence = (e and getattr(e, name) for e in (c.a, c.b) for name in _EVIDENCE)
                yield [c.term, c.kind, difference, *evidence]

    def write_csv(self, file: BinaryIO) -> None:
        file.write(f"{','.join(COLUMNS)}\n".encode())
        for term, *cells in self.rows():
            file.write(f"{text_cell(term)},{','.join(map(number_cell, cells))}\n".encode())
