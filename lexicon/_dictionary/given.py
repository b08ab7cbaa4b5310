"""Whatever the caller passes as a dictionary."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexicon._base.arguments import ArgumentError, check_number, path_of
from lexicon._base.choices import PathLike
from lexicon._base.progress import Progress
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.record import record_path
from lexicon._dictionary.rows import Row, entry_of
from lexicon._dictionary.term_lists import files_of_list

DictionaryLike = (
    Dictionary | PathLike | Mapping[str, float] | Mapping[str, str] | list[str] | list[Path]
)


class Given(NamedTuple):
    dictionary: Dictionary
    path: Path | None = None
    files: Sequence[Path] = ()

    @property
    def paths(self) -> list[Path]:
        return [*self.files, *map(record_path, self.files)]


def _entry(keyword: str, term: object, value: object) -> Entry:
    if not isinstance(term, str) or not term.strip():
        raise ArgumentError(f"the terms of `{keyword}` must be words, not {term!r}")
    if isinstance(value, Entry):
        return value
    if not isinstance(value, str):
        value = repr(check_number(keyword, value, f"a mapping to numbers, also for {term!r}"))
    return entry_of(Row(f"`{keyword}`", term, value, {}), 0)[0]


def dictionary_of(
    keyword: str, given: Any, progress: Progress, encoding: str | None = None
) -> Given:
    if isinstance(given, Dictionary):
        return Given(given)
    several = given if isinstance(given, list | tuple) else [given]
    if several and all(isinstance(each, str | os.PathLike) for each in several):
        paths = [path_of(keyword, each) for each in several]
        files = [file for path in paths for file in files_of_list(path)]
        return Given(Dictionary._load(paths, progress, encoding), paths[0], files)
    if {"term", "score"} <= set(getattr(given, "columns", ())):
        given = dict(zip(given["term"], given["score"], strict=True))
    if not hasattr(given, "items") or hasattr(given, "columns") or not len(given):
        raise ArgumentError(
            f"`{keyword}` must be a Dictionary, a path, or a mapping from terms to scores"
        )
    return Given(Dictionary._ranked([_entry(keyword, *item) for item in given.items()], {}))
