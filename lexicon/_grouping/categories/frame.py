"""A code frame: the user's categories, each with whatever words describe it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexicon._base.arguments import ArgumentError, path_of
from lexicon._base.errors import LexiconError
from lexicon._corpus.input.columns import Column
from lexicon._dictionary.term_lists import listed_table
from lexicon._grouping.categories.given import FrameLike

EMOTIONS = "anger", "disgust", "fear", "joy", "sadness", "surprise"
MOST_CATEGORIES = 1000
_NAME = Column("category", None, ["category categories", "code codes theme topic", "name label"])
_DESCRIPTION = Column("description", None, ["description descriptions definition"])
_EXAMPLES = Column("examples", None, ["examples keywords seeds seedwords terms words", "example"])
_TERM = Column("term", None, ["term word keyword seed"])


class Category(NamedTuple):
    name: str
    description: str = ""
    examples: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """The name as words: "lateDelivery" and "late_delivery" are "late delivery"."""
        return re.sub("_+|(?<=[a-z])(?=[A-Z][a-z])", " ", self.name)

    @property
    def parts(self) -> list[str]:
        """Each phrase that tells what the category holds."""
        listed = filter(str.strip, re.split("[,;:，；：、]", self.description))
        return [self.title, *listed, *(example.rstrip("*") for example in self.examples)]


class Frame(NamedTuple):
    categories: list[Category]
    source: str  # What messages call it.
    path: Path | None = None
    is_emotions: bool = False

    @property
    def names(self) -> list[str]:
        return [category.name for category in self.categories]

    @property
    def paths(self) -> list[Path]:
        return [self.path] if self.path else []


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _examples(cell: str) -> tuple[str, ...]:
    return (*filter(None, map(str.strip, re.split("[;；\n]", cell))),)


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[str, Category]]:
    with listed_table(path, encoding, _NAME) as (header, rows):
        name, description, term, examples = (
            column.matches(header)[:1] for column in (_NAME, _DESCRIPTION, _TERM, _EXAMPLES)
        )
        if not name:
            raise LexiconError(
                f"{path} has no column 'category'; a frame has that, and may have 'description' "
                "and 'examples'"
            )
        by_term: dict[str, tuple[str, str, list[str]]] = {}
        for place, cells in rows:
            own, said, listed = (
                " ".join(cells[i] for i in at) for at in (name, description, term or examples)
            )
            if term:  # A row for each term.
                by_term.setdefault(folded(own), (place, own, []))[2].extend(_examples(listed))
            else:
                yield place, Category(own, said, _examples(listed))
        yield from ((place, Category(own, "", (*terms,))) for place, own, terms in by_term.values())


def _checked(rows: Iterable[tuple[str, Category]], source: str) -> list[Category]:
    found: dict[str, Category] = {}
    for place, category in rows:
        if not (name := " ".join(category.name.split())):
            raise LexiconError(f"{place} has a category with no name; name it, or delete it")
        if "|" in name:
            raise LexiconError(f"{place} has '|' in a name; leave it out, as it joins categories")
        if folded(name) in found:
            raise LexiconError(f"{place} has the category {name[:40]!r} a second time; keep one")
        found[folded(name)] = category._replace(name=name)
    if not 0 < len(found) <= MOST_CATEGORIES:
        raise LexiconError(f"{source} has {len(found):,} categories; give 1 to {MOST_CATEGORIES:,}")
    return [*found.values()]


def frame_of(given: FrameLike, encoding: str | None) -> Frame:
    if isinstance(given, str) and given == "emotions":
        return Frame([*map(Category, EMOTIONS)], "the emotions", is_emotions=True)
    if isinstance(given, str | os.PathLike):
        path = path_of("categories", given)
        return Frame(_checked(_rows(path, encoding), str(path)), str(path), path)
    items = given.items() if isinstance(given, Mapping) else ((name, "") for name in given)
    found = [
        Category(name, said) if isinstance(said, str) else Category(name, "", (*map(str, said),))
        for name, said in (items if isinstance(given, Mapping | Sequence) else ())
        if isinstance(name, str) and isinstance(said, Iterable)
    ]
    if not found or len(found) != len(given):
        raise ArgumentError(
            "`categories` must be a path, 'emotions', a list of names, or a mapping from names to "
            "descriptions or to lists of examples"
        )
    return Frame(_checked((("`categories`", each) for each in found), "the frame"), "the frame")
