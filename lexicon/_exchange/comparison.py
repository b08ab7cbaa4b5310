"""How two dictionaries differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from lexicon._dictionary.dictionary import Dictionary, number_cell
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.spelling import words_of
from lexicon._output import text_cell
from lexicon._tokenizer import Tokenizer

_EVIDENCE = ("score", "polarity", "ci_low", "ci_high", "documents")


class Change(NamedTuple):
    term: str
    a: Entry | None
    b: Entry | None

    @property
    def difference(self) -> float:
        return (self.b.score if self.b else 0) - (self.a.score if self.a else 0)

    @property
    def kind(self) -> str | None:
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
class Comparison:
    names: tuple[str, str]
    terms: list[Change]  # All of them, the largest difference first.
    caveat: str | None

    @classmethod
    def of(cls, a: Dictionary, b: Dictionary, names: tuple[str, str]) -> "Comparison":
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

    def write_csv(self, file: BinaryIO) -> None:
        header = [
            "term",
            "change",
            "difference",
            *(f"{name}_{side}" for side in "ab" for name in _EVIDENCE),
        ]
        file.write(f"{','.join(header)}\n".encode())
        for _, changes in self.sections():
            for change in changes:
                difference = round(change.difference, 4) if change.a and change.b else None
                evidence = (
                    entry and getattr(entry, name)
                    for entry in (change.a, change.b)
                    for name in _EVIDENCE
                )
                cells = map(number_cell, (change.kind, difference, *evidence))
                file.write(f"{text_cell(change.term)},{','.join(cells)}\n".encode())
