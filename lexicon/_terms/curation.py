"""The user's say over a dictionary: stop words, a limit, and overrides."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arguments import ArgumentError, check_number, path_of
from lexicon._base.arrays import Numbers
from lexicon._base.choices import PathLike
from lexicon._base.errors import LexiconError
from lexicon._base.personal_data import masked
from lexicon._base.progress import Progress
from lexicon._dictionary.rows import CORRECTION, REMOVE, UNDO, entry_of
from lexicon._dictionary.spelling import words_of
from lexicon._dictionary.term_lists import read_rows, stop_words_in
from lexicon._dictionary.wildcards import Wildcards, is_wildcard
from lexicon._model.tokenizer import Tokenizer

StopWords = PathLike | Iterable[str]
Overrides = PathLike | Mapping[str, float | None]


def _read_overrides(path: Path, encoding: str | None) -> tuple[dict[str, float | None], list[str]]:
    """A file's overrides, and the terms whose earlier override it takes back."""
    overrides, undone = dict[str, float | None](), []
    for row in read_rows([path], encoding):
        # In a report's workbook, only the corrections are the user's.
        if (
            not (given := row.others.get(CORRECTION, row.score).strip())
            and CORRECTION in row.others
        ):
            continue
        if given.lower() == UNDO:
            undone.append(row.term)
            continue
        score = None if given.lower() == REMOVE else entry_of(row, 0)[0].score
        if overrides.setdefault(row.term, score) != score and row.place:
            raise LexiconError(
                f"{row.place} overrides {row.term!r} a second time; keep one of the two"
            )
    return overrides, undone


@dataclass(frozen=True)
class Curation:
    stop_words: Sequence[str]
    overrides: Mapping[str, float | None]  # None removes the term.
    paths: Sequence[Path] = ()
    overrides_file: str | None = None
    undone: Sequence[str] = ()

    @classmethod
    def read(
        cls, stop_words: StopWords | None, overrides: Overrides | None, encoding: str | None
    ) -> Self:
        given = {"stop_words": stop_words, "overrides": overrides}
        paths = [path_of(k, v) for k, v in given.items() if isinstance(v, str | os.PathLike)]
        if isinstance(stop_words, str | os.PathLike):
            stop_words = stop_words_in(Path(stop_words), encoding)
        name = Path(overrides).name if isinstance(overrides, str | os.PathLike) else None
        undone: list[str] = []
        if isinstance(overrides, str | os.PathLike):
            overrides, undone = _read_overrides(Path(overrides), encoding)
        if not (overrides is None or hasattr(overrides, "items")):
            raise ArgumentError("`overrides` must be a path, or a mapping from terms to scores")
        wanted = "finite scores, or None to remove a term"
        scores = {
            str(term): None if score is None else check_number("overrides", score, wanted)
            for term, score in (() if overrides is None else overrides.items())
        }
        return cls(
            list(map(str, () if stop_words is None else stop_words)), scores, paths, name, undone
        )

    def dropped(self, earlier: Mapping[str, Any], tokenizer: Tokenizer) -> list[str]:
        """The overrides in an earlier build's settings that these lack. The file that they came
        from may take them back."""
        if self.overrides_file and self.overrides_file == earlier.get("overrides_file"):
            return []
        own = {" ".join(words_of(term, tokenizer)) for term in (*self.overrides, *self.undone)}
        wildcards = Wildcards(self.overrides)
        spelled = ((t, " ".join(words_of(t, tokenizer))) for t in earlier.get("overrides") or ())
        return [
            term for term, words in spelled if words not in own and not wildcards.fitting(words)
        ]

    def check(self, tokenizer: Tokenizer) -> None:
        """Before the work: two spellings of one term must not disagree."""
        spelled: dict[tuple[str, ...], str] = {}
        for term, score in self.overrides.items():
            first = spelled.setdefault(tuple(words_of(term, tokenizer)) or (term,), term)
            if self.overrides[first] != score:
                raise LexiconError(
                    f"`overrides` has both {first!r} and {term!r}, which are one term; keep one"
                )

    def respelled(self, tokenizer: Tokenizer, common: list[str], progress: Progress) -> "Curation":
        is_word = set(common).__contains__
        stop_words = [
            word for given in self.stop_words for word in words_of(given, tokenizer, is_word)
        ]
        stop_words += Wildcards(self.stop_words).spread_over(common)
        spread = Wildcards(self.overrides).spread_over(common)
        overrides = {word: self.overrides[wildcard] for word, wildcard in spread.items()}
        for term, score in self.overrides.items():
            if words := words_of(term, tokenizer, is_word):
                overrides[" ".join(words)] = score
            elif not is_wildcard(term):
                progress.warn(
                    f"the override of {term!r} is left out, because it is not made of words"
                )
        return Curation(stop_words, overrides, self.paths, self.overrides_file)

    @property
    def pins(self) -> dict[str, float]:
        return {term: score for term, score in self.overrides.items() if score is not None}

    def removed(self, terms: list[str]) -> set[str]:
        stop = set(self.stop_words)
        stopped = {term for term in terms if stop.issuperset(term.split(" "))} if stop else set()
        numbers = {term for term in terms if not term.isalpha() and masked(term) != term}
        return (stopped | numbers | self.overrides.keys()) - self.pins.keys()

    def kept(
        self, terms: list[str], scores: Numbers, is_polar: NDArray[np.bool_], limit: int | None
    ) -> list[int]:
        """Under a limit: pinned terms, then polar ones, the strongest first."""
        pins, removed = self.pins, self.removed(terms)
        rows = [row for row, term in enumerate(terms) if term not in removed]
        if limit is not None:
            rows.sort(
                key=lambda i: (terms[i] not in pins, not is_polar[i], -abs(scores[i]), terms[i])
            )
            del rows[max(limit, len(pins)) :]
        return rows
