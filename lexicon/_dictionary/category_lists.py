"""Dictionaries of categories: ours, LIWC's, quanteda's, and tables of terms."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Integers, Truths
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.formats.files import format_of
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._dictionary import layouts, term_lists
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.matching import TermIndex
from lexicon._dictionary.record import Negators
from lexicon._dictionary.rows import is_score
from lexicon._dictionary.spelling import words_of
from lexicon._model.tokenizer import PACKAGED, Batch

CategoryList = dict[str, list[str]]  # The terms of each category.
_OURS = {"category", "term", "documents", "example"}
_Member = tuple[str, Sequence[str]]  # A term, and its categories.


def _holds_marks(cells: set[str]) -> bool:
    """Loughran and McDonald mark a word by the year of its adding."""
    return term_lists.holds_marks({re.sub(r"^-?20\d\d$", "1", cell) for cell in cells})


def _members_of_table(path: Path, encoding: str | None) -> Iterator[_Member]:
    """A row for each term and category, perhaps with a mark; or a column for each category."""
    with term_lists.listed_table(path, encoding, term_lists.TERM) as (header, placed):
        rows = [cells for _, cells in placed]
    if len(header) == 3 and header[2] in ("0", "1"):  # NRC's has no header.
        header, rows = ["term", "category", "value"], [header, *rows]
    term, category = (c.matches(header)[:1] for c in (term_lists.TERM, term_lists.CATEGORY))
    others = (i for i in range(len(header)) if i not in term + category)
    marks = [i for i in others if _holds_marks({cells[i] for cells in rows})]
    is_ours = {name.casefold() for name in header} >= _OURS
    for cells in rows if term else ():
        word = cells[term[0]].lower()
        if not category and len(marks) > 1:
            yield word, [header[i] for i in marks if term_lists.is_marked(cells[i])]
        elif category and (is_ours or all(term_lists.is_marked(cells[i]) for i in marks[:1])):
            yield word, [cells[category[0]]] * (is_ours or not is_score(cells[category[0]]))


def _members(path: Path, encoding: str | None) -> Iterator[_Member]:
    with term_lists.open_list(path, encoding) as source:
        source = replace(source, is_comment=term_lists.is_comment)
        is_text = format_of(path) in (None, "csv", "text")
        firsts = [*islice(filter(None, map(str.strip, source.lines())), 5)] if is_text else []
        if firsts[:1] == ["%"]:
            yield from (row[1:] for row in layouts.liwc_entries(source))
        elif layouts.is_yaml(path.name, firsts):
            yield from ((term, [".".join(keys)]) for _, term, keys in layouts.yaml_entries(source))
        else:
            yield from _members_of_table(path, encoding)


def _listed(members: Iterable[_Member]) -> CategoryList:
    found: dict[str, dict[str, None]] = {}
    for term, names in members:
        for name in filter(None, names if term else ()):
            found.setdefault(name.replace("|", "/"), {})[term] = None
    return {name: [*terms] for name, terms in found.items()}


def _is_of_polarity(path: Path, encoding: str | None) -> bool:
    try:
        with term_lists.listed_table(path, encoding, Column("term", "term")) as (header, _):
            if {name.casefold() for name in header} >= _OURS:
                return False
    except LexiconError:
        pass
    return any(is_score(row.score) for row in islice(term_lists.read_rows([path], encoding), 30))


def category_list_of(
    given: Any, per_category: bool, encoding: str | None
) -> tuple[CategoryList, list[Path]] | None:
    """None for a list that is to be read as polarity: one that can be, unless `per_category`."""
    if isinstance(given, list) and given and all(hasattr(each, "category") for each in given):
        return _listed((each.term, [each.category]) for each in given), []
    if (
        isinstance(given, Mapping)
        and given
        and all(isinstance(x, list | tuple | set) for x in given.values())
    ):
        return {str(name): sorted(map(str, terms)) for name, terms in given.items()}, []
    several = given if isinstance(given, list | tuple) else [given]
    paths = [Path(each) for each in several if isinstance(each, str | Path)]
    if not per_category:
        try:
            if len(paths) != 1 or _is_of_polarity(paths[0], encoding):
                return None
        except (LexiconError, OSError):
            pass  # If it has no categories either, reading it as polarity says what is wrong.
    try:
        found = _listed(member for path in paths for member in _members(path, encoding))
    except LexiconError:
        if per_category:
            raise
        return None
    if per_category and not found:
        raise LexiconError(
            "the dictionary has no categories; give a table of 'term' and 'category', or a LIWC or "
            "quanteda file"
        )
    return (found, paths) if found else None


class CategoryIndex(NamedTuple):
    names: list[str]
    terms: TermIndex
    members: Truths  # [term, category]
    paths: list[Path]

    @classmethod
    def of(
        cls, listed: CategoryList, paths: list[Path], negators: Negators | None, progress: Progress
    ) -> Self:
        """Spellings that the tokenizer reads alike are one term, of all their categories."""
        owners: dict[tuple[str, ...], tuple[str, set[int]]] = {}
        for number, terms in enumerate(listed.values()):
            for term in terms:
                owners.setdefault((*words_of(term, PACKAGED),) or (term,), (term, set()))[1].add(
                    number
                )
        numbers = dict(owners.values())
        entries = (Entry(rank, term, 1, "positive") for rank, term in enumerate(numbers, 1))
        index = TermIndex(Dictionary(entries), PACKAGED, progress, negators or {})
        members = np.zeros((len(index.names), len(listed)), bool)
        for own, term in zip(members, index.terms, strict=False):
            own[[*numbers[term]]] = True
        return cls([*listed], index, members, paths)

    def counts(self, chunk: Chunk) -> tuple[Batch, Integers]:
        """[document, category]: the matches that no negator turns."""
        found = self.terms.matches(batch := self.terms.encode(chunk))
        counts, is_plain = (
            np.zeros((len(batch.lengths), len(self.names)), np.int64),
            found.negators < 0,
        )
        matches, categories = np.nonzero(self.members[found.terms[is_plain]])
        np.add.at(counts, (found.documents(batch)[is_plain][matches], categories), 1)
        return batch, counts
